"""The deck as it is printed."""

from typing import NamedTuple

from companion.games.fade.cards import Card, our_mix
from companion.games.fade.model import FadeGame


class Printed(NamedTuple):
    deck: list[Card]
    spare: int
    """How many more cards there are than squares."""
    barriers: int
    """One for each card that can block a way. A whole card is blocked by turning it."""


def printed(game: FadeGame) -> Printed:
    """The table's deck. If it has none, our mix, with one of each card of its own."""
    options = game.options
    squares = len(options.grid.squares)
    counts = options.deck or {**our_mix(squares), **dict.fromkeys(options.own_cards, 1)}
    deck = [face for card, face in options.cards.items() for _ in range(counts.get(card, 0))]
    blockers = counts.get("dynamite", 0) + counts.get("cave_in", 0)
    return Printed(deck, len(deck) - squares, blockers if options.blocking == "edge" else 0)
