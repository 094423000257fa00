"""The playtest report: what the tables of one game show about its design.

`gathering` finds the tables, `digest` reads each, and `report` and `courses` make the figures.
`edges` says which differences are more than luck.
"""
