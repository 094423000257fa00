"""The kinds of square, a map written as text, and our mix of map cards."""

import hashlib
import re
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

from companion.engine.grid import LARGEST_SIDE, Grid, square

TileId = Literal["ground", "open", "gold", "boulder", "rock", "oil", "landmine", "grue", "wall"]
Tiles = dict[str, TileId]
"""Every underground square that is not plain ground."""


@dataclass(frozen=True)
class Tile:
    letter: str
    name: str
    icon: str = ""
    tone: str = ""
    does: str = ""


TILES: dict[TileId, Tile] = {
    "ground": Tile(".", "Ground", does="Costs 2 to dig. Then turn it over."),
    "open": Tile("_", "Open"),
    "gold": Tile("G", "Gold", "coins", "gold", "Get here first, and win."),
    "boulder": Tile("B", "Boulder", "stone", "bad", "Falls on a digger below: 2 damage."),
    "rock": Tile("R", "Rock", "mountain", "calm", "Falls on whoever is under it: 1 damage."),
    "oil": Tile("O", "Oil", "droplet", "good", "2 more movement points."),
    "landmine": Tile("L", "Landmine", "bomb", "bad", "1 damage. Open squares beside it collapse."),
    "grue": Tile("U", "Grue", "eye", "bad", "Step next to it, and die."),
    "wall": Tile("W", "Wall", "brick-wall"),
}
_BY_LETTER = {face.letter: tile for tile, face in TILES.items()}

# The rules give no mix, so this one is ours. It is dealt from the front, for a grid of any size.
MIX: tuple[TileId, ...] = (
    "rock", "ground", "oil", "boulder", "ground", "landmine", "rock", "ground",
    "oil", "ground", "boulder", "rock", "ground", "landmine", "ground",
)  # fmt: skip


def read_map(text: str) -> tuple[Grid, Tiles]:
    """Raises `ValueError`, naming the row or the square."""
    # A phone's keyboard turns three full stops into an ellipsis.
    plain = text.lstrip("\ufeff").upper().replace("…", "...")
    rows = [row for line in re.split(r"[/\r\n]", plain) if (row := "".join(line.split()))]
    columns = len(rows[0]) if rows else 0
    if not (2 <= len(rows) <= LARGEST_SIDE and 2 <= columns <= LARGEST_SIDE):
        sides = f"2 to {LARGEST_SIDE} squares each way"
        raise ValueError(f"A map is {sides}, and this is {columns} by {len(rows)}.")
    tiles: Tiles = {}
    for number, row in enumerate(rows, 1):
        if len(row) != columns:
            raise ValueError(f"Row {number} has {len(row)} squares, and row 1 has {columns}.")
        for column, letter in enumerate(row):
            if letter not in _BY_LETTER:
                known = " ".join(_BY_LETTER)
                raise ValueError(f"{square(column, number)} is “{letter}”. Use one of {known}")
            if letter != ".":
                tiles[square(column, number)] = _BY_LETTER[letter]
    grid, gold = Grid(columns, len(rows), first_row=0), where(tiles, "gold")
    if len(gold) > 1:
        raise ValueError(f"There is gold at {gold[0]} and at {gold[1]}. A map has one.")
    if not gold or gold[0] not in grid.lines[-1]:
        found = f"The gold is at {gold[0]}" if gold else "There is no gold"
        raise ValueError(f"{found}. Put a G in the bottom row, row {len(rows)}.")
    return grid, tiles


def write_map(grid: Grid, tiles: Tiles) -> str:
    return "/".join(
        "".join(TILES[tiles.get(each, "ground")].letter for each in line) for line in grid.lines[1:]
    )


def where(tiles: Tiles, wanted: TileId) -> list[str]:
    return [each for each, tile in tiles.items() if tile == wanted]


def mix(grid: Grid, *, grue: bool) -> list[TileId]:
    """One card for each underground square, the gold first."""
    fixed: list[TileId] = ["gold", "grue"] if grue else ["gold"]
    return [*fixed, *islice(cycle(MIX), grid.columns * grid.rows - len(fixed))]


def dealt(grid: Grid, seed: str, *, grue: bool) -> Tiles:
    """Our mix, in the order that the seed gives, with the gold in the bottom row."""

    def shuffled(squares: list[str]) -> list[str]:
        return sorted(squares, key=lambda each: hashlib.sha256(f"{seed} {each}".encode()).digest())

    gold = shuffled(grid.lines[-1])[0]
    rest = shuffled([each for line in grid.lines[1:] for each in line if each != gold])
    laid = zip([gold, *rest], mix(grid, grue=grue), strict=True)
    return {each: tile for each, tile in laid if tile != "ground"}
