"""The routes, one blueprint to a file, and what only one page needs."""
