"""A sheet's formulas. They are parsed into a tree, and never run as code."""
