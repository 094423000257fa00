"""The options and state of a game played from a sheet."""

from functools import cached_property
from typing import Literal

from pydantic import Field, PrivateAttr

from companion.engine import Game, Model, Number, Options, Play, Seq, StoredName, Wait
from companion.engine.definition import Definition
from companion.engine.figures import WithFigures
from companion.engine.maps.model import WithMap
from companion.sheets.format.sheet import Sheet

Stage = Literal["turn_start", "turn_end", "lasts", "pass", "adds", "round_end", "round_up"]
"""What happens between turns and rounds; `turn_flow` has the order."""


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


class Marked(Model):
    """A status that was put on."""

    left: Seq | None = None
    """The turns or rounds until it comes off."""
    since: Seq = 0
    """How many turns had begun by then, if it comes off."""
    insisted: bool = False
    """It was put on by hand while its `off_when` was true, and that has not been false since."""


class ClosedRound(Model):
    """A closed round on the pad. A column is a player's id, or a team's name."""

    round: Seq
    cells: dict[str, list[Number | None]]
    added: dict[str, list[int]]
    """What each column really added to each counter, after floors and caps."""
    off: bool = False
    """It fails the pad's check."""


class SheetState(WithMap, WithFigures):
    """What a sheet does not use stays at its default, as in states that lack the field."""

    round: Seq = 1
    holds: dict[str, list[StoredName]] = Field(default_factory=dict)
    ticked: dict[str, list[Seq]] = Field(default_factory=dict)
    """For each checklist, the positions of the entries that are past their first state."""
    levels: dict[str, list[Seq]] = Field(default_factory=dict)
    """For each checklist with states, the position of each entry's."""
    called: bool = False
    """The table has said that the game is over."""
    named_winners: list[str] | None = None

    marks: dict[str, dict[str, Marked]] = Field(default_factory=dict)
    characters: dict[str, str] = Field(default_factory=dict)
    teams: dict[str, str] = Field(default_factory=dict)
    vacant: dict[str, dict[str, Number]] = Field(default_factory=dict)
    """The counters of each team whose last member has left it."""

    rows: list[ClosedRound] = Field(default_factory=list)
    cells: dict[str, list[Number | None]] = Field(default_factory=dict)
    """The open round's."""
    filled: dict[str, list[str]] = Field(default_factory=dict)
    """On a pad by category, the rows that have been typed in for each player."""

    due: Stage | None = None
    """What comes next. It outlasts an entry only if an ending came first."""
    had: list[str] = Field(default_factory=list)
    """In an order of initiative, those who have had or missed this round's turn."""
    stalled: bool = False
    """The round is spent, and the entry that spent it had already closed one."""
    lingers: bool = False
    """A round's end ended the game, and only corrections have followed."""


SheetRules = Definition[SheetOptions, SheetState]
Sheeted = Game[SheetOptions, SheetState]
SheetPlay = Play[SheetOptions, SheetState]
SheetWait = Wait[SheetOptions, SheetState]
