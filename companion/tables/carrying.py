"""Carrying a table to another host: out to a file, and in from one."""

import json
from typing import IO, Any, NamedTuple

from companion import games
from companion.engine import AnyGame, Malformed, limits
from companion.engine.soundness import require
from companion.engine.values import index_of
from companion.store import export, files, records
from companion.store.errors import Damaged
from companion.store.importing import Rebuilt
from companion.store.packing import readable
from companion.store.rows import TableRow
from companion.store.scanning import Export
from companion.tables import making, seating
from companion.tables.cache import Tables
from companion.tables.table import Table, read_name


class Written(NamedTuple):
    entries: int
    damaged: list[str]
    """What could not be read."""


def write(tables: Tables, code: str, file: IO[bytes]) -> Written:
    """It never opens the table, which may be damaged."""
    table_id = tables.row(code).id
    assert table_id is not None
    through = records.newest(tables.database, table_id)
    # Read after that, it has a seat for everyone in those entries.
    row = tables.row(code)
    game, options, damaged = _set_up(row)
    try:
        with readable():
            seats = seating.read(row.seats)
    except Damaged:
        seats = ()
        damaged += [] if through else ["The players’ names could not be read."]
    header = export.Header.model_construct(
        game=row.game,
        sheet=row.sheet,
        options=options,
        name=row.name or None,
        players=[export.Person(name=seat.name, look=seat.look) for seat in seats],
        state_format=game.state_format if game else 1,
        damaged=damaged,
    )
    lines = records.Records(tables.database, table_id, game, through)
    return Written(through, export.write(file, header, lines))


def _set_up(row: TableRow) -> tuple[AnyGame | None, Any, list[str]]:
    damaged: list[str] = []
    for options in (row.options, "{}"):
        try:
            with readable():
                game = games.load(row.game, json.loads(options), row.sheet)
        except (Damaged, Malformed):
            damaged = ["The table’s options could not be read, and the usual ones stand instead."]
        else:
            return game, game.options.model_dump(mode="json"), damaged
    return None, {}, ["The game’s sheet could not be read. Mend its text in this file."]


def read(tables: Tables, file: IO[bytes], maker: str, *, unbounded: bool = False) -> Table:
    """`file` must be seekable. With `unbounded`, it may hold more than a table can record."""
    source = Export(file, unbounded=unbounded)
    header = source.header
    game = games.load(header.game, header.options, header.sheet)
    with files.scratch(tables.database.folder) as scratch:
        rebuilt = Rebuilt(game, source, scratch)
        looks = [person.look for person in header.players]
        seats = tuple(
            seating.Seat(key=n + 1, name=name, look=(looks[n] if looks[n:] else n) % seating.LOOKS)
            for n, name in enumerate(rebuilt.names.values())
        )
        _check_names([rebuilt.names[player] for player in rebuilt.playing])
        row = making.new_row(game, header.sheet, seats, maker, read_name(header.name))
        # Devices that join from now on must not be mistaken for those in the history.
        row.devices, row.due = rebuilt.devices, 1
        return making.insert(tables, row, rebuilt.rows())


def _check_names(names: list[str]) -> None:
    """Of those who are in the game. One whose joining was taken back has given theirs up."""
    require(len(names) <= limits.SEATS, f"A table has {limits.SEATS} seats at most")
    for index, name in enumerate(names):
        require(index_of(name, names) == index, f"Two players are called {name}")
