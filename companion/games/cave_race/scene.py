"""What Cave Race's screen shows, and what is printed."""

import math
from typing import NamedTuple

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


class Scene:
    def __init__(self, options: RaceOptions, state: RaceState) -> None:
        self._options, self._state = options, state
        deck = state.deck
        self.piles = tuple((PILES[pile], left) for pile, left in deck.items())
        self.faces = tuple((card, face, bool(deck[face.pile])) for card, face in CARDS.items())
        self.showing = tuple(state.rubble_showing)
        self.needs = {player: FREEING_ROLLS[parity] for player, parity in state.needs.items()}

    def standing(self, player_id: str) -> str:
        """A player's place by gold, once there is any difference, and where they are."""
        player, facts = self._state.player(player_id), []
        gold = [each.counters["gold"] for each in self._state.players if each.status != "retired"]
        if player.status != "retired" and min(gold) < max(gold):
            facts.append(ORDINALS[sum(each > player.counters["gold"] for each in gold)])
        if player.at and player.status in ("active", "trapped"):
            on = f"on {player.at}, " if player.at.isdigit() else ""
            facts.append(f"{on}{self._options.tunnels.to_exit[player.at]} to go")
        return " · ".join(facts)

    @property
    def flipped(self) -> list[Flipped]:
        state, tiles = self._state, draw(self._options.tunnels).tiles
        return [Flipped(tile, state.rubble_at(tile), *tiles[tile]) for tile in state.cards]

    @property
    def landings(self) -> list[Landing]:
        state, board = self._state, self._options.tunnels
        if state.question != "land":
            return []
        tiles = rules.landings(self._options, state.player(state.turn or ""), state.die)
        return [Landing(tile, self._what_is_on(tile), board.to_exit[tile]) for tile in tiles]

    def _what_is_on(self, tile: str) -> str:
        if tile == EXIT:
            return "the way out"
        if parity := self._state.rubble_at(tile):
            return f"{parity} Rubble"
        face_down = tile in self._options.tunnels.events and tile not in self._state.cards
        return "a card" if face_down else "no card"

    @property
    def pieces(self) -> list[Piece]:
        """Those that share a tile stand in a ring on it."""
        tiles = draw(self._options.tunnels).tiles
        racing = [each for each in self._state.players if each.at and each.status != "retired"]
        pieces = []
        for player in racing:
            together = [each for each in racing if each.at == player.at]
            angle = math.tau * (together.index(player) / len(together) + 0.625)
            out = 0 if len(together) == 1 else 7 + len(together)
            x, y = tiles[player.at or ""]
            x, y = round(x + out * math.cos(angle)), round(y + out * math.sin(angle))
            pieces.append(Piece(player.id, player.id == self._state.turn, x, y))
        return pieces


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
