"""A table is a list of entries that only grows. This is one of them, as it is stored."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Generic

from pydantic import AwareDatetime, BeforeValidator, Field, PlainSerializer, TypeAdapter
from pydantic_core import to_json

from companion.engine.definition import S
from companion.engine.steps import Step
from companion.engine.values import Key, Model, Seq
from companion.history.patch import Edit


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


STEPS = TypeAdapter(list[Step], config={"defer_build": True})


def _written(steps: bytes) -> object:
    return STEPS.dump_python(STEPS.validate_json(steps), by_alias=True, exclude_defaults=True)


Unread = Annotated[bytes, BeforeValidator(lambda steps: to_json(steps)), PlainSerializer(_written)]
"""Steps as JSON, which takes a tenth of the memory."""


class Revision(Model):
    """How the steps of some items now differ from those that they recorded."""

    gaps: list[Seq]
    """The first one's number, and then the distance to each next."""
    edits: list[Edit]


class Amendment(Model):
    """What an `amend`, an `insert` or a `revert` does to the game."""

    origin: Seq
    """The first entry of the original item whose place in the game it takes, or goes before."""
    replaces: list[Seq] = Field(default_factory=list)
    before: Seq = 0
    """For an insertion, the item that it goes before."""
    reverts: bool = False
    """What it replaces is a mend, and what that had replaced comes back."""
    steps: list[Step]
    revisions: list[Revision] = Field(default_factory=list)
    """Other items that came out differently. One with no steps but remnants is left out."""
    revised: dict[int, Unread] = Field(default_factory=dict)
    """The same with each one's steps in full, as schema 0001 and export version 1 have them."""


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


@dataclass(frozen=True)
class Recorded(Generic[S]):
    """An entry with the state after it."""

    entry: Entry
    state: S

    @cached_property
    def state_json(self) -> bytes:
        return self.state.model_dump_json().encode()
