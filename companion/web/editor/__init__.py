"""The sheet editor. It is imported only once someone opens it."""
