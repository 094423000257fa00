"""The deck as it is printed."""

from itertools import cycle, islice

from companion.games.fade.model import CARDS, Card, FadeGame

# The rules give no mix beyond one Exit and two Gold cards, so this one is ours. It is dealt from
# the front, and alternates good and bad so that a grid of any size gets both.
MIX = (
    "gold1", "gold2", "fuel2", "screams", "treasure5", "trip", "daylight", "cave_in",
    "gold3", "tunnel", "fuel1", "hole", "treasure6", "dynamite", "family", "stalactites",
    "gold1", "fuel1", "gold2", "hole", "treasure8", "tunnel", "fuel2", "stalactites",
)  # fmt: skip


def deck(game: FadeGame) -> list[Card]:
    dealt = ["exit", *islice(cycle(MIX), len(game.options.grid.squares) - 1)]
    return [face for card, face in CARDS.items() for _ in range(dealt.count(card))]
