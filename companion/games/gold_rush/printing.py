"""The cards as they are printed."""

from companion.games.gold_rush import tiles
from companion.games.gold_rush.model import CARDS, Card, RushGame

COPIES_PRINTED = 6


def printed(game: RushGame) -> tuple[list[tiles.Tile], list[Card]]:
    """The map cards, and the players' cards."""
    mix = tiles.mix(game.options.grid, grue=True)
    laid = [face for tile, face in tiles.TILES.items() for _ in range(mix.count(tile))]
    return laid, [face for face in CARDS.values() for _ in range(COPIES_PRINTED)]
