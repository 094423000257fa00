"""The options, state and actions of a game played from a sheet."""

from functools import cached_property
from typing import Literal

from pydantic import Field, PrivateAttr

from companion.engine import (
    Action,
    Game,
    Key,
    Name,
    Options,
    Play,
    PlayerAction,
    Seq,
    State,
    StoredName,
    Wait,
)
from companion.games.sheet.reading import Sheet


class SheetOptions(Options):
    _sheet: Sheet = PrivateAttr()

    @classmethod
    def with_sheet(cls, options: Options, sheet: Sheet) -> "SheetOptions":
        own = cls(**vars(options))
        own._sheet = sheet
        return own

    @cached_property
    def sheet(self) -> Sheet:
        """It is stored beside the options, as its text."""
        return self._sheet


class SheetState(State):
    round: Seq = 1
    holds: dict[str, list[StoredName]] = Field(default_factory=dict)
    ticked: dict[str, list[Seq]] = Field(default_factory=dict)
    """For each checklist, the positions of its ticked entries."""
    called: bool = False
    """The table has said that the game is over."""


Sheeted = Game[SheetOptions, SheetState]
SheetPlay = Play[SheetOptions, SheetState]
SheetWait = Wait[SheetOptions, SheetState]


class Press(PlayerAction):
    type: Literal["press"] = "press"
    button: Key


class NextRound(Action):
    type: Literal["next_round"] = "next_round"


class Tick(Action):
    type: Literal["tick"] = "tick"
    checklist: Key
    name: Name
    done: bool = True


class Gain(PlayerAction):
    type: Literal["gain"] = "gain"
    name: Name


class Give(PlayerAction):
    type: Literal["give"] = "give"
    name: Name
    to: Key


class Discard(PlayerAction):
    type: Literal["discard"] = "discard"
    name: Name


class Finish(Action):
    type: Literal["finish"] = "finish"
