"""The keys that a sheet may have, and the values that each takes."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from companion.engine import Model, Name, Note, limits
from companion.games.sheet import names

ICONS = (
    "heart", "heart-plus", "coins", "gem", "star", "trophy", "flag", "flame", "brain", "droplet",
    "utensils", "zap", "shield", "swords", "skull", "ghost", "bug", "bomb", "key-round", "lock",
    "backpack", "layers", "dices", "hourglass", "sun", "eye", "footprints", "map-pin", "pickaxe",
    "sparkles", "scroll-text", "hash",
)  # fmt: skip
MOST_OF_EACH = 30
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


def _entries(value: object) -> object:
    if isinstance(value, list):
        return [str(each) if type(each) is int else each for each in value]
    if not 0 < (count := _whole(value)) <= limits.LOCATIONS:
        raise ValueError(f"must be a list of names, or a number from 1 to {limits.LOCATIONS}")
    return [str(number) for number in range(1, count + 1)]


Whole = Annotated[int, BeforeValidator(_whole)]
Positive = Annotated[int, Field(ge=1), BeforeValidator(_whole)]
Players = Annotated[int, Field(ge=1, le=12), BeforeValidator(_whole)]
Reference = Annotated[str, AfterValidator(names.key)]
Icon = Annotated[str, AfterValidator(_icon)]
Many = Annotated[list[T], Field(max_length=MOST_OF_EACH), BeforeValidator(_listed)]
Named = Annotated[dict[str, T], BeforeValidator(_labelled)]


class Part(Model):
    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: object) -> object:
        keyed = _keyed(data)
        assert isinstance(keyed, dict)
        for key in keyed:
            if key not in cls.model_fields:
                said = names.no_such("key", key, cls.model_fields)
                if key in SheetFile.model_fields:
                    said = f"The key “{key}” belongs at the top, above the first [heading]."
                raise ValueError(said)
        return keyed


class CounterPart(Part):
    label: Name
    icon: Icon | None = None
    start: Whole = 0
    min: Annotated[int | Literal["none"], BeforeValidator(_floor)] = 0
    max: Annotated[int | str, BeforeValidator(_bound)] = "none"
    steps: Annotated[list[Positive], Field(max_length=3), BeforeValidator(_listed)] = Field(
        default=[]
    )
    shared: bool = False


class ButtonPart(Part):
    label: Name
    icon: Icon | None = None
    spend: Many[Reference] = Field(default=[])
    change: Annotated[dict[str, Whole], BeforeValidator(_keyed)] = Field(default={})
    when: str | None = None
    any_time: bool = False
    ends_turn: bool = False


class StatusPart(Part):
    label: Name
    icon: Icon | None = None
    when: str
    blocks: bool = False


class ChecklistPart(Part):
    label: Name
    entries: Annotated[list[Name], Field(min_length=1), BeforeValidator(_entries)]


class EndPart(Part):
    when: str | None = None
    when_all: Reference | None = None
    when_any: Reference | None = None
    after_rounds: Positive | None = None
    winner: str = "nobody"


class SheetFile(Part):
    title: Name
    about: Note | None = None
    icon: Icon | None = None
    min_players: Players = 1
    max_players: Players = 8
    turns: bool = False
    rounds: bool = False
    items: bool = False
    usual_items: Many[Name] = Field(default=[])
    counters: Named[CounterPart] = Field(default={})
    buttons: Named[ButtonPart] = Field(default={})
    statuses: Named[StatusPart] = Field(default={})
    checklists: Named[ChecklistPart] = Field(default={})
    end: EndPart | None = None
