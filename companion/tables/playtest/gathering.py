"""The games that a report rests on: those of the latest tables that a browser may see."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from companion.engine.errors import Problem
from companion.store import records
from companion.store import tables as stored
from companion.store.database import Database
from companion.store.packing import readable
from companion.store.rows import TableRow
from companion.tables.playtest.digest import Digest, Played, digest
from companion.tables.table import Table

MOST_TABLES = 500
MOST_ENTRIES = 50_000
"""No older table is read once those before it hold so many."""
ABANDONED_DAYS = 7

_reading = Lock()


class Sitting(NamedTuple):
    played: Played
    row: TableRow


@dataclass
class Gathered:
    title: str = ""
    """As the latest table has it."""
    games: list[Sitting] = field(default_factory=list)
    """In the order in which their tables were made."""
    tables: int = 0
    under_way: int = 0
    abandoned: int = 0
    unstarted: int = 0
    damaged: int = 0
    older: int = 0
    """The last three are tables that are left out."""

    @property
    def any_table(self) -> bool:
        return bool(self.tables or self.unstarted or self.damaged)


def gather(database: Database, device: str | None, game: str) -> Gathered:
    """From the tables that a device has joined, or with none from all of them."""
    found, entries = Gathered(), 0
    for row, touched in stored.latest_first(database, device, game, deleted=False):
        assert row.id is not None
        if found.tables + found.damaged >= MOST_TABLES or entries >= MOST_ENTRIES:
            found.older += 1
        elif not (seq := records.newest(database, row.id)):
            found.unstarted += 1
        else:
            entries += seq
            _add(found, database, row, seq, time.time() - touched > ABANDONED_DAYS * 86_400)
    found.games.sort(key=lambda each: each.row.created)
    return found


def _add(found: Gathered, database: Database, row: TableRow, seq: int, idle: bool) -> None:
    try:
        # A second request waits for what the first is reading, and does not read it too.
        with _reading:
            title, games = _digest(database, _Version(row.id, row.created, seq, row))
    except Problem:
        found.damaged += 1
        return
    found.title = found.title or title
    found.tables += 1
    found.games += [Sitting(each, row) for each in games]
    for each in games:
        if each.result is None:
            found.abandoned += idle or each.deserted
            found.under_way += not (idle or each.deserted)


@dataclass(frozen=True)
class _Version:
    """A table's entries only grow, so these settle its digest. An erased table's id is reused."""

    id: int | None
    created: float
    seq: int
    row: TableRow = field(compare=False)


@lru_cache(maxsize=2 * MOST_TABLES)
def _digest(database: Database, version: _Version) -> Digest:
    with readable():
        return digest(Table.load(database, version.row))
