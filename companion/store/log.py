"""One table's entries, in the database and read back from it."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from sqlite3 import Connection
from typing import Generic, NamedTuple

from companion.engine import limits
from companion.engine.entries import Entry, Request
from companion.engine.errors import TooLarge, Unavailable
from companion.engine.game import Game, O, S
from companion.engine.record import Recorded
from companion.engine.values import Json
from companion.store.database import Database

BATCH = 64
RECENT = 10


class Packed(NamedTuple):
    """An `EntryRow` without its table. Every tap writes one, so it skips the ORM."""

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
        request.digest if request and request.id else None,
        game.state_format,
        _compressed(entry.model_dump_json(exclude_defaults=True).encode()),
        _compressed(state),
    )


def _compressed(data: bytes) -> bytes:
    """With small tables: clearing zlib's usual ones takes longer than compressing an entry."""
    packer = zlib.compressobj(4, wbits=13, memLevel=4)
    return packer.compress(data) + packer.flush()


def append(connection: Connection, table_id: int, entries: list[Packed]) -> None:
    connection.executemany(
        f"INSERT INTO entries (table_id, {', '.join(Packed._fields)}) VALUES (?,?,?,?,?,?,?,?)",
        [(table_id, *each) for each in entries],
    )


def digest_of(database: Database, table_id: int, action_id: str) -> str | None:
    """The digest of the action that was stored under this id, if one was."""
    with database.direct() as connection:
        query = "SELECT digest FROM entries WHERE table_id = ? AND action_id = ?"
        found = connection.execute(query, (table_id, action_id)).fetchall()
    return found[0][0] if found else None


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


class StoredLog(Generic[O, S]):
    """The entries up to one `seq`. It holds the newest few, so a tap reads nothing from disk."""

    def __init__(
        self,
        database: Database,
        table_id: int,
        game: Game[O, S],
        recent: Mapping[int, Entry],
        newest: Recorded[S],
    ) -> None:
        self._database, self._table_id, self._game = database, table_id, game
        self._recent, self.newest = recent, newest
        self._batch: Mapping[int, Entry] = {}
        self.head = newest.entry

    @classmethod
    def open(cls, database: Database, table_id: int, game: Game[O, S]) -> "StoredLog[O, S] | None":
        """None for a table that has not begun."""
        recent = _entries(database, table_id, limits.NUMBER, 1)
        if not recent:
            return None
        [head] = recent.values()
        newest = Recorded(head, _state(database, table_id, game, head.seq))
        return cls(database, table_id, game, recent, newest)

    def then(self, recorded: Recorded[S]) -> "StoredLog[O, S]":
        """This log with one more entry, whether or not it has been stored."""
        seq = recorded.entry.seq
        recent = {key: each for key, each in self._recent.items() if key > seq - RECENT}
        recent[seq] = recorded.entry
        return StoredLog(self._database, self._table_id, self._game, recent, recorded)

    def entry(self, seq: int) -> Entry:
        if found := self._recent.get(seq) or self._batch.get(seq):
            return found
        # History is read backwards, in batches that grow for as long as the reading goes on.
        count = min(4 * len(self._batch), BATCH) if seq + 1 in self._batch else 2
        batch = self._batch = _entries(self._database, self._table_id, seq, count)
        with readable():
            return batch[seq]

    def state(self, seq: int) -> S:
        if seq == self.head.seq:
            return self._game.state_type.model_validate_json(self.newest.state_json)
        return _state(self._database, self._table_id, self._game, seq)


def _entries(database: Database, table_id: int, through: int, count: int) -> dict[int, Entry]:
    query = (
        "SELECT seq, entry FROM entries WHERE table_id = ? AND seq <= ? ORDER BY seq DESC LIMIT ?"
    )
    with database.direct() as connection:
        found = connection.execute(query, (table_id, through, count)).fetchall()
    with readable():
        return {seq: Entry.model_validate_json(zlib.decompress(blob)) for seq, blob in found}


def _state(database: Database, table_id: int, game: Game[O, S], seq: int) -> S:
    query = "SELECT format, state FROM entries WHERE table_id = ? AND seq = ?"
    with database.direct() as connection:
        found = connection.execute(query, (table_id, seq)).fetchall()
    with readable():
        [(state_format, blob)] = found
        text = zlib.decompress(blob)
        if state_format > game.state_format:
            raise Unavailable("This table was played with a newer release. Upgrade to open it.")
        if state_format < game.state_format:
            text = json.dumps(upgraded(game, json.loads(text), state_format)).encode()
        return game.state_type.model_validate_json(text)
