"""A table: making one, finding it, its seats, and the one path by which entries are written."""
