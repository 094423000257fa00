"""Each key with its example and its meaning, for the editor's reference and for the manual."""

from typing import NamedTuple

from pydantic_core import to_json

from companion.sheets.format import keys


class KeyHelp(NamedTuple):
    name: str
    example: str
    """A whole line of TOML."""
    default: str
    """As TOML. Empty if leaving the key out simply does without it."""
    meaning: str


class Topic(NamedTuple):
    title: str
    heading: str
    """As it is written in a sheet."""
    section: type[keys.Section]

    @property
    def keys(self) -> list[KeyHelp]:
        """Those of its own. The top of a sheet also has the headings, which are topics."""
        inherited = getattr(self.section.__base__, "model_fields", {})
        found = []
        for field_name, field in self.section.model_fields.items():
            if field.examples and field.description and field_name not in inherited:
                name, value = field.alias or field_name, field.examples[0]
                example = value if value.startswith("[[") else f"{name} = {value}"
                has_default = type(field.default) in (int, str)
                default = to_json(field.default).decode() if has_default else ""
                found.append(KeyHelp(name, example, default, field.description))
        return found


TOPICS = (
    Topic("The game", "", keys.SheetFile),
    Topic("Counters", "[counters.NAME]", keys.CounterSection),
    Topic("Statuses", "[statuses.NAME]", keys.StatusSection),
    Topic("Effects", "", keys.EffectSection),
    Topic("Buttons", "[buttons.NAME]", keys.ButtonSection),
    Topic("Moments", "", keys.AtSection),
    Topic("The pad", "[pad]", keys.PadSection),
    Topic("Characters", "[characters.NAME]", keys.CharacterSection),
    Topic("Figures", "[figures.NAME]", keys.FigureSection),
    Topic("Checklists", "[checklists.NAME]", keys.ChecklistSection),
    Topic("Endings", "[[endings]]", keys.EndingSection),
    Topic("The short ending", "[end]", keys.EndSection),
)
