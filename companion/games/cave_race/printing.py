"""The board and the cards as they are printed."""

from companion.games.cave_race.drawing import Drawing, draw
from companion.games.cave_race.model import CARDS, DECK, Card, CardId, RaceGame

# What one printed page shows of a drawing. A tile comes out 23 mm across.
PAGE_WIDTH, PAGE_HEIGHT = 245, 313


def printed(game: RaceGame) -> tuple[list[tuple[str, str]], list[Card]]:
    return pages(draw(game.options.tunnels)), deck()


def deck() -> list[Card]:
    """The rules do not split the Rubble, so we make it half odd and half even."""
    halves: dict[CardId, int] = {"rubble_odd": 2, "rubble_even": 2}
    return [
        face for card, face in CARDS.items() for _ in range(DECK[face.pile] // halves.get(card, 1))
    ]


def pages(drawing: Drawing) -> list[tuple[str, str]]:
    """The board cut into pages: where each goes, and its part of the drawing."""
    columns, rows = -(-drawing.width // PAGE_WIDTH), -(-drawing.height // PAGE_HEIGHT)
    left = (drawing.width - columns * PAGE_WIDTH) // 2
    top = (drawing.height - rows * PAGE_HEIGHT) // 2
    return [
        (
            f"row {row + 1} of {rows}, column {column + 1} of {columns}",
            f"{left + column * PAGE_WIDTH} {top + row * PAGE_HEIGHT} {PAGE_WIDTH} {PAGE_HEIGHT}",
        )
        for row in range(rows)
        for column in range(columns)
    ]
