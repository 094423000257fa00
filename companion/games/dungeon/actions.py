"""What a table records in the dungeon."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from companion.engine import (
    Action,
    Adjust,
    Key,
    Name,
    Note,
    Number,
    Place,
    PlayerAction,
    limits,
)
from companion.engine.values import malformed

Kind = Literal["item", "card"]
HandLimit = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class Record(Action):
    """Nobody's move, so it needs no turn, and can be made between chapters too."""

    after_end = True


class Reveal(Record):
    type: Literal["reveal"] = "reveal"
    name: Name | None = None
    next_to: Name | Annotated[list[Name], Field(min_length=1, max_length=limits.EFFECTS)]


class Connect(Record):
    type: Literal["connect"] = "connect"
    a: Name
    b: Name


class AddPoint(Record):
    type: Literal["add_poi"] = "add_poi"
    at: Name
    name: Name | None = None
    needs: Name | None = None


class Gain(Record, PlayerAction):
    type: Literal["gain"] = "gain"
    name: Name | None = None
    kind: Kind = "item"
    single_use: bool = False
    any_time: bool = False
    text: Note | None = None


class Give(Record, PlayerAction):
    type: Literal["give"] = "give"
    name: Name
    to: Key


class Discard(Record, PlayerAction):
    type: Literal["discard"] = "discard"
    name: Name


class ExtraAction(Record):
    type: Literal["extra_action"] = "extra_action"
    count: Annotated[int, Field(ge=1, le=limits.EFFECTS)] = 1


class SetHandLimit(Record):
    type: Literal["set_hand_limit"] = "set_hand_limit"
    limit: HandLimit


class AddNote(Record):
    type: Literal["note"] = "note"
    text: Note


Effect = Annotated[
    Adjust
    | Place
    | Reveal
    | Connect
    | AddPoint
    | Gain
    | Give
    | Discard
    | ExtraAction
    | SetHandLimit
    | AddNote,
    Field(discriminator="type"),
]


class WithEffects(Action):
    then: list[Effect] = Field(default_factory=list, max_length=limits.EFFECTS)

    @field_validator("then", mode="wrap")
    @classmethod
    def _name_the_effect(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        try:
            return read(value)
        except ValidationError as error:
            fault = error.errors()[0]
            if not fault["loc"]:
                raise
            number, fault["loc"] = int(fault["loc"][0]) + 1, fault["loc"][2:]
            raise malformed(fault).within(f"Effect {number}") from None


class Move(PlayerAction):
    type: Literal["move"] = "move"
    to: Name


class Explore(WithEffects, PlayerAction):
    type: Literal["explore"] = "explore"


class Resolve(WithEffects, PlayerAction):
    type: Literal["resolve"] = "resolve"
    poi: Name


class Use(WithEffects, PlayerAction):
    type: Literal["use"] = "use"
    name: Name


class PlayCard(WithEffects, PlayerAction):
    type: Literal["play"] = "play"
    name: Name


class Event(Record, WithEffects):
    type: Literal["event"] = "event"


class AdjustAll(Record):
    """Damage or healing for the whole party."""

    type: Literal["adjust_all"] = "adjust_all"
    by: Number


class Rename(Record):
    """With `at`, a Point of Interest there; with `player`, something held; else a location."""

    type: Literal["rename"] = "rename"
    name: Name
    to: Name
    at: Name | None = None
    player: Key | None = None


class WinChapter(Action):
    type: Literal["win_chapter"] = "win_chapter"


class NextChapter(Record):
    type: Literal["next_chapter"] = "next_chapter"


class RetryChapter(Record):
    type: Literal["retry_chapter"] = "retry_chapter"
