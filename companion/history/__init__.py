"""A table's entries: recording one, mending earlier ones, and reading them."""
