"""The part of a table's page that follows the game, and the streams that carry it."""
