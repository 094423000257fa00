"""A table is an append-only list of entries. This is one entry, and the request that makes it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from pydantic import AwareDatetime, ConfigDict, Field

from companion.engine.effects import Effects, Message, message
from companion.engine.errors import Malformed
from companion.engine.state import State
from companion.engine.steps import Step
from companion.engine.values import Json, Key, Model, Seq, parse

MOST_SAID = 5

_S_co = TypeVar("_S_co", bound=State, covariant=True)


class Request(Model):
    """An action, with the fields that any action may carry taken off it."""

    model_config = ConfigDict(strict=True)

    action: Json
    id: Key | None = None
    seen: Seq | None = None
    burst: Key | Seq | None = None
    override: bool = False
    preview: bool = False

    @classmethod
    def read(cls, data: object) -> "Request":
        if not isinstance(data, dict):
            raise Malformed("An action must be a JSON object.")
        carried = {key: data[key] for key in cls.model_fields if key in data and key != "action"}
        action = {key: value for key, value in data.items() if key not in carried}
        return parse(cls, {"action": action, **carried})

    @property
    def digest(self) -> str:
        """Tells the same action sent again from another under the same id."""
        body = json.dumps([self.action, self.override, self.burst], sort_keys=True)
        return hashlib.sha256(body.encode()).hexdigest()[:16]


class Recorder(Model):
    device: Seq = 0
    """The device's number at this table; 0 is a script."""
    seat: Key | None = None


class Links(Model):
    """Where an entry stands. With these, undo and redo cost the same at any length of history."""

    first: Seq = 0
    """The entry that began this one's burst, or itself. 0 for undo, redo and rewind."""
    parent: Seq = 0
    """The item below this one on the line."""
    top: Seq
    """The last item on the line once this entry is made."""
    redo: Seq = 0
    """The undo or rewind that a redo would now reverse."""
    opened: Seq
    """The entry with which the current turn or question opened."""


class Amendment(Model):
    origin: Seq
    """The first entry of the original item whose place in the game it takes."""
    replaces: list[Seq] = Field(min_length=1)
    steps: list[Step]
    revised: dict[int, list[Step]]
    """Later items whose effects came out differently."""


class Entry(Model):
    seq: Seq
    time: AwareDatetime
    by: Recorder
    step: Step
    links: Links
    burst: Key | Seq | None = None
    amendment: Amendment | None = None
    rules: Seq
    """The version of the game's rules that made it."""


class Log(Protocol[_S_co]):
    """One table's entries, up to the newest."""

    @property
    def head(self) -> Entry: ...

    def entry(self, seq: int) -> Entry: ...

    def state(self, seq: int) -> _S_co:
        """The state after that entry, as a copy that may be changed."""


@dataclass(frozen=True)
class Item:
    """What shows, undoes and amends as one: an entry, or a burst of them."""

    entries: list[Entry]

    @classmethod
    def ending_at(cls, log: Log[State], seq: int) -> "Item":
        first = log.entry(seq).links.first or seq
        return cls([log.entry(each) for each in range(seq, first - 1, -1)][::-1])

    @property
    def last(self) -> Entry:
        return self.entries[-1]

    @property
    def seq(self) -> int:
        return self.last.seq

    @property
    def first(self) -> int:
        return self.entries[0].seq

    @property
    def steps(self) -> list[Step]:
        return [entry.step for entry in self.entries]

    @property
    def action(self) -> Json:
        """The last action; for taps on one counter, the one action that they add up to."""
        action = self.last.step.action
        total = headline(self.steps).values.get("by")
        return {**action, "by": total} if "by" in action and isinstance(total, int) else action

    def holds(self, seq: int) -> bool:
        return self.first <= seq <= self.seq


def line(log: Log[State]) -> Iterator[Item]:
    """The items that stand, newest first."""
    seq = log.head.links.top
    while seq:
        item = Item.ending_at(log, seq)
        yield item
        seq = item.last.links.parent


def headline(steps: list[Step]) -> Message:
    """Words for several steps, with none passed over. Taps on one counter read as their total."""
    said: list[Message] = []
    for step in steps:
        now = step.headline
        if said and (total := _total(said[-1], now)):
            said[-1] = total
        else:
            said.append(now)
    if len(said) > MOST_SAID:
        return message("and_more", one=said[0], count=len(said) - 1)
    told = said.pop() if said else message("nothing")
    for earlier in reversed(said):
        told = message("both", one=earlier, other=told)
    return told


def _total(one: Message, other: Message) -> Message | None:
    a, b = one.values.get("by"), other.values.get("by")
    same = (one.key, {**one.values, "by": 0}) == (other.key, {**other.values, "by": 0})
    if same and isinstance(a, int) and isinstance(b, int):
        return Message(key=one.key, values={**one.values, "by": a + b})
    return None


def effects(steps: list[Step]) -> Effects:
    return Effects(
        changes=[change for step in steps for change in step.effects.changes],
        events=[event for step in steps for event in step.effects.events],
        hands=[hand for step in steps for hand in step.effects.hands],
    )
