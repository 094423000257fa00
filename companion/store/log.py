"""One table's entries, in the database and read back from it."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Generic, NamedTuple

from sqlalchemy import bindparam
from sqlalchemy.dialects import sqlite
from sqlmodel import col, insert, select

from companion.engine import Game, Json, limits
from companion.engine.definition import O, S
from companion.engine.errors import TooLarge
from companion.history.entries import Entry, Recorded
from companion.history.line import Item, Log
from companion.history.requests import Request
from companion.store.database import Database
from companion.store.errors import Unavailable
from companion.store.rows import EntryRow

BATCH = 64
ITEMS_KEPT = 10

# Built once: building a statement takes longer than running it.
_OURS = col(EntryRow.table_id) == bindparam("table_id")
_APPEND = str(insert(EntryRow).compile(dialect=sqlite.dialect(paramstyle="named")))
_DIGEST = select(EntryRow.digest).where(_OURS, EntryRow.action_id == bindparam("action_id"))
_STATE = select(EntryRow.format, EntryRow.state).where(_OURS, EntryRow.seq == bindparam("seq"))
_ENTRIES = (
    select(EntryRow.seq, EntryRow.entry)
    .where(_OURS, col(EntryRow.seq) <= bindparam("through"))
    .order_by(col(EntryRow.seq).desc())
    .limit(bindparam("count"))
)


class Packed(NamedTuple):
    """An `EntryRow` without its table."""

    seq: int
    time: float
    action_id: str | None
    digest: str | None
    format: int
    entry: bytes
    state: bytes


def pack(game: Game[O, S], recorded: Recorded[S], request: Request | None = None) -> Packed:
    entry, state = recorded.entry, recorded.state_json
    if len(state) > limits.STATE_BYTES:
        raise TooLarge(f"A table can hold {limits.STATE_BYTES // limits.KB} KB, and this is more.")
    return Packed(
        entry.seq,
        entry.time.timestamp(),
        request.id if request else None,
        request.digest if request else None,
        game.state_format,
        zlib.compress(entry.model_dump_json(by_alias=True).encode()),
        zlib.compress(state),
    )


def append(connection: Connection, table_id: int, entries: Sequence[Packed]) -> None:
    connection.executemany(_APPEND, [{"table_id": table_id, **each._asdict()} for each in entries])


def digest_of(database: Database, table_id: int, action_id: str) -> str | None:
    """The digest of the action that was stored under this id, if one was."""
    with database.connection() as connection:
        return connection.scalar(_DIGEST, {"table_id": table_id, "action_id": action_id})


def upgraded(game: Game[O, S], state: Json, state_format: int) -> Json:
    for upgrade in game.upgrades[state_format - 1 :]:
        state = upgrade(state)
    return state


@contextmanager
def readable() -> Iterator[None]:
    """Around the decoding of stored data: damage to one table must not stop the others."""
    try:
        yield
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise Unavailable(
            "This table’s saved data is damaged. Other tables are not affected. "
            "The host can bring it back from a backup."
        ) from error


class StoredLog(Log[S], Generic[O, S]):
    """The entries up to one `seq`. It holds the newest items, so a tap reads nothing from disk."""

    def __init__(
        self, database: Database, table_id: int, game: Game[O, S], newest: Recorded[S]
    ) -> None:
        self._database, self._table_id, self._game = database, table_id, game
        self.newest, self.head = newest, newest.entry
        self._items: dict[int, Item] = {}
        self._batch: Mapping[int, Entry] = {}
        self._spare: list[S] = []

    @classmethod
    def open(cls, database: Database, table_id: int, game: Game[O, S]) -> "StoredLog[O, S] | None":
        """None for a table that has not begun."""
        for head in _entries(database, table_id, limits.NUMBER, 1).values():
            newest = Recorded(head, _state(database, table_id, game, head.seq))
            return cls(database, table_id, game, newest)
        return None

    def then(self, recorded: Recorded[S]) -> "StoredLog[O, S]":
        """This log with one more entry, whether or not it has been stored."""
        entry, log = recorded.entry, StoredLog(self._database, self._table_id, self._game, recorded)
        goes_on = 0 < entry.links.first < entry.seq
        item = self.item(self.head.seq).then(entry) if goes_on else Item.of(entry)
        kept = sorted(seq for seq in self._items.copy() if seq < item.first)[-ITEMS_KEPT:]
        log._items = {**{seq: self._items[seq] for seq in kept}, entry.seq: item}
        return log

    def item(self, seq: int) -> Item:
        if (found := self._items.get(seq)) is None:
            found = super().item(seq)
            if len(self._items) < 2 * ITEMS_KEPT:
                self._items[seq] = found
        return found

    def entry(self, seq: int) -> Entry:
        if seq == self.head.seq:
            return self.head
        if found := self._items[seq].last if seq in self._items else self._batch.get(seq):
            return found
        # History is read backwards, in batches that grow for as long as the reading goes on.
        count = min(4 * len(self._batch), BATCH) if seq + 1 in self._batch else 2
        batch = self._batch = _entries(self._database, self._table_id, seq, count)
        with readable():
            return batch[seq]

    def state(self, seq: int) -> S:
        if seq != self.head.seq:
            return _state(self._database, self._table_id, self._game, seq)
        try:
            return self._spare.pop()
        except IndexError:
            return self._game.state_type.model_validate_json(self.newest.state_json)

    def get_ready(self) -> None:
        """Copy the state for the next entry now, while nobody is waiting for it."""
        self._spare = [self.state(self.head.seq)]


def _entries(database: Database, table_id: int, through: int, count: int) -> dict[int, Entry]:
    with database.connection() as connection:
        wanted = {"table_id": table_id, "through": through, "count": count}
        found = connection.execute(_ENTRIES, wanted).all()
    with readable():
        return {seq: Entry.model_validate_json(zlib.decompress(blob)) for seq, blob in found}


def _state(database: Database, table_id: int, game: Game[O, S], seq: int) -> S:
    with database.connection() as connection:
        found = connection.execute(_STATE, {"table_id": table_id, "seq": seq}).all()
    with readable():
        [(state_format, blob)] = found
        text = zlib.decompress(blob)
        if state_format > game.state_format:
            raise Unavailable("This table was played with a newer release. Upgrade to open it.")
        if state_format < game.state_format:
            text = json.dumps(upgraded(game, json.loads(text), state_format)).encode()
        return game.state_type.model_validate_json(text)
