"""The pages and the JSON interface: two thin fronts on `tables`."""
