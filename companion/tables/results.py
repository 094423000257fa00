"""The results of games and chapters, kept so that a record need not open every table.

They follow from the entries. An entry that may change one marks its table as due, in its own
transaction, and `catch_up` does the rest: just afterwards, and before any are read.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from companion.engine import AnyGame, Message, Model
from companion.engine.errors import Problem
from companion.engine.standings import Standing, standings
from companion.history.endings import Ending, endings
from companion.history.timing import seconds_played
from companion.store import log
from companion.store import results as stored
from companion.store.database import Database
from companion.store.errors import Damaged, Unavailable
from companion.store.packing import readable
from companion.store.rows import ResultRow, TableRow
from companion.tables import seating
from companion.tables.table import Table

AT_ONCE = 50


class Kept(Model):
    """What is stored of one. Names are not, so a player's new name reaches it."""

    began: int
    ended: int
    """Two entries, as in an `Ending`."""
    finished: datetime
    seconds: int
    chapter: Message | None
    icon: str
    cooperative: bool
    fewest_wins: bool
    first: str
    standings: list[Standing]


@dataclass(frozen=True)
class Result:
    table: int
    number: int
    """A campaign has one for each try at a chapter, from 1."""
    code: str
    game: str
    game_title: str
    name: str
    kept: Kept
    players: list[tuple[seating.Seat, Standing]]
    """In seating order, without those who had left in an earlier chapter."""

    @property
    def minutes(self) -> int:
        return round(self.kept.seconds / 60)


def catch_up(database: Database, only: int | None = None) -> None:
    """For every table that is due, or that one. On a full disk they stay due."""
    after = 0
    with suppress(Unavailable):
        while rows := stored.due(database, AT_ONCE, after, only):
            stored.put(database, [_work_out(database, row) for row in rows])
            after = rows[-1].id or 0


def _work_out(database: Database, row: TableRow) -> stored.WorkedOut:
    """A damaged table keeps those of its results that come before the damage."""
    assert row.id is not None and row.due is not None
    earlier = stored.closed_before(database, row.id, row.due)
    seq, found = None, list[ResultRow]()
    try:
        table = Table.load(database, row)
        seq, row.finished, row.game_title = table.seq, table.finished, table.game.title
        began = max(filter(None, earlier), default=1)
        for ending in endings(table.game, table.log, row.due, began) if table.log else ():
            times = log.times(database, row.id, ending.began, ending.ended.seq)
            found.append(
                ResultRow(
                    table_id=row.id,
                    number=len(earlier) + len(found) + 1,
                    closed=ending.closed,
                    result=_kept(table.game, ending, seconds_played(times)).model_dump_json(),
                )
            )
    except Problem as problem:
        if isinstance(problem, Unavailable) and not isinstance(problem, Damaged):
            raise
    return stored.WorkedOut(row, seq, len(earlier), found)


def _kept(game: AnyGame, ending: Ending[Any], seconds: float) -> Kept:
    return Kept(
        began=ending.began,
        ended=ending.ended.seq,
        finished=ending.ended.time,
        seconds=round(seconds),
        chapter=game.chapter(ending.state),
        icon=game.icon,
        cooperative=game.cooperative,
        fewest_wins=game.fewest_wins,
        first=ending.state.first,
        standings=standings(game, ending.state),
    )


def results(database: Database, device: str | None, game: str | None = None) -> list[Result]:
    """Those of the tables that a device has joined, or with none all of them; oldest first."""
    catch_up(database)
    found = _read(stored.seen(database, device, game))
    return sorted(found, key=lambda each: each.kept.finished)


@lru_cache(maxsize=256)
def _people(seats: str) -> dict[str, seating.Seat]:
    return seating.by_player(seating.read(seats))


def _read(rows: list[stored.Stored]) -> Iterator[Result]:
    gone: set[str] = set()
    for row in rows:
        with suppress(Damaged), readable():
            kept, people = Kept.model_validate_json(row.result), _people(row.seats)
            gone, before = {each.player for each in kept.standings if each.left}, gone
            absent = gone & before if row.number > 1 else ()
            players = [(people[s.player], s) for s in kept.standings if s.player not in absent]
            title = row.game_title or row.game
            yield Result(
                row.table_id, row.number, row.code, row.game, title, row.name, kept, players
            )
