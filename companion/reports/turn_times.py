"""How long each turn has run, from the times of the entries.

The time between two entries goes to the turn that the screens showed meanwhile, unless it was a
break. A turn that is brought back goes on from where it stopped, and one that is taken back counts
for nobody. A mend moves no time that has already passed.
"""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.engine import State
from companion.engine.steps import Step
from companion.history.entries import Entry
from companion.history.line import Log
from companion.history.timing import seconds_played
from companion.store.errors import Damaged


@dataclass(frozen=True, eq=False, slots=True)
class TimedTurn:
    piece: str | None = None
    """None for a spell between turns: setting out, between rounds, or after the end."""
    previous: "TimedTurn | None" = field(default=None, repr=False)


class Reading(NamedTuple):
    """The clock, just after an entry."""

    turn: TimedTurn
    seconds: float
    time: float

    def at(self, now: float) -> float:
        """If nothing has been recorded since. `static/js/clock.js` does the same."""
        return self.seconds + seconds_played((self.time, now))


class _Moment(NamedTuple):
    piece: str | None = None
    number: int = 0

    @classmethod
    def of(cls, source: State | Step) -> "_Moment":
        """Whatever is asked of a player before the first turn is still setting out."""
        return cls(source.turn, source.turns) if source.turn and source.turns else cls()


class _Event(NamedTuple):
    """All that matters here of an entry."""

    time: float
    before: _Moment
    restores: int
    """For an undo, redo or rewind: the entry whose state it brings back."""
    reworks: bool

    @classmethod
    def of(cls, entry: Entry) -> "_Event":
        restores = 0 if entry.links.first else entry.links.top
        return cls(entry.time.timestamp(), _Moment.of(entry.step), restores, bool(entry.amendment))


class Timekeeper:
    """Follows one table. It reads on from where it stopped, so a tap costs it one entry."""

    def __init__(self) -> None:
        self._readings = [Reading(TimedTurn(), 0, 0)]
        """By entry."""
        self._seconds: dict[TimedTurn, float] = {}
        self._numbers: dict[TimedTurn, int] = {}
        """What the game last called each turn. A mend may renumber it."""
        self._lock = threading.Lock()

    def read(self, log: Log[State], state: State) -> Reading:
        """`state` is the one after the log's newest entry."""
        with self._lock:
            if log.head.seq >= len(self._readings):
                events = self._unread(log)
                afterwards = [*(each.before for each in events[1:]), _Moment.of(state)]
                for event, moment in zip(events, afterwards, strict=True):
                    self._keep(self._after(event, moment), moment)
            return self._readings[log.head.seq]

    def _unread(self, log: Log[State]) -> list[_Event]:
        """Damage must not stop play, so whatever lies behind it is nobody's time."""
        events: list[_Event] = []
        with suppress(Damaged):
            for seq in range(log.head.seq, len(self._readings) - 1, -1):
                events.append(_Event.of(log.entry(seq)))
        lost = log.head.seq + 1 - len(self._readings) - len(events)
        self._readings += self._readings[:1] * lost
        return events[::-1]

    def _keep(self, reading: Reading, moment: _Moment) -> None:
        last = self._readings[-1]
        self._seconds[last.turn] = last.at(reading.time)
        self._numbers[reading.turn] = moment.number
        self._readings.append(reading)

    def _after(self, event: _Event, now: _Moment) -> Reading:
        last = self._readings[-1]
        turn = self._turn_after(event, last.turn, now)
        seconds = last.at(event.time) if turn is last.turn else self._seconds.get(turn, 0)
        return Reading(turn, seconds, event.time)

    def _turn_after(self, event: _Event, turn: TimedTurn, now: _Moment) -> TimedTurn:
        if event.restores:
            turn = self._readings[event.restores].turn
        if turn.piece == now.piece and (event.restores or event.reworks or event.before == now):
            return turn
        # Such as when its End turn is struck out, or the game that it ended is open again.
        if (back := turn.previous) and now.piece and (back.piece, self._numbers.get(back)) == now:
            return back
        return TimedTurn(now.piece, turn)

    def turns(self, log: Log[State], state: State, now: float) -> Iterator[tuple[str, float]]:
        """Whose each turn that stands was, and its seconds. The newest comes first."""
        newest = self.read(log, state)
        seconds = self._seconds | {newest.turn: newest.at(now)}
        turn: TimedTurn | None = newest.turn
        while turn:
            if turn.piece:
                yield turn.piece, seconds[turn]
            turn = turn.previous
