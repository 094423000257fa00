"""What the tables add up to: the record, CSV, turn times and playtest reports. They only read."""
