"""The one path by which an action becomes an entry."""

from dataclasses import replace
from datetime import UTC, datetime

from companion.engine import AnyGame, Refusal, State
from companion.engine.actions import Join
from companion.history.entries import Recorded, Recorder
from companion.history.recording import Stamp, first_entry, next_entry
from companion.history.requests import Amend, Request
from companion.store import log
from companion.store import tables as stored
from companion.store.database import Database
from companion.store.errors import Overtaken
from companion.tables import seating
from companion.tables.cache import Tables
from companion.tables.table import Table


def opening(game: AnyGame, players: int, by: Recorder, *, override: bool) -> Recorded[State]:
    return first_entry(game, players, _stamp(by), override=override)


def act(tables: Tables, code: str, request: Request, device: str | None = None) -> Table:
    table, early = tables.get(code), None
    if request.preview or isinstance(request.action, Amend):
        # A replay can take a while, so it runs before the table is locked.
        early = _draft(tables.database, table, request, device)
        if request.preview or early is table:
            return early
    with tables.lock(table.code):
        table, drafted_on = tables.get(code), table
        current = early if table is drafted_on else None
        new = current or _draft(tables.database, table, request, device)
        if new is table:
            return table
        try:
            _store(tables.database, table, new, request)
        except Overtaken:
            tables.forget(table.code)
            raise
        tables.remember(new)
    tables.announce(new.code, new)
    return new


def _draft(database: Database, table: Table, request: Request, device: str | None) -> Table:
    """The table as it would be, or the very same one if this action is already in it."""
    if request.id and (digest := log.digest_of(database, table.id, request.id)):
        if digest != request.digest:
            raise Refusal("history", "That id was already used for another action.")
        return table
    entries, seats, by = table.begun, table.seats, table.recorder(device)
    if isinstance(joining := request.action, Join):
        present = [table.people[player.id] for player in table.state.players]
        seats = seating.added(seats, joining.name, present)
        request = replace(request, action=Join(name=joining.name, player=f"p{len(seats)}"))
    with table.wording_refusals():
        recorded = next_entry(table.game, entries, request, _stamp(by))
    taps = dict(table.taps)
    if request.id and by.device:
        taps[by.device] = (request.id, recorded.entry.seq)
    return replace(table, log=entries.then(recorded), seats=seats, taps=taps)


def _store(database: Database, old: Table, new: Table, request: Request) -> None:
    entries = [log.pack(new.game, new.begun.newest, request)]
    if new.seats is old.seats:
        with database.connection(write=True) as connection:
            log.append(connection, new.id, entries)
        return
    with stored.transaction(database) as transaction:
        row = transaction.row(new.id)
        row.seats = seating.write(new.seats)
        transaction.append(row, entries)


def _stamp(by: Recorder) -> Stamp:
    now = datetime.now(UTC)
    return Stamp(now.replace(microsecond=now.microsecond // 1000 * 1000), by)
