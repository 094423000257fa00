"""A table's rows as the lines of an export. What cannot be read is passed over, and noted."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from companion.engine import AnyGame
from companion.history import patch
from companion.history.entries import Entry
from companion.store.database import Database
from companion.store.errors import Damaged
from companion.store.packing import entry_json, readable, record, replaying, upgraded

_ROW = "SELECT entry, format, state, base FROM entries WHERE table_id = ? AND seq = ?"
_BASE = "SELECT coalesce(base, seq) FROM entries WHERE table_id = ? AND seq = ?"


def newest(database: Database, table_id: int) -> int:
    with database.driver() as connection:
        query = "SELECT max(seq) FROM entries WHERE table_id = ?"
        return int(connection.execute(query, [table_id]).fetchone()[0] or 0)


def mark(database: Database, table_id: int, seq: int) -> str:
    """Tells that entry from another with its number, as after a backup was restored."""
    with database.driver() as connection:
        query = "SELECT time FROM entries WHERE table_id = ? AND seq = ?"
        found = connection.execute(query, [table_id, seq]).fetchone()
    return str(found[0]) if found else ""


def action_ids(database: Database, table_id: int, after: int, through: int) -> list[str]:
    query = """SELECT action_id FROM entries
        WHERE table_id = ? AND seq > ? AND seq <= ? AND action_id IS NOT NULL ORDER BY seq"""
    with database.driver() as connection:
        return [each for (each,) in connection.execute(query, [table_id, after, through])]


class ExportLines:
    """Go through it once. Its attributes are complete afterwards."""

    def __init__(
        self, database: Database, table_id: int, game: AnyGame | None, through: int, after: int = 0
    ) -> None:
        self._database, self._table_id, self._game = database, table_id, game
        self._after, self._through = after, through
        self.first: bytes | None = None
        """The earliest state that can be read, unless it came before `after`."""
        self.lost_entries: list[int] = []
        self.lost_states: list[int] = []
        self.players = self.total = 0
        self._stored: Any = None
        """The last row's state, in that row's format."""
        self._written: Any = None
        """What the patches so far give. It is `_stored` itself, unless that needs upgrading."""

    def __iter__(self) -> Iterator[bytes]:
        with self._database.driver() as connection:
            if self._after:
                self._skip(connection)
            for seq in range(self._after + 1, self._through + 1):
                entry, *state = self._row(connection, seq)
                line = record(self._entry(seq, entry), self._patch(seq, *state))
                self.total += len(line)
                yield line

    def _skip(self, connection: sqlite3.Connection) -> None:
        """Reach the state after entry `after`: from the last whole one, or past any damage."""
        (base,) = connection.execute(_BASE, [self._table_id, self._after]).fetchone()
        for start in (base, 1):
            self._stored, self._written, self.lost_states = None, None, []
            for seq in range(start, self._after + 1):
                self._patch(seq, *self._row(connection, seq)[1:])
            if not self.lost_states:
                break
        self.first, self.lost_states = None, []

    def _row(self, connection: sqlite3.Connection, seq: int) -> tuple[Any, ...]:
        try:
            return connection.execute(_ROW, [self._table_id, seq]).fetchone() or (None,) * 4
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            return (None,) * 4

    def _entry(self, seq: int, blob: bytes) -> bytes:
        with suppress(Damaged), readable():
            entry = Entry.model_validate_json(zlib.decompress(blob))
            self.total += replaying(entry)
            return entry_json(entry)
        self.lost_entries.append(seq)
        return to_json({"seq": seq, "lost": True})

    def _patch(self, seq: int, state_format: int, blob: bytes, base: int | None) -> bytes:
        with suppress(Damaged), readable():
            edits = self._advance(state_format, zlib.decompress(blob), whole=base is None)
            self.players = max(self.players, len(self._written["players"]))
            return edits
        self.lost_states.append(seq)
        self._stored = None
        return b"[]"

    def _advance(self, state_format: int, text: bytes, *, whole: bool) -> bytes:
        if not whole and self._stored is None:
            raise LookupError("it builds on a state that is lost")
        game, was = self._game, self._written
        self._stored = from_json(text) if whole else patch.apply(self._stored, from_json(text))
        if self._stored is was:
            return text
        now = self._stored
        if game and state_format != game.state_format:
            now = upgraded(game, from_json(to_json(now)), state_format)
        if was is None:
            self.first = to_json(now)
        self._written = now
        return to_json(patch.between(was, now) if was else [])
