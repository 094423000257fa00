"""The map as it is drawn, and the deck as it is printed."""

from itertools import cycle, islice
from typing import NamedTuple

from companion.engine import Aside, Player, Scene, by_place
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


class Tap(NamedTuple):
    type: str
    field: str
    value: str


class Cell(NamedTuple):
    square: str
    card_id: str
    marks: tuple[str, ...]
    """Sides that are blocked (`n`, `e`, `s`, `w`), a Tunnel's axis, or `closed`."""
    pieces: tuple[str, ...]
    tap: Tap | None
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


class Stage(NamedTuple):
    lines: tuple[tuple[Cell, ...], ...]
    faces: tuple[tuple[str, Card, bool], ...]
    """While a card is asked for: each one, and whether it can still turn up."""
    buttons: tuple[str, ...]
    placing: tuple[str, ...]
    """While setting out, everyone who has a piece."""


def scene(options: FadeOptions, state: FadeState) -> Scene:
    offers, active = list(rules.offers(options, state)), state.with_status("active")
    taps, lit = _taps(options, state)
    marks = _marks(options, state)
    pieces = by_place(state.with_status("active", "mad", "walled_in"))
    focus = state.player(state.turn).at if state.turn else None
    possible = ways.flippable(options, state) if state.question == "flip" else []
    distances = ways.distances_to_exit(options, state)
    placing = active if state.setting_out else []
    lines = tuple(
        tuple(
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
        )
        for line in options.grid.lines
    )
    return Scene(
        Stage(
            lines,
            tuple((card, face, card in possible) for card, face in CARDS.items() if possible),
            tuple(offer.type for offer in offers if not offer.choices),
            tuple(player.id for player in placing),
        ),
        asides={player.id: _reach(player, distances) for player in active if player.at},
        waiting=tuple(player.id for player in placing if not player.at),
    )


def _reach(player: Player, distances: dict[str, int]) -> Aside:
    """The steps that they can afford, and how far the Exit is once it is known."""
    steps = player.counters["fuel"] + player.counters["sanity"]
    left = f"{steps} step{'' if steps == 1 else 's'} left"
    if not distances:
        return Aside(left)
    to_exit = distances.get(player.at or "")
    way = {None: "no way out", 0: "on the Exit"}.get(to_exit, f"Exit in {to_exit}")
    return Aside(f"{left} · {way}", warning=to_exit is None or to_exit > steps)


def _taps(options: FadeOptions, state: FadeState) -> tuple[dict[str, Tap], list[str]]:
    """What a tap on each square means now, and which are lit."""
    grid = options.grid
    offer = next(rules.offers(options, state), None)
    if offer is None or offer.type == "flip" or not offer.choices:
        return {}, []
    [(field, choices)] = offer.choices.items()
    if field == "at":
        return {square: Tap(offer.type, field, square) for square in grid.squares}, []
    here = rules.square_of(state.player(offer.player or ""))
    near = grid.neighbours(here)
    if field == "axis":
        return {square: Tap("axis", field, ways.axis_of(here, square)) for square in near}, near
    # A barred neighbour can be tapped too: the refusal gives the rule and offers to waive it.
    return {square: Tap(offer.type, field, square) for square in near}, list(map(str, choices))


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
