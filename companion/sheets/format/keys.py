"""The keys that a sheet may have, and the values that each takes."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from companion.engine import Model, Name, Note, limits
from companion.sheets import names

ICONS = (
    "heart", "heart-plus", "coins", "gem", "star", "trophy", "flag", "flame", "brain", "droplet",
    "utensils", "zap", "shield", "swords", "skull", "ghost", "bug", "bomb", "key-round", "lock",
    "backpack", "layers", "dices", "hourglass", "sun", "eye", "footprints", "map-pin", "pickaxe",
    "sparkles", "scroll-text", "hash", "hand", "mountain", "rocket", "circle-alert",
)  # fmt: skip
MOST_OF_EACH = 30
MOST_PLAYERS = 12
MOST_FIELDS = 6
MOST_LABELS = 100
SIZES = ("big", "small", "hidden")
T = TypeVar("T")


def _whole(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[+−-]?[0-9]{1,20}\s*", value):
        value = int(value.replace("−", "-"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise ValueError(f"must be a whole number, such as 6, not {str(value)[:30]!r}")
    if abs(value) > limits.NUMBER:
        raise ValueError(f"may be {limits.NUMBER:,} at most")
    return value


def _bound(value: object) -> int | str:
    """A number, or else a name."""
    if isinstance(value, str) and not re.fullmatch(r"[\s+−.,0-9-]*", value):
        return names.key(value)
    return _whole(value)


def _amount(value: object) -> int | str:
    """A number, or else a formula."""
    if isinstance(value, str) and not re.fullmatch(r"[\s+−-]*[\s.,0-9]*", value):
        return value
    return _whole(value)


def _one_of(what: str, *choices: str) -> BeforeValidator:
    def read(value: object) -> str:
        if (found := names.key(str(value))) not in choices:
            raise ValueError(names.no_such(what, str(value), choices))
        return found

    return BeforeValidator(read)


def _floor(value: object) -> int | str:
    if isinstance(found := _bound(value), str) and found != "none":
        raise ValueError(f'must be a whole number or "none", not {found[:30]!r}')
    return found


def _icon(value: str) -> str:
    if (icon := names.key(value).replace("_", "-")) not in ICONS:
        raise ValueError(names.no_such("icon", value, ICONS))
    return icon


def _keyed(value: object) -> object:
    if not isinstance(value, dict):
        raise ValueError("must hold keys and values, under a [heading] or in { braces }")
    keyed: dict[str, object] = {}
    for written, inner in value.items():
        if (key := names.key(written)) in keyed:
            raise ValueError(
                f"The name “{written[:40]}” is given twice. Letter case does not count."
            )
        keyed[key] = inner
    return keyed


def _labelled(value: object) -> object:
    """Named parts, such as counters. One with no label is labelled by its name as written."""
    _keyed(value)
    assert isinstance(value, dict)
    if len(value) > MOST_OF_EACH:
        raise ValueError(f"may have {MOST_OF_EACH} at most")
    parts = {}
    for written, part in value.items():
        if not 0 < len(key := names.key(written)) <= limits.NAME_LENGTH:
            raise ValueError(f"A name has 1 to {limits.NAME_LENGTH} characters: “{written[:70]}”.")
        if isinstance(part, dict) and "label" not in map(names.key, part):
            part = {"label": names.label(written), **part}
        parts[key] = part
    return parts


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _texts(value: object) -> object:
    listed = value if isinstance(value, list) else [value]
    return [str(each) if type(each) is int else each for each in listed]


def _distinct(listed: list[str]) -> list[str]:
    keys = [*map(names.key, listed)]
    for index, key in enumerate(keys):
        if key in keys[:index]:
            raise ValueError(f"It lists “{listed[index]}” twice.")
    return listed


def _first_location(value: object) -> object:
    return ("Entrance" if value else None) if isinstance(value, bool) else value


def _entries(value: object) -> object:
    if isinstance(value, list) or (isinstance(value, str) and isinstance(_amount(value), str)):
        return _texts(value)
    if not 0 < (count := _whole(value)) <= limits.LOCATIONS:
        raise ValueError(f"must be a list of names, or a number from 1 to {limits.LOCATIONS}")
    return [str(number) for number in range(1, count + 1)]


Whole = Annotated[int, BeforeValidator(_whole)]
Positive = Annotated[int, Field(ge=1), BeforeValidator(_whole)]
Players = Annotated[int, Field(ge=1, le=MOST_PLAYERS), BeforeValidator(_whole)]
Reference = Annotated[str, AfterValidator(names.key)]
Icon = Annotated[str, AfterValidator(_icon)]
Many = Annotated[list[T], Field(max_length=MOST_OF_EACH), BeforeValidator(_listed)]
Named = Annotated[dict[str, T], BeforeValidator(_labelled)]
ByCounter = Annotated[dict[str, T], BeforeValidator(_keyed)]
Amount = Annotated[int | str, BeforeValidator(_amount)]
Labels = Annotated[list[Name], Field(max_length=MOST_LABELS), BeforeValidator(_texts)]
Distinct = Annotated[
    list[Name], Field(max_length=MOST_PLAYERS), BeforeValidator(_texts), AfterValidator(_distinct)
]


class Section(Model):
    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: object) -> object:
        keyed = _keyed(data)
        assert isinstance(keyed, dict)
        for key in keyed:
            if key not in cls.known_keys():
                said = names.no_such("key", key, cls.known_keys())
                if key in SheetFile.model_fields:
                    said = f"The key “{key}” belongs at the top, above the first [heading]."
                raise ValueError(said)
        return keyed


class CounterSection(Section):
    label: Name
    icon: Icon | None = None
    formula: Amount | None = None
    start: Amount = 0
    min: Annotated[int | Literal["none"], BeforeValidator(_floor)] = 0
    max: Annotated[int | str, BeforeValidator(_bound)] = "none"
    steps: Annotated[list[Positive], Field(max_length=3), BeforeValidator(_listed)] = Field(
        default=[]
    )
    shared: bool = False
    for_: Annotated[str, _one_of("owner", "player", "team", "opponent", "table")] = Field(
        default="player", alias="for"
    )
    labels: Labels = Field(default=[])
    size: Annotated[Literal["big", "small", "hidden"] | None, _one_of("size", *SIZES)] = None


class EffectSection(Section):
    on: Reference | None = None
    only: str | None = None
    change: ByCounter[Amount] = Field(default={})
    set: ByCounter[Amount] = Field(default={})
    mark: Many[Reference] = Field(default=[])
    unmark: Many[Reference] = Field(default=[])


class ButtonSection(EffectSection):
    label: Name
    icon: Icon | None = None
    spend: Many[Reference] = Field(default=[])
    amount: bool = False
    then: Many[EffectSection] = Field(default=[])
    when: str | None = None
    any_time: bool = False
    ends_turn: bool = False


class AtSection(Section):
    turn_start: Many[EffectSection] = Field(default=[])
    turn_end: Many[EffectSection] = Field(default=[])
    round_end: Many[EffectSection] = Field(default=[])


class StatusSection(Section):
    label: Name
    icon: Icon | None = None
    when: str | None = None
    blocks: bool = False
    only_one: bool = False
    lasts: Positive | None = None
    on_when: str | None = None
    off_when: str | None = None


class ChecklistSection(Section):
    label: Name
    entries: Annotated[list[Name], Field(min_length=1), BeforeValidator(_entries)]
    states: Distinct = Field(default=[])
    columns: Annotated[int, Field(ge=1, le=MOST_OF_EACH), BeforeValidator(_whole)] | None = None


class PadSection(Section):
    rows: Annotated[Many[Reference], AfterValidator(_distinct)] = Field(default=[])
    each_round: Distinct = Field(default=[])
    adds: ByCounter[Amount] | None = None
    check: str | None = None


class CharacterSection(Section):
    label: Name
    icon: Icon | None = None
    start: ByCounter[Whole] = Field(default={})
    labels: ByCounter[Labels] = Field(default={})


class FigureSection(Section):
    label: Name
    icon: Icon | None = None
    start: ByCounter[Amount] = Field(default={})


class EndingSection(Section):
    when: str | None = None
    at: Annotated[str | None, _one_of("moment", "round_end")] = None
    winner: str = "nobody"
    ties: Many[str] = Field(default=[])
    says: Note | None = None


class EndSection(Section):
    when: str | None = None
    when_all: Reference | None = None
    when_any: Reference | None = None
    after_rounds: Positive | None = None
    winner: str = "nobody"


class SheetFile(Section):
    title: Name
    about: Note | None = None
    icon: Icon | None = None
    min_players: Players = 1
    max_players: Players = 8
    turns: bool = False
    rounds: bool = False
    turn_order: str | None = None
    teams: Distinct = Field(default=[])
    map: Annotated[Name | None, BeforeValidator(_first_location)] = None
    items: bool = False
    usual_items: Many[Name] = Field(default=[])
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
