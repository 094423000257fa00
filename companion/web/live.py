"""Telling open pages of a change. A flag wakes each stream, which sends the newest panel."""

import asyncio
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.snapshot import Table
from companion.web.panel import Panels

GONE = b"event: gone\ndata:\n\n"
PING = b"event: ping\ndata:\n\n"
PING_SECONDS = 3


@dataclass
class Channel:
    """One table's newest event, and the flags of the streams that follow it."""

    revision: int = 0
    event: bytes = b""
    flags: set[asyncio.Event] = field(default_factory=set)

    def wake(self) -> None:
        for flag in self.flags:
            flag.set()


class Hub:
    def __init__(self, panels: Panels) -> None:
        self.closed = False
        self._panels = panels
        self._channels: dict[str, Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def event(self, table: Table) -> bytes:
        html: str = self._panels.html(table)
        if "\n" in html or "\r" in html:
            html = re.sub(r"\r\n?|\n", "\ndata: ", html)
        return f"id: {table.seq}\ndata: {html}\n\n".encode()

    def announce(self, code: str, table: Table | None) -> None:
        """Called from any thread, after the commit. It never waits for a phone."""
        channel = self._channels.get(code)
        if channel is None or self._loop is None or self.closed:
            return
        event = self.event(table) if table else GONE
        with self._lock:
            if table and table.revision < channel.revision:
                return
            channel.event = event
            channel.revision = table.revision if table else channel.revision + 1
        self._loop.call_soon_threadsafe(channel.wake)

    @contextmanager
    def following(self, code: str) -> Iterator[tuple[Channel, asyncio.Event]]:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._tick()
        channel, flag = self._channels.setdefault(code, Channel()), asyncio.Event()
        channel.flags.add(flag)
        try:
            yield channel, flag
        finally:
            channel.flags.remove(flag)
            if not channel.flags:
                del self._channels[code]

    def _tick(self) -> None:
        """A stream that is woken with nothing new sends a ping."""
        self._wake_all()
        asyncio.get_running_loop().call_later(PING_SECONDS, self._tick)

    def _wake_all(self) -> None:
        for channel in self._channels.values():
            channel.wake()

    def close(self) -> None:
        self.closed = True
        self._wake_all()
