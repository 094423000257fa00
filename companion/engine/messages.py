"""Something said, as data. It is worded only when shown, so a new name reaches old entries."""

from __future__ import annotations

from pydantic import Field

from companion.engine.values import Model


class Message(Model):
    """A key into a catalogue, and the plain values for its blanks."""

    key: str
    values: dict[str, int | str | list[str | Message] | Message] = Field(default_factory=dict)


Value = int | str | list[str] | list[str | Message] | Message


def message(key: str, /, **values: Value) -> Message:
    return Message.model_validate({"key": key, "values": values})
