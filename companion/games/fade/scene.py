"""The map as it is drawn, and the deck as it is printed."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from companion.engine import Json, by_place
from companion.engine.grid import ORTHOGONAL
from companion.games.fade import rules, ways
from companion.games.fade.model import CARDS, Card, FadeOptions, FadeState

SIDES = dict(zip(ORTHOGONAL, "nesw", strict=True))
MARKS = {
    "n": "blocked to the row above",
    "e": "blocked to the next column",
    "s": "blocked to the row below",
    "w": "blocked to the column before",
    "ns": "runs along its column",
    "ew": "runs along its row",
    "closed": "closed",
}


class Cell(NamedTuple):
    square: str
    card_id: str
    marks: tuple[str, ...]
    """Sides that are blocked (`n`, `e`, `s`, `w`), a Tunnel's axis, or `closed`."""
    pieces: tuple[str, ...]
    tap: tuple[str, str] | None
    """The field that a tap here gives to the action, and its value."""
    lit: bool
    in_focus: bool

    @property
    def card(self) -> Card | None:
        return CARDS.get(self.card_id)

    @property
    def axis(self) -> bool:
        return "ns" in self.marks or "ew" in self.marks

    @property
    def marks_in_words(self) -> str:
        return ", ".join(MARKS[mark] for mark in self.marks)


@dataclass(frozen=True)
class Reach:
    steps: int
    to_exit: int | None
    exit_known: bool

    @property
    def too_far(self) -> bool:
        return self.exit_known and (self.to_exit is None or self.to_exit > self.steps)

    @property
    def words(self) -> str:
        steps = f"{self.steps} step{'' if self.steps == 1 else 's'} left"
        if not self.exit_known:
            return steps
        exits = {None: "no way out", 0: "on the Exit"}
        return f"{steps} · {exits.get(self.to_exit, f'Exit in {self.to_exit}')}"


@dataclass(frozen=True)
class Scene:
    lines: list[list[Cell]]
    action: Json
    """What every tap on the map has in common."""
    faces: list[tuple[str, Card, bool]]
    """While a card is asked for: each one, and whether it can still turn up."""
    buttons: list[str]
    reach: dict[str, Reach]
    unplaced: list[str]


def scene(options: FadeOptions, state: FadeState) -> Scene:
    action, taps, lit = _taps(options, state)
    marks = _marks(options, state)
    pieces = by_place(state.with_status("active", "mad", "walled_in"))
    focus = state.player(state.turn).at if state.turn else None
    possible = ways.flippable(options, state) if state.question == "flip" else []
    distances = ways.distances_to_exit(options, state)
    return Scene(
        lines=[
            [
                Cell(
                    square,
                    state.cards.get(square, ""),
                    marks.get(square, ()),
                    pieces.get(square, ()),
                    taps.get(square),
                    square in lit,
                    square == focus,
                )
                for square in line
            ]
            for line in options.grid.lines
        ],
        action=action,
        faces=[(card, face, card in possible) for card, face in CARDS.items() if possible],
        buttons=[offer.type for offer in rules.offers(options, state) if not offer.choices],
        reach={
            player.id: Reach(
                player.counters["fuel"] + player.counters["sanity"],
                distances.get(player.at),
                bool(distances),
            )
            for player in state.with_status("active")
            if player.at
        },
        unplaced=[player.id for player in state.with_status("active") if not player.at],
    )


def _taps(
    options: FadeOptions, state: FadeState
) -> tuple[Json, dict[str, tuple[str, str]], list[str]]:
    """What a tap on the map means now: the common part, each square's part, and which are lit."""
    grid = options.grid
    offer = next(rules.offers(options, state), None)
    if offer is None or offer.type == "flip" or not offer.choices:
        return {}, {}, []
    action: Json = {"type": offer.type, "player": offer.player}
    [(field, choices)] = offer.choices.items()
    if field == "at":
        return action, {square: ("at", square) for square in grid.squares}, []
    here = rules.square_of(state.player(offer.player or ""))
    near = grid.neighbours(here)
    if field == "axis":
        return action, {square: ("axis", ways.axis_of(here, square)) for square in near}, near
    # A barred neighbour can be tapped too: the refusal gives the rule and offers to waive it.
    return action, {square: (field, square) for square in near}, [str(each) for each in choices]


def _marks(options: FadeOptions, state: FadeState) -> dict[str, tuple[str, ...]]:
    marks: dict[str, tuple[str, ...]] = {square: (axis,) for square, axis in state.axes.items()}
    for barrier in state.blocked:
        ends = barrier.split("-")
        for square in ends:
            sides = [
                side for way, side in SIDES.items() if options.grid.beside(square, way) in ends
            ]
            marks[square] = (*marks.get(square, ()), *(sides or ["closed"]))
    return marks


# The rules give no mix beyond one Exit and two Gold cards, so this one is ours. It is dealt from
# the front, and alternates good and bad so that a grid of any size gets both.
MIX = (
    "gold1", "gold2", "fuel2", "screams", "treasure5", "trip", "daylight", "cave_in",
    "gold3", "tunnel", "fuel1", "hole", "treasure6", "dynamite", "family", "stalactites",
    "gold1", "fuel1", "gold2", "hole", "treasure8", "tunnel", "fuel2", "stalactites",
)  # fmt: skip


def deck(options: FadeOptions) -> list[Card]:
    dealt = ["exit", *islice(cycle(MIX), len(options.grid.squares) - 1)]
    return [face for card, face in CARDS.items() for _ in range(dealt.count(card))]
