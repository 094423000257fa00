"""What Cave Race's screen shows, and what is printed."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine import Aside, Player, Scene
from companion.engine.wording import listed
from companion.games.cave_race import rules
from companion.games.cave_race.board import EXIT
from companion.games.cave_race.drawing import Drawing, draw
from companion.games.cave_race.model import (
    CARDS,
    DECK,
    FREEING_ROLLS,
    Card,
    CardId,
    RaceOptions,
    RaceState,
)

PILES = {
    "gold3": CARDS["gold3"],
    "gold6": CARDS["gold6"],
    "diamond": CARDS["diamond"],
    "rubble": Card("Rubble", "stone", "rubble"),
}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
# What one printed page shows of a drawing. A tile comes out 23 mm across.
PAGE_WIDTH, PAGE_HEIGHT = 245, 313


class Landing(NamedTuple):
    tile: str
    what: str
    steps_left: int
    x: int
    y: int


class Flipped(NamedTuple):
    tile: str
    parity: str | None
    x: int
    y: int


class Piece(NamedTuple):
    player: str
    in_turn: bool
    x: int
    y: int


Faces = tuple[tuple[CardId, Card, bool], ...]
"""Each card, and whether any is left."""


class Row(NamedTuple):
    """Tracking cards only, what can happen to one player."""

    player: str
    status: str
    aside: Aside


class Track(NamedTuple):
    """Tracking the board, what is on it."""

    width: int
    height: int
    flipped: tuple[Flipped, ...]
    pieces: tuple[Piece, ...]
    landings: tuple[Landing, ...]


class Stage(NamedTuple):
    piles: tuple[tuple[Card, int], ...]
    faces: Faces
    showing: tuple[str, ...]
    """The parities of the Rubble that lies face up."""
    rows: tuple[Row, ...]
    track: Track | None
    asks: str
    """The type of action that the player in turn is asked for."""


def scene(options: RaceOptions, state: RaceState) -> Scene:
    deck, on_board = state.deck, options.tracking == "board"
    asides = {player.id: _standing(options, state, player) for player in state.players}
    stage = Stage(
        tuple((PILES[pile], left) for pile, left in deck.items()),
        tuple((card, face, bool(deck[face.pile])) for card, face in CARDS.items()),
        tuple(state.rubble_showing),
        tuple(Row(p.id, p.status, asides[p.id]) for p in state.players if not on_board),
        _track(options, state) if on_board else None,
        (state.question or "roll") if state.turn else "",
    )
    return Scene(stage, asides=asides)


def _standing(options: RaceOptions, state: RaceState, player: Player) -> Aside:
    """What frees them, their place by gold once there is any difference, and where they are."""
    facts = []
    if parity := state.needs.get(player.id):
        facts.append(f"Needs {listed(FREEING_ROLLS[parity], 'or')}")
    gold = [each.counters["gold"] for each in state.present]
    if player.status != "retired" and min(gold) < max(gold):
        facts.append(ORDINALS[sum(each > player.counters["gold"] for each in gold)])
    if player.at and player.status in ("active", "trapped"):
        on = f"on {player.at}, " if player.at.isdigit() else ""
        facts.append(f"{on}{options.tunnels.to_exit[player.at]} to go")
    return Aside(" · ".join(facts), warning=bool(parity))


def _track(options: RaceOptions, state: RaceState) -> Track:
    board, drawing = options.tunnels, draw(options.tunnels)
    ends = []
    if state.question == "land":
        ends = rules.landings(options, state.player(state.turn or ""), state.die)
    return Track(
        drawing.width,
        drawing.height,
        tuple(Flipped(tile, state.rubble_at(tile), *drawing.tiles[tile]) for tile in state.cards),
        tuple(_pieces(drawing, state)),
        tuple(
            Landing(to, _what_is_on(options, state, to), board.to_exit[to], *drawing.tiles[to])
            for to in ends
        ),
    )


def _what_is_on(options: RaceOptions, state: RaceState, tile: str) -> str:
    if tile == EXIT:
        return "the way out"
    if parity := state.rubble_at(tile):
        return f"{parity} Rubble"
    return "a card" if tile in options.tunnels.events and tile not in state.cards else "no card"


def _pieces(drawing: Drawing, state: RaceState) -> Iterator[Piece]:
    """Those that share a tile stand in a ring on it."""
    for player in state.present:
        together = [each for each in state.present if each.at == player.at]
        angle = math.tau * (together.index(player) / len(together) + 0.625)
        out = 0 if len(together) == 1 else 7 + len(together)
        x, y = drawing.tiles[player.at or ""]
        x, y = round(x + out * math.cos(angle)), round(y + out * math.sin(angle))
        yield Piece(player.id, player.id == state.turn, x, y)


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
