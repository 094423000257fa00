"""The whole form, from which its page, the reading of its post and its TOML all follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.sheets.format.values import ICONS
from companion.web.editor.form.conditions import Condition
from companion.web.editor.form.counters import Bounds, Owner, Total
from companion.web.editor.form.effects import KEPT, Asks, EffectLines
from companion.web.editor.form.fields import (
    Adder,
    Amount,
    Check,
    ChoiceField,
    Chosen,
    Each,
    Field,
    FormulaField,
    NamedSections,
    Number,
    Numbers,
    Option,
    Pairs,
    Paragraph,
    SectionList,
    Within,
    Words,
    controls,
)
from companion.web.editor.form.turns_and_pad import MapFields, PadFields, Turns


@dataclass(frozen=True)
class FormSection:
    heading: str
    icon: str
    fields: Sequence[Field]
    keys: Sequence[str]
    """It starts unfolded if the sheet has any of these."""

    @property
    def inner(self) -> list[Field]:
        return controls(self.fields)


ICON = ChoiceField(
    "icon",
    "Picture",
    [("", "The usual"), *((each, each.replace("-", " ").capitalize()) for each in sorted(ICONS))],
    rare=True,
    width="half",
)
OWN = "for=player|team"
PLAYERS_COUNTER = ChoiceField(
    "counter",
    "Counter",
    [Each("counters", "A counter", only="kind=plain&for=player")],
    width="half",
)
BEST = [
    Each("counters", "The most", "Most {}", "most ", OWN),
    Each("counters", "The fewest", "Fewest {}", "fewest ", OWN),
]
GROUPS: list[Option] = [
    ("players", "Every player"),
    ("others", "The other players"),
    ("team", "Their whole team"),
    ("next", "The next player"),
    ("figures", "Every figure"),
    Each("figures", "Figures of one kind", "Every {}"),
]
PRESSED: list[Option] = [("me", "Whoever presses it"), ("chosen", "Someone they choose"), *GROUPS]
IN_TURN: list[Option] = [("me", "Whoever has the turn"), *GROUPS]


def _effect(on: Sequence[Option], *, pressed: bool = False) -> list[Field]:
    first = on[0]
    assert isinstance(first, tuple)
    return [
        ChoiceField("on", "It happens to", on, default=first[0]),
        EffectLines("does", "What happens", pressed),
        Condition("only", "Only to those for whom", rare=True),
    ]


def _moment(key: str, label: str, on: Sequence[Option]) -> SectionList:
    adders = [Adder("Add an effect", {"does": "n0"})]
    return SectionList(key, label, _effect(on), adders, "effect", rare=True)


COUNTERS = NamedSections(
    "counters",
    fields=[
        Total("terms"),
        Amount("start", "Starts at", blank="0", when="kind=plain", width="narrow"),
        Owner(
            "for",
            "One for",
            [
                ("player", "each player"),
                ("table", "the whole table"),
                ("team", "each team"),
                ("opponent", "each opponent"),
            ],
            default="player",
            width="half",
        ),
        Bounds("negative", when="kind=plain"),
        ChoiceField(
            "size",
            "Size",
            [("", "The usual"), ("big", "Big"), ("small", "Small"), ("hidden", "Hidden")],
            rare=True,
            width="half",
        ),
        ICON,
        Numbers("steps", "Bigger steps", hint="Such as: 5, 10", when="kind=plain", rare=True),
        Words("labels", "Words for 0, 1, 2 …", hint="Such as: calm, uneasy, mad", rare=True),
    ],
    adders=[
        Adder("Add a category", {"negative": "yes"}, when="pad.kind=all", joins="terms"),
        Adder("Add a counter"),
        Adder("Add a total", {"kind": "sum", "terms": "n0"}),
    ],
    noun="counter",
)
STATUSES = NamedSections(
    "statuses",
    fields=[
        Condition("when", "It applies when", blank="It is switched on, by hand or by a button."),
        Check("blocks", "It puts them out of play"),
        Check("only_one", "Only one can have it at a time", when="when="),
        Number(
            "lasts", "Turns that it lasts", blank="No limit", when="when=", rare=True, width="half"
        ),
        FormulaField("on_when", "It goes on by itself when", when="when=", rare=True),
        FormulaField("off_when", "It goes off by itself when", when="when=", rare=True),
        ICON,
    ],
    adders=[Adder("Add a status", {"when": "n0", "when.n0.sign": "<="}), Adder("Add a switch")],
    noun="status",
    hint="A status follows the counters, as “Knocked out” does. A switch is set by hand.",
)
BUTTONS = NamedSections(
    "buttons",
    fields=[
        *_effect(PRESSED, pressed=True),
        SectionList(
            "then",
            "After that",
            _effect(PRESSED, pressed=True),
            [Adder("Add an effect", {"does": "n0"})],
            "effect",
            headed=False,
            rare=True,
        ),
        Condition("when", "It may be pressed when", rare=True),
        Chosen(
            "spend",
            "It costs 1 of the first of these that has any",
            [ChoiceField("counter", "Counter", [KEPT])],
            [Adder("Add a cost")],
            "cost",
            rare=True,
        ),
        Asks("amount", "It asks for a number, which formulas call “amount”", rare=True),
        Check("ends_turn", "It ends the turn", rare=True),
        Check("any_time", "It may be pressed out of turn", rare=True),
        ICON,
    ],
    adders=[Adder("Add a button", {"does": "n0"})],
    noun="button",
    hint="One tap for something that happens often, such as an attack or a rest.",
)
CHARACTERS = NamedSections(
    "characters",
    fields=[
        Pairs(
            "start",
            "They start with",
            [PLAYERS_COUNTER, Number("number", "Number", width="narrow")],
            [Adder("Add a starting number")],
            "starting number",
            follows="counter",
        ),
        Pairs(
            "labels",
            "Their own words for a counter’s 0, 1, 2 …",
            [PLAYERS_COUNTER, Words("words", "Words")],
            [Adder("Add a track")],
            "track",
            follows="counter",
            rare=True,
        ),
        ICON,
    ],
    adders=[Adder("Add a character", {"start": "n0"})],
    noun="character",
    hint="Each player picks one, and starts with its numbers.",
)
FIGURES = NamedSections(
    "figures",
    fields=[
        Pairs(
            "start",
            "It has only these counters",
            [PLAYERS_COUNTER, Amount("number", "Starts at", width="narrow")],
            [Adder("Give it a counter")],
            "starting number",
            follows="counter",
        ),
        ICON,
    ],
    adders=[Adder("Add a monster or ally", {"start": "n0"})],
    noun="figure",
    hint="These figures have no seat. Any number of each can be brought in during play.",
)
CHECKLISTS = NamedSections(
    "checklists",
    fields=[
        Words("entries", "Its entries", True, hint="Names with commas between, or how many."),
        Words("states", "What a tap goes through", blank="A tick", hint="Such as: dry, wet, sunk"),
        Number("columns", "Columns, to lie as a grid", blank="A list"),
    ],
    adders=[Adder("Add tiles or a checklist")],
    noun="checklist",
)
ENDINGS = SectionList(
    "endings",
    fields=[
        Condition("when", "The game ends when", True, blank="The table ends it, from the menu."),
        ChoiceField(
            "winner",
            "Who wins",
            [
                ("", "Choose…"),
                ("everyone", "Everyone, together"),
                ("nobody", "Nobody"),
                ("last standing", "Whoever is not out"),
                ("them", "Whoever that is true of"),
                ("the others", "All but whoever that is true of"),
                *BEST,
            ],
            default="nobody",
        ),
        Chosen(
            "ties",
            "A tie goes to",
            [ChoiceField("by", "Tie-break", [("", "Choose…"), *BEST])],
            [Adder("Add a tie-break")],
            "tie-break",
            follows="by",
            when="winner=most @counters|fewest @counters|them|the others|last standing",
            blank="All who are level.",
        ),
        Field("says", "What the screen says", rare=True),
    ],
    adders=[Adder("Add an ending", {"when": "n0", "winner": ""})],
    noun="ending",
    hint="The first that comes true ends the game.",
)

TITLE = Field("title", "The game’s title")
SECTIONS = (
    FormSection("Counters", "hash", [COUNTERS], ["title", "counters"]),
    FormSection("Score pad", "columns-3", [Within("pad", fields=[PadFields("kind")])], ["pad"]),
    FormSection("Statuses and switches", "skull", [STATUSES], ["statuses"]),
    FormSection("How it ends", "trophy", [ENDINGS], ["title", "endings", "end"]),
    FormSection(
        "Players and teams",
        "users",
        [
            Number("min_players", "Fewest players", blank="1", width="half"),
            Number("max_players", "Most players", blank="8", width="half"),
            Words("teams", "Teams", blank="No teams", hint="Such as: Red, Blue"),
        ],
        ["teams"],
    ),
    FormSection(
        "Turns and rounds",
        "hourglass",
        [
            Turns("turn_order"),
            Check("rounds", "Count the rounds", when="turn_order=|seats"),
            Within(
                "at",
                fields=[
                    _moment("turn_start", "As a turn starts", IN_TURN),
                    _moment("turn_end", "As a turn ends", IN_TURN),
                    _moment("round_end", "As a round ends", [GROUPS[0], *GROUPS[-2:]]),
                ],
            ),
        ],
        ["at", "turn_order"],
    ),
    FormSection("Buttons", "zap", [BUTTONS], ["buttons"]),
    FormSection("Characters", "swords", [CHARACTERS], ["characters"]),
    FormSection("Monsters and allies", "ghost", [FIGURES], ["figures"]),
    FormSection("Tiles and checklists", "grid-2x2", [CHECKLISTS], ["checklists"]),
    FormSection("The map", "map-pin", [MapFields("map")], ["map"]),
    FormSection(
        "Items",
        "backpack",
        [
            Check("items", "Players hold things, to give or discard"),
            Words("usual_items", "The usual ones", hint="Such as: Rope, Key", when="items=yes"),
        ],
        [],
    ),
    FormSection(
        "Description and picture",
        "scroll-text",
        [Paragraph("about", "A line about the game"), replace(ICON, rare=False)],
        [],
    ),
)
FIELDS = [TITLE, *(field for section in SECTIONS for field in section.fields)]
