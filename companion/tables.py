"""The only write path. Every change is committed first, and only then answered and announced."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from sqlmodel import Session, col, delete, select

from companion import codes, games, saved_sheets, seating
from companion.engine import AnyGame, Model, Name, Refusal, State
from companion.engine.entries import Recorder, Request
from companion.engine.errors import Malformed, Unknown
from companion.engine.record import Recorded, Stamp, first_entry, next_entry
from companion.engine.values import parse
from companion.snapshot import Table
from companion.store import export, log
from companion.store.database import Database, Overtaken, driver_of
from companion.store.rows import MemberRow, TableRow

CACHED_TABLES = 200
MOST_DEVICES = 100
DAYS_IN_BIN = 30

Watcher = Callable[[str, Table | None], None]
"""Told a code and what it now opens: a table, or nothing any more."""


class _Title(Model):
    name: Name | None


class Tables:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.watchers: list[Watcher] = []
        self._cache: dict[str, Table] = {}
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._guard = threading.Lock()

    # Finding a table.

    def get(self, typed: str, *, deleted: bool = False) -> Table:
        code = codes.read(typed)
        table = self._cache.get(code)
        if table is None:
            with self._lock(code):
                table = self._cache.get(code) or self._load(code)
        if table is None or (table.deleted and not deleted):
            raise Unknown("No table has that code. Check it with whoever is hosting.")
        return table

    def _load(self, code: str) -> Table | None:
        with self.database.session() as session:
            row = session.exec(select(TableRow).where(TableRow.code == code)).first()
        return self._remember(Table.load(self.database, row)) if row else None

    def _remember(self, table: Table) -> Table:
        with self._guard:
            self._cache.pop(table.code, None)
            self._cache[table.code] = table
            if len(self._cache) > CACHED_TABLES:
                del self._cache[next(iter(self._cache))]
        return table

    def _forget(self, code: str) -> None:
        with self._guard:
            self._cache.pop(code, None)

    def _lock(self, code: str) -> threading.RLock:
        with self._guard:
            return self._locks.setdefault(code, threading.RLock())

    def _announce(self, code: str, table: Table | None) -> None:
        for watcher in self.watchers:
            watcher(code, table)

    # Making a table.

    def create(
        self,
        game_id: str,
        options: object,
        maker: str,
        *,
        players: Sequence[object] | None = None,
        name: object = None,
        override: bool = False,
    ) -> Table:
        """A lobby, or with `players` a game that starts at once."""
        sheet = saved_sheets.text_of(self.database, game_id)
        game = games.load(game_id, options, sheet)
        seats: seating.Seats = ()
        for player in players or ():
            seats = seating.added(seats, player)
        entries = [] if players is None else [_begin(game, seats, Recorder(), override)]
        title = parse(_Title, {"name": name}).name
        return self._insert(_new_row(game, sheet, seats, maker, title), entries)

    def sample(self, game: AnyGame) -> Table:
        """One player at the start of that game, to be looked at. Nothing is stored."""
        game.players = (1, 1)
        first = first_entry(game, 1, _stamp(Recorder()), override=False)
        return Table(
            id=0,
            code="",
            name="",
            maker="",
            rematch=None,
            deleted=None,
            sheet=None,
            game=game,
            seats=seating.added((), "A player"),
            members={},
            log=log.StoredLog(self.database, 0, game, {1: first.entry}, first),
        )

    def import_(self, data: bytes, maker: str) -> Table:
        header, state, entries = export.read(data)
        game = games.load(header.game, header.options, header.sheet)
        rebuilt = export.Rebuilt(game, header, state)
        for entry in entries:
            rebuilt.add(entry)
        seats = tuple(
            seating.Seat(key=key, name=person.name, look=person.look % seating.LOOKS)
            for key, person in enumerate(header.players, 1)
        )
        row = _new_row(game, header.sheet, seats, maker, header.name)
        # Devices that join from now on must not be mistaken for those in the history.
        row.devices = max((rebuilt.entry(each.seq).by.device for each in rebuilt.packed), default=0)
        return self._insert(row, rebuilt.packed)

    def _insert(self, row: TableRow, entries: list[log.Packed]) -> Table:
        with self.database.session(write=True) as session:
            _add(session, row, entries)
            _member(session, row, row.maker)
        return self.get(row.code)

    def rematch(self, code: str, device: str) -> Table:
        """A lobby with the same seats and options, which `device` opens. There is only one."""
        with self._editing(code) as (table, row, session):
            if table.rematch and _is_open(session, table.rematch):
                return self.get(table.rematch)
            if not table.state.outcome:
                raise Refusal("over", "A rematch has to wait for the end of this game.")
            ids = [player.id for player in table.state.present or table.state.players]
            seats = tuple(table.people[player] for player in ids)
            first = ids.index(table.state.first) if table.state.first in ids else 0
            game = _with_first(table, f"p{first + 1}")
            new = _new_row(game, table.sheet, seats, table.maker, table.name)
            _add(session, new, [])
            keys = {seat.key for seat in seats}
            for each in sorted(table.members, key=lambda each: each != device):
                key = table.members[each].seat
                _member(session, new, each).seat = key if key in keys else None
            row.rematch = new.code
        return self.get(new.code)

    # Recording an action.

    def act(self, code: str, request: Request, device: str | None = None) -> Table:
        table = self.get(code)
        early = None
        if request.preview or request.action.get("type") == "amend":
            # A replay can take a while, so it runs before the table is locked.
            early = self._draft(table, request, device)
            if request.preview or early is table:
                return early
        with self._lock(table.code):
            table, drafted_on = self.get(code), table
            new = early if early and table is drafted_on else self._draft(table, request, device)
            if new is table:
                return table
            packed = log.pack(table.game, new.begun.newest, request)
            try:
                with self.database.direct(write=True) as connection:
                    log.append(connection, table.id, [packed])
                    if new.seats is not table.seats:
                        query = "UPDATE tables SET seats = ? WHERE id = ?"
                        connection.execute(query, (seating.write(new.seats), table.id))
            except Overtaken:
                self._forget(table.code)
                raise
            self._remember(new)
        self._announce(new.code, new)
        return new

    def _draft(self, table: Table, request: Request, device: str | None) -> Table:
        """The table as it would be, or the very same one if this action is already in it."""
        if request.id and (stored := log.digest_of(self.database, table.id, request.id)):
            if stored != request.digest:
                raise Refusal("history", "That id was already used for another action.")
            return table
        entries, seats, by = table.begun, table.seats, table.recorder(device)
        if request.action.get("type") == "join":
            seats, request = _seat_latecomer(table, request)
        with table.wording_refusals():
            recorded: Recorded[State] = next_entry(table.game, entries, request, _stamp(by))
        taps = dict(table.taps)
        if request.id and by.device:
            taps[by.device] = (request.id, recorded.entry.seq)
        return replace(table, log=entries.then(recorded), seats=seats, taps=taps)

    # Everything outside the entries.

    @contextmanager
    def _editing(
        self, code: str, *, deleted: bool = False
    ) -> Iterator[tuple[Table, TableRow, Session]]:
        code = codes.read(code)
        with self._lock(code):
            table = self.get(code, deleted=deleted)
            with table.wording_refusals(), self.database.session(write=True) as session:
                row = session.get_one(TableRow, table.id)
                yield table, row, session
            self._forget(code)
            new = None
            if row.code == code and not row.deleted:
                new = self._remember(replace(Table.load(self.database, row), taps=table.taps))
        self._announce(code, new)

    def admit(self, code: str, device: str) -> Table:
        """Make a device that has shown the code a member."""
        if device not in self.get(code).members:
            with self._editing(code) as (_, row, session):
                _member(session, row, device)
        return self.get(code)

    def sit(self, code: str, device: str, key: int | None) -> None:
        with self._editing(code) as (table, row, session):
            seat = None if key is None else seating.find(table.seats, key).key
            _member(session, row, device).seat = seat

    def add_seats(self, code: str, names: Sequence[str], device: str | None = None) -> None:
        """In the lobby. With a device, that device takes the last of the new seats."""
        with self._editing(code) as (table, row, session):
            _require_lobby(table)
            seats = table.seats
            for name in names:
                seats = seating.added(seats, name)
            if len(seats) > (most := table.game.most_seats):
                raise Refusal("players", "The table is full: it seats {most}.", most=most)
            row.seats = seating.write(seats)
            if device and seats:
                _member(session, row, device).seat = seats[-1].key

    def rename_seat(self, code: str, key: int, name: str) -> None:
        with self._editing(code) as (table, row, _):
            row.seats = seating.write(seating.renamed(table.seats, key, name))

    def move_seat_up(self, code: str, key: int) -> None:
        with self._editing(code) as (table, row, _):
            _require_lobby(table)
            row.seats = seating.write(seating.moved_up(table.seats, key))

    def remove_seat(self, code: str, key: int) -> None:
        with self._editing(code) as (table, row, session):
            _require_lobby(table)
            row.seats = seating.write(seating.removed(table.seats, key))
            for device, member in table.members.items():
                if member.seat == key:
                    _member(session, row, device).seat = None

    def start(self, code: str, device: str, first: int | None, *, override: bool) -> None:
        """Leave the lobby. `first` is a seat's key."""
        with self._editing(code) as (table, row, session):
            if table.log:
                return
            index = 0 if first is None else table.seats.index(seating.find(table.seats, first))
            game = _with_first(table, f"p{index + 1}")
            row.options = game.options.model_dump_json()
            packed = _begin(game, table.seats, table.recorder(device), override)
            log.append(driver_of(session), table.id, [packed])

    def rename(self, code: str, name: str) -> None:
        with self._editing(code) as (_, row, _):
            row.name = parse(_Title, {"name": name.strip() or None}).name or ""

    def change_code(self, code: str, device: str) -> str:
        """Shut out everyone but this device."""
        with self._editing(code) as (table, row, session):
            row.code = codes.new()
            others = (col(MemberRow.table_id) == table.id) & (col(MemberRow.device) != device)
            session.exec(delete(MemberRow).where(others))
        return row.code

    def delete(self, code: str) -> None:
        with self._editing(code) as (_, row, _):
            row.deleted = time.time()

    def bring_back(self, code: str) -> None:
        with self._editing(code, deleted=True) as (_, row, _):
            row.deleted = None

    def empty_bin(self, now: float) -> None:
        old = col(TableRow.deleted) < now - DAYS_IN_BIN * 24 * 3600
        with self.database.session(write=True) as session:
            gone = session.exec(select(TableRow.code).where(old)).all()
            session.exec(delete(TableRow).where(old))
        for code in gone:
            self._forget(code)


def _stamp(by: Recorder) -> Stamp:
    now = datetime.now(UTC)
    return Stamp(now.replace(microsecond=now.microsecond // 1000 * 1000), by)


def _begin(game: AnyGame, seats: seating.Seats, by: Recorder, override: bool) -> log.Packed:
    return log.pack(game, first_entry(game, len(seats), _stamp(by), override=override))


def _with_first(table: Table, first: str) -> AnyGame:
    options = {**table.game.options.model_dump(), "first": first}
    return games.load(table.game.id, options, table.sheet)


def _new_row(
    game: AnyGame, sheet: str | None, seats: seating.Seats, maker: str, name: str | None
) -> TableRow:
    return TableRow(
        code=codes.new(),
        game=game.id,
        sheet=sheet,
        options=game.options.model_dump_json(),
        name=name or "",
        seats=seating.write(seats),
        maker=maker,
        created=time.time(),
    )


def _add(session: Session, row: TableRow, entries: list[log.Packed]) -> None:
    session.add(row)
    session.flush()
    assert row.id is not None
    if entries:
        log.append(driver_of(session), row.id, entries)


def _is_open(session: Session, code: str) -> bool:
    row = session.exec(select(TableRow).where(TableRow.code == code)).first()
    return row is not None and row.deleted is None


def _member(session: Session, row: TableRow, device: str) -> MemberRow:
    if member := session.get(MemberRow, (row.id, device)):
        return member
    assert row.id is not None
    row.devices += 1
    # A client that keeps no cookie joins anew with each request. Old seatless devices make room.
    stale = (col(MemberRow.number) <= row.devices - MOST_DEVICES) & col(MemberRow.seat).is_(None)
    ours = (col(MemberRow.table_id) == row.id) & (col(MemberRow.device) != row.maker)
    session.exec(delete(MemberRow).where(ours & stale))
    member = MemberRow(table_id=row.id, device=device, number=row.devices)
    session.add(member)
    return member


def _require_lobby(table: Table) -> None:
    if table.log:
        raise Refusal("players", "The game has started, so the seats are fixed.")


def _seat_latecomer(table: Table, request: Request) -> tuple[seating.Seats, Request]:
    if "name" not in request.action:
        raise Malformed("“name” is missing.")
    present = [table.people[player.id] for player in table.state.players]
    seats = seating.added(table.seats, request.action["name"], present)
    action = {**request.action, "player": f"p{len(seats)}"}
    return seats, request.model_copy(update={"action": action})
