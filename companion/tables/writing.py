"""The one path by which an action becomes an entry."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from companion.engine import AnyGame, Refusal, State
from companion.engine.actions import Join
from companion.engine.errors import Problem
from companion.history.endings import unsettled
from companion.history.entries import Recorded, Recorder
from companion.history.recording import Stamp, first_entry, next_entry
from companion.history.requests import Request, Rework
from companion.store import log
from companion.store import tables as stored
from companion.store.database import Database
from companion.store.errors import Overtaken
from companion.store.packing import Packed
from companion.store.results import mark_due
from companion.tables import results, seating
from companion.tables.cache import Tables
from companion.tables.table import Table


def opening(game: AnyGame, players: int, by: Recorder, *, override: bool) -> Recorded[State]:
    return first_entry(game, players, _stamp(by), override=override)


def picks(
    entries: log.StoredLog[Any, Any], game: AnyGame, seats: seating.Seats, by: Recorder
) -> Iterator[Packed]:
    """An entry for each character that was chosen in the lobby."""
    for player, seat in seating.by_player(seats).items():
        if seat.character:
            pick = {"type": "pick", "player": player, "character": seat.character}
            entries = entries.then(next_entry(game, entries, Request.read(game, pick), _stamp(by)))
            yield entries.row


def act(tables: Tables, code: str, request: Request, device: str | None = None) -> Table:
    """An action that is sent again under its id changes nothing.

    Few are, so the id is looked up only if the action fails, as a second copy does at the latest
    on the database's own check.
    """
    table = tables.get(code)
    if request.preview:
        done = is_done(tables.database, table, request)
        return table if done else _draft(table, request, device)
    try:
        new, due = _write(tables, table, request, device)
    except Problem as problem:
        if is_done(tables.database, table, request):
            return tables.get(code)
        if isinstance(problem, Overtaken):
            tables.forget(table.code)
        raise
    tables.announce(new.code, new)
    if due:
        results.catch_up(tables.database, new.id)
    return new


def is_done(database: Database, table: Table, request: Request) -> bool:
    digest = log.digest_of(database, table.id, request.id) if request.id else None
    if digest and digest != request.digest:
        raise Refusal("history", "That id was already used for another action.") from None
    return bool(digest)


def _write(tables: Tables, seen: Table, request: Request, device: str | None) -> tuple[Table, bool]:
    """With whether its results are now due."""
    # A replay can take a while, so it runs before the table is locked.
    early = _draft(seen, request, device) if isinstance(request.action, Rework) else None
    with tables.lock(seen.code):
        table = tables.get(seen.code)
        new = early if early and table is seen else _draft(table, request, device)
        due = unsettled(new.game, table.begun, table.state, new.begun, new.state)
        _store(tables, table, new, request, due)
        return tables.remember(new), bool(due)


def _draft(table: Table, request: Request, device: str | None) -> Table:
    entries, seats, by = table.begun, table.seats, table.recorder(device)
    if isinstance(joining := request.action, Join):
        seats, player = seating.joined(seats, joining.name, table.in_use)
        request = replace(request, action=joining.model_copy(update={"player": player}))
    with table.wording_refusals():
        recorded = next_entry(table.game, entries, request, _stamp(by))
    were, are = ([each.id for each in state.players] for state in (table.state, recorded.state))
    if arrived := [each for each in are if each not in were]:
        seats = seating.come_back(seats, arrived, {*are} & {*were})
    taps = dict(table.taps)
    if request.id and by.device:
        taps[by.device] = (request.id, recorded.entry.seq)
    return replace(table, log=entries.then(recorded), seats=seats, taps=taps)


def _store(tables: Tables, old: Table, new: Table, request: Request, due: int | None) -> None:
    entries = [new.begun.row._replace(action_id=request.id, digest=request.digest)]
    if new.seats is old.seats:
        with tables.database.driver(write=True) as connection:
            log.append(connection, new.id, entries)
            if due:
                mark_due(connection, new.id, due)
            for previewer in tables.previewers:
                previewer(new)
        return
    with stored.transaction(tables.database) as transaction:
        row = transaction.row(new.id)
        row.seats = seating.write(new.seats)
        row.due = min(filter(None, (row.due, due)), default=None)
        transaction.append(row, entries)


def _stamp(by: Recorder) -> Stamp:
    now = datetime.now(UTC)
    return Stamp(now.replace(microsecond=now.microsecond // 1000 * 1000), by)
