"""What an action did, as data. It is worded only when shown, so a new name reaches old entries."""

from __future__ import annotations

from pydantic import Field

from companion.engine.values import Model


class Message(Model):
    """A key into a catalogue, and the plain values for its blanks."""

    key: str
    values: dict[str, int | str | list[str] | Message] = Field(default_factory=dict)


Value = int | str | list[str] | Message


def message(key: str, /, **values: Value) -> Message:
    return Message(key=key, values=values)


class Change(Model):
    """One push on a counter. `by` is what was asked; a cap or floor may have let in less."""

    player: str | None
    counter: str
    before: int
    after: int
    by: int
    cause: Message | None = None


class Effects(Model):
    changes: list[Change] = Field(default_factory=list)
    events: list[Message] = Field(default_factory=list)
    hands: list[Message] = Field(default_factory=list)
    """What to do on the real table, in order."""
