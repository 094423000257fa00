"""The cards: the game's, a table's own, and the deck that a table makes of them."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice
from typing import Literal, NamedTuple, get_args

from companion.engine import fold
from companion.engine.wording import number

Supply = Literal["fuel", "sanity", "gold"]
SUPPLIES: tuple[Supply, ...] = get_args(Supply)

MOST_OWN = 20
MOST_IN_DECK = 1_000
LARGEST_AMOUNT = 999


class Card(NamedTuple):
    name: str
    icon: str
    fuel: int = 0
    sanity: int = 0
    gold: int = 0
    does: str = ""
    """What it does besides changing counters."""
    own: bool = False

    @property
    def changes(self) -> dict[Supply, int]:
        return {each: by for each in SUPPLIES if (by := getattr(self, each))}

    @property
    def by(self) -> int:
        """For one of the game's cards, none of which changes two counters."""
        return self.fuel or self.sanity or self.gold

    @property
    def text(self) -> str:
        changes = ", ".join(
            f"{number(by, signed=True)} {each}" for each, by in self.changes.items()
        )
        return f"{changes and changes + '.'} {self.does}".strip() or "Nothing happens."

    @property
    def tone(self) -> str:
        gains = {by > 0 for by in self.changes.values()}
        if gains == {True}:
            return "gold" if self.gold else "good"
        return "bad" if gains == {False} else "calm"


CARDS = {
    "gold1": Card("Gold +1", "coins", gold=1),
    "gold2": Card("Gold +2", "coins", gold=2),
    "gold3": Card("Gold +3", "coins", gold=3),
    "treasure5": Card("Treasure +5", "gem", gold=5),
    "treasure6": Card("Treasure +6", "gem", gold=6),
    "treasure8": Card("Treasure +8", "gem", gold=8),
    "fuel1": Card("Fuel +1", "flame", fuel=1),
    "fuel2": Card("Fuel +2", "flame", fuel=2),
    "daylight": Card("Daylight", "sun", sanity=2),
    "family": Card("Family", "users", sanity=2),
    "hole": Card("Hole", "torus", sanity=-1),
    "screams": Card("Screams", "audio-lines", sanity=-2),
    "stalactites": Card("Stalactites", "chevrons-down", fuel=-1),
    "trip": Card("Trip", "footprints", gold=-2, does="Step again."),
    "dynamite": Card("Dynamite", "bomb", does="Block the way to one neighbouring square."),
    "cave_in": Card("Cave in", "mountain", does="Go back. That way is now blocked."),
    "tunnel": Card("Tunnel", "move-vertical", does="In and out along one line only, for good."),
    "exit": Card("Exit", "door-open", does="Leave with your gold, or stay for more."),
}
AXES = {"ns": "along its column", "ew": "along its row"}
"""Messages word these as they word a card, so no card may have one for its id."""

# The rules give no mix beyond one Exit and two Gold cards, so this one is ours. It is dealt from
# the front, and alternates good and bad so that a grid of any size gets both.
MIX = (
    "gold1", "gold2", "fuel2", "screams", "treasure5", "trip", "daylight", "cave_in",
    "gold3", "tunnel", "fuel1", "hole", "treasure6", "dynamite", "family", "stalactites",
    "gold1", "fuel1", "gold2", "hole", "treasure8", "tunnel", "fuel2", "stalactites",
)  # fmt: skip

OwnCards = dict[str, dict[Supply, int]]
"""What each changes, by its name, which is also its id."""


def our_mix(squares: int) -> Counter[str]:
    return Counter(["exit", *islice(cycle(MIX), squares - 1)])


def with_own(own: OwnCards) -> dict[str, Card]:
    """Every card that a table knows, by its id."""
    return CARDS | {
        name: Card(
            name, "star", by.get("fuel", 0), by.get("sanity", 0), by.get("gold", 0), own=True
        )
        for name, by in own.items()
    }


def id_of(text: str, known: Mapping[str, Card]) -> str | None:
    """A table's own card is found as names are, whatever the letter case and spacing."""
    if text in known:
        return text
    return next(
        (card for card, face in known.items() if face.own and fold(card) == fold(text)), None
    )


# What a table may ask for. Each of these raises `ValueError`, naming the card.


def check_names(names: list[str]) -> None:
    if len(names) > MOST_OWN:
        raise ValueError(f"A table may have {MOST_OWN} cards of its own, not {len(names)}.")
    taken = {fold(each): face.name for card, face in CARDS.items() for each in (card, face.name)}
    for name in names:
        if name in AXES:
            raise ValueError(f"The name “{name}” means a Tunnel’s direction. Try “{name.title()}”.")
        if fold(name) in taken:
            raise ValueError(
                f"There is a card called “{taken[fold(name)]}” already. Give “{name}” another name."
            )
        taken[fold(name)] = name


def sound_own(own: OwnCards) -> OwnCards:
    for name, changes in own.items():
        for supply, by in changes.items():
            if abs(by) > LARGEST_AMOUNT:
                raise ValueError(
                    f"A card may change {supply} by {LARGEST_AMOUNT} at most, "
                    f"and “{name}” changes it by {number(by)}."
                )
    return own


def sound_deck(asked: Mapping[str, int], known: Mapping[str, Card], squares: int) -> dict[str, int]:
    """The deck in the cards' own order, without those of which it has none."""
    counts: dict[str, int] = {}
    for text, count in asked.items():
        if (card := id_of(text, known)) is None:
            raise ValueError(f"There is no card “{text[:60]}”. The cards are {', '.join(known)}.")
        if card in counts:
            raise ValueError(f"The deck lists “{known[card].name}” twice.")
        if count < 0:
            raise ValueError(f"The deck cannot have {number(count)} of “{known[card].name}”.")
        counts[card] = count
    total = sum(counts.values())
    if total < squares:
        raise ValueError(
            f"The grid has {squares} squares, and the deck has cards for {total}. "
            f"Add {squares - total} more, or make the grid smaller."
        )
    if total > MOST_IN_DECK:
        raise ValueError(f"A deck may have {MOST_IN_DECK:,} cards, and this has {total:,}.")
    if not counts.get("exit"):
        raise ValueError("The deck has no Exit, so nobody could get out.")
    return {card: counts[card] for card in known if counts.get(card)}
