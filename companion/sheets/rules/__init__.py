"""The rule for each action in a sheet's game, and what follows from it."""
