"""The keys that a sheet may have. Both references are made from what is said of them here."""

from typing import Any

from pydantic import Field, model_validator

from companion.engine import Model, Name, Note
from companion.sheets import names
from companion.sheets.format.values import (
    Amount,
    ByCounter,
    Cap,
    Columns,
    Distinct,
    DistinctReferences,
    EndingMoment,
    Entries,
    FirstRoom,
    Floor,
    Icon,
    Labels,
    Many,
    Named,
    Owner,
    Players,
    Positive,
    Reference,
    Size,
    Steps,
    Whole,
    keyed_table,
)


def key(default: object, example: str, meaning: str, alias: str | None = None) -> Any:
    """A default of `...` means that the key must be there. `example` is a value, as TOML."""
    return Field(default, alias=alias, examples=[example], description=meaning)


LABEL = key(..., '"Shillings"', "What is shown in place of its name")
ICON = key(None, '"sun"', "One of the icons")


class Section(Model):
    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: object) -> object:
        keyed = keyed_table(data)
        assert isinstance(keyed, dict)
        for written in keyed:
            if written not in cls.known_keys():
                said = names.no_such("key", written, cls.known_keys())
                if written in SheetFile.model_fields:
                    said = f"The key “{written}” belongs at the top, above the first [heading]."
                raise ValueError(said)
        return keyed


class CounterSection(Section):
    label: Name = LABEL
    icon: Icon | None = ICON
    formula: Amount | None = key(
        None,
        '"birds + eggs"',
        "Its value always follows from this. It takes no start, floor, cap or steps",
    )
    start: Amount = key(
        0, "6", "A number, or a formula of `count(players)` and of other counters’ starts"
    )
    min: Floor = key(0, '"none"', 'Its floor. `"none"` lets it go below zero')
    max: Cap = key("none", "10", "Its cap: a number or another counter, which may have a formula")
    steps: Steps = key([], "[5, 10]", "Up to three more sizes of plus and minus")
    shared: bool = key(False, "true", 'The same as `for = "table"`')
    for_: Owner = key(
        "player",
        '"table"',
        'Who has one: `"player"`, `"team"`, `"table"`, or `"opponent"` to give each player one '
        "for every rival",
        alias="for",
    )
    labels: Labels = key(
        [],
        '["calm", "mad"]',
        "What is shown for 0, 1, 2 and so on. The last is its cap. Formulas see the position",
    )
    size: Size = key(None, '"big"', '`"big"`, `"small"` or `"hidden"` on the screens')


class EffectSection(Section):
    on: Reference | None = key(
        None,
        '"others"',
        'Its subjects: `"me"`, a group as `me` sees it, or for a button `"chosen"`, which asks '
        "for a piece",
    )
    only: str | None = key(None, '"not out"', "Subjects for whom this is false are skipped")
    change: ByCounter[Amount] = key(
        {}, '{ life = "-amount" }', "Adds a number or a formula. Floors and caps hold"
    )
    set: ByCounter[Amount] = key({}, "{ energy = 0 }", "Replaces the value")
    mark: Many[Reference] = key([], '"stunned"', "Switches to put on")
    unmark: Many[Reference] = key([], '"hidden"', "Switches to take off")


class ButtonSection(EffectSection):
    label: Name = LABEL
    icon: Icon | None = ICON
    spend: Many[Reference] = key(
        [],
        '["oil", "health"]',
        "Before anything else, the presser pays 1 from the first of these that has any",
    )
    amount: bool = key(False, "true", "It asks for a number from 0 up")
    then: Many[EffectSection] = key(
        [],
        '[{ on = "me", change = { life = 1 } }]',
        "More effects, one after another. Each has its own `on`",
    )
    when: str | None = key(None, '"coins >= 2"', "It works only while this is true")
    any_time: bool = key(False, "true", "It works out of turn")
    ends_turn: bool = key(False, "true", "It ends the presser’s turn")


class AtSection(Section):
    turn_start: Many[EffectSection] = key(
        [],
        "[[at.turn_start]]",
        '`me` is the piece in turn, and it is on `"me"` unless it says otherwise',
    )
    turn_end: Many[EffectSection] = key([], "[[at.turn_end]]", "The same, as the turn ends")
    round_end: Many[EffectSection] = key(
        [],
        "[[at.round_end]]",
        'There is no `me`, and it is on `"players"` unless it says otherwise',
    )


class StatusSection(Section):
    label: Name = LABEL
    icon: Icon | None = ICON
    when: str | None = key(
        None,
        '"health <= 0"',
        "It holds whenever this is true. Without it, the status is a switch, set by hand or by "
        "an effect",
    )
    blocks: bool = key(
        False,
        "true",
        "Its holder misses turns and presses no buttons. Unless it has `lasts`, they are out",
    )
    only_one: bool = key(
        False, "true", "For a switch: whoever gets it takes it from the last holder"
    )
    lasts: Positive | None = key(
        None, "1", "For a switch: how many of its holder’s turns it stays on for"
    )
    on_when: str | None = key(
        None, '"knights >= 3"', "A switch goes on by itself whenever this is true"
    )
    off_when: str | None = key(
        None,
        '"knights < 3"',
        "A switch goes off by itself whenever this is true. That outranks `on_when`",
    )


class ChecklistSection(Section):
    label: Name = LABEL
    entries: Entries = key(..., '["Cave", "Tower"]', "Their names, or how many to number from 1")
    states: Distinct = key(
        [],
        '["dry", "flooded", "sunk"]',
        "Two or more, in place of a tick. Each tap goes to the next",
    )
    columns: Columns | None = key(None, "6", "Lays the entries out as tiles, this many across")


class PadSection(Section):
    rows: DistinctReferences = key(
        [],
        '["birds", "eggs", "total"]',
        "Counters, one to a row. A cell is blank until it is set. A counter with a formula "
        "fills its own row",
    )
    each_round: Distinct = key(
        [],
        '["bid", "tricks"]',
        "Or else a row a round, with these cells. It brings rounds with it, and cannot go with "
        "turns",
    )
    adds: ByCounter[Amount] | None = key(
        None,
        '{ score = "10 * tricks" }',
        "What a closed round adds. Without it, each cell adds to the counter of the same name",
    )
    check: str | None = key(
        None,
        '"sum(players, tricks) == 13"',
        "It must be true of every column before the round closes. The table can override it",
    )


class CharacterSection(Section):
    label: Name = LABEL
    icon: Icon | None = ICON
    start: ByCounter[Whole] = key({}, "{ health = 10 }", "What whoever picks it starts with")
    labels: ByCounter[Labels] = key(
        {}, '{ might = ["dead", 2, 3] }', "This character’s own track for a counter"
    )


class FigureSection(Section):
    label: Name = LABEL
    icon: Icon | None = ICON
    start: ByCounter[Amount] = key(
        {},
        '{ health = "2 * count(players)" }',
        "It has these of the players’ counters, and no others",
    )


class EndingSection(Section):
    when: str | None = key(
        None,
        '"points >= 100"',
        "It holds if this is true of any player. Without it, the ending is the one for ending "
        "by hand",
    )
    at: EndingMoment = key(
        None,
        '"round_end"',
        "It is tried only as a round closes. If it ended the game, it is tried again after each"
        " correction, until any other entry",
    )
    winner: str = key(
        "nobody",
        '"most points"',
        'Or `"fewest X"`, `"last standing"`, `"everyone"` or `"nobody"`. `"them"` is whoever '
        '`when` is true of, and `"the others"` is all but them and their teammates',
    )
    ties: Many[str] = key(
        [], '["most coins"]', "Tie-breaks, in order. Players who stay level win together"
    )
    says: Note | None = key(None, '"The island has sunk."', "The reason that the screens give")


class EndSection(Section):
    when: str | None = key(None, '"gold >= 20"', "The game ends when this is true of any player")
    when_all: Reference | None = key(None, '"down"', "Or when every player has this status")
    when_any: Reference | None = key(None, '"down"', "Or when any player has it")
    after_rounds: Positive | None = key(None, "10", "Or after this many rounds")
    winner: str = key(
        "nobody",
        '"most gold"',
        'Or `"fewest X"`: here a player who is out can win. `"last standing"` also ends the '
        'game when one is left. `"everyone"` wins unless all are out',
    )


class SheetFile(Section):
    title: Name = key(..., '"Night shift"', "Its name")
    about: Note | None = key(None, '"Keep the lamp lit."', "A line about it")
    icon: Icon | None = ICON
    min_players: Players = key(1, "2", "The fewest players")
    max_players: Players = key(8, "4", "The most players")
    turns: bool = key(False, "true", "Turns go round by seat")
    rounds: bool = key(
        False, "true", "Rounds are counted: by the turns if there are any, else by Next round"
    )
    turn_order: str | None = key(
        None,
        '"most initiative"',
        'Or `"fewest X"`. Each round, turns go by that counter. It brings turns and rounds with it',
    )
    teams: Distinct = key(
        [], '["Red", "Blue"]', "Seats are dealt to them in rotation, and can be moved later"
    )
    map: FirstRoom = key(
        None, '"Hall"', "A map that grows from this room. `true` calls it Entrance"
    )
    items: bool = key(False, "true", "Pieces hold named things, to give or discard")
    usual_items: Many[Name] = key([], '["Rope"]', "Things that are offered without typing")
    counters: Named[CounterSection] = Field(default={})
    buttons: Named[ButtonSection] = Field(default={})
    statuses: Named[StatusSection] = Field(default={})
    checklists: Named[ChecklistSection] = Field(default={})
    at: AtSection | None = None
    pad: PadSection | None = None
    characters: Named[CharacterSection] = Field(default={})
    figures: Named[FigureSection] = Field(default={})
    endings: Many[EndingSection] = Field(default=[])
    end: EndSection | None = None
