"""The common case of a sheet as form fields. What the form does not show, it keeps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

from companion.engine import Malformed, fold
from companion.games.sheet import names, reading, toml
from companion.games.sheet.conditions import IN_WORDS, Comparison
from companion.games.sheet.format import MOST_OF_EACH
from companion.games.sheet.reading import Sheet

SPARE_COUNTERS, SPARE_STATUSES = 8, 4
KEY = re.compile(
    r"“?(?:(?:counters|statuses)\.([^.:”]+)\.?)?(title|label|start|max|when)?”?(?=[: ])"
)
FIELDS = {
    "title": "The title",
    "label": "Name",
    "start": "Starts at",
    "max": "At most",
    "when": "When",
}
Section = dict[str, Any]
"""Part of a sheet on its way back to TOML, where `reading` judges it."""


@dataclass(frozen=True)
class Row:
    id: str = ""
    """Its name in the text, if it is there already."""
    name: str = ""

    @classmethod
    def posted(cls, form: Mapping[str, str], prefix: str) -> list[Self]:
        count = sum(f"{prefix}{n}_name" in form for n in range(MOST_OF_EACH))
        return [
            cls(**{f.name: form.get(f"{prefix}{n}_{f.name}", "").strip() for f in fields(cls)})
            for n in range(count)
        ]


@dataclass(frozen=True)
class CounterRow(Row):
    start: str = ""
    cap: str = ""


@dataclass(frozen=True)
class StatusRow(Row):
    counter: str = "0"
    """The number of a counter's row."""
    sign: str = "<="
    value: str = "0"
    when: str = ""
    """The whole condition, where those three cannot say it."""
    blocks: str = "yes"


@dataclass(frozen=True)
class ShortForm:
    signs: ClassVar = IN_WORDS

    title: str
    turns: str
    counters: list[CounterRow]
    statuses: list[StatusRow]
    when_all: str
    when_any: str
    """Like `when_all`, the number of a status's row."""
    winner: str

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        file = sheet.file
        counter_at = {name: str(n) for n, name in enumerate(file.counters)}
        status_at = {name: str(n) for n, name in enumerate(file.statuses)}
        labels = {"none": "", **{name: each.label for name, each in file.counters.items()}}
        counters = [
            CounterRow(name, each.label, str(each.start), labels.get(str(each.max), str(each.max)))
            for name, each in file.counters.items()
        ]
        statuses = []
        for name, each in file.statuses.items():
            row = StatusRow(name, each.label, when=each.when, blocks="yes" if each.blocks else "")
            match sheet.conditions[each.when]:
                case Comparison(str(left), sign, int(right)) if left in counter_at:
                    row = replace(
                        row, when="", counter=counter_at[left], sign=sign, value=str(right)
                    )
            statuses.append(row)
        return cls(
            file.title,
            "yes" if file.turns else "",
            [*counters, *[CounterRow()] * SPARE_COUNTERS][:MOST_OF_EACH],
            [*statuses, *[StatusRow()] * SPARE_STATUSES][:MOST_OF_EACH],
            status_at.get(sheet.end.when_all or "", ""),
            status_at.get(sheet.end.when_any or "", ""),
            f"{sheet.winner} {counter_at[sheet.score]}" if sheet.score else sheet.winner,
        )

    @classmethod
    def posted(cls, form: Mapping[str, str]) -> Self:
        return cls(
            form.get("title", "").strip(),
            form.get("turns", ""),
            CounterRow.posted(form, "counter"),
            StatusRow.posted(form, "status"),
            form.get("when_all", ""),
            form.get("when_any", ""),
            form.get("winner", "nobody"),
        )

    def applied_to(self, text: str) -> str:
        """The text with this form's changes. With none, its comments and layout stay too."""
        sheet = reading.read(text)
        changed = self._written(sheet)
        return text if changed == ShortForm.of(sheet)._written(sheet) else changed

    def _written(self, sheet: Sheet) -> str:
        data: Section = sheet.file.model_dump(exclude_defaults=True)
        old_counters, old_statuses = data.pop("counters"), data.pop("statuses", {})
        end = data.pop("end", {})
        unseen = [data.get("buttons"), end.get("when"), [row.when for row in self.statuses]]
        counter_ids = _ids("counter", self.counters, old_counters, str(unseen))
        status_ids = _ids("status", self.statuses, old_statuses, "")
        by_name = {fold(row.name): counter_ids.get(str(n)) for n, row in enumerate(self.counters)}

        counters, statuses = {}, {}
        for n, name in counter_ids.items():
            row = self.counters[int(n)]
            cap = _number(by_name.get(fold(row.cap)) or row.cap)
            shown = {"label": row.name, "start": _number(row.start or "0"), "max": cap}
            counters[name] = old_counters.get(row.id, {}) | shown
        for n, name in status_ids.items():
            status = self.statuses[int(n)]
            when = status.when or (
                f"{_picked(counter_ids, status.counter, status.name)} {status.sign} {status.value}"
            )
            shown = {"label": status.name, "when": when, "blocks": bool(status.blocks)}
            statuses[name] = old_statuses.get(status.id, {}) | shown
        rule, _, score = self.winner.partition(" ")
        end |= {
            "when_all": status_ids.get(self.when_all),
            "when_any": status_ids.get(self.when_any),
        }
        end["winner"] = self.winner
        if rule in reading.BY_COUNTER:
            end["winner"] = f"{rule} {_picked(counter_ids, score, 'The winner')}"
        data |= {"title": self.title, "turns": bool(self.turns), "statuses": statuses, "end": end}
        return toml.dumps(_lean({"counters": counters, **data}))


def in_its_words(fault: str) -> str:
    """A fault in the text that the form wrote, with the form's label in place of the key."""
    key = KEY.match(fault)
    if key is None or not any(key.groups()):
        return fault
    where = [names.label(key[1] or ""), f"“{FIELDS[key[2]]}”" if key[2] else ""]
    return ", ".join(filter(None, where)) + fault[key.end() :]


def _ids(what: str, rows: Sequence[Row], old: Section, unseen: str) -> dict[str, str]:
    """By row number. A renamed row keeps its id if a part that the form does not show uses it."""
    ids: dict[str, str] = {}
    for n, row in enumerate(rows):
        if not row.name:
            if row.id or (isinstance(row, CounterRow) and (row.start or row.cap)):
                raise Malformed(f"A {what} has no name. Give it one, or remove it.")
            continue
        keep = row.id in old and (old[row.id]["label"] == row.name or row.id in names.key(unseen))
        made = re.sub(r"[\s()<>=!≤≥≠]+", "_", names.key(row.name)).strip("_")
        if (name := row.id if keep else made) in ids.values():
            raise Malformed(f"There is already a {what} called {row.name}.")
        ids[str(n)] = name
    return ids


def _picked(ids: dict[str, str], row: str, by: str) -> str:
    if row not in ids:
        raise Malformed(f"{by} depends on a counter that was removed. Pick another.")
    return ids[row]


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch("[+-]?[0-9]{1,20}", text) else text


def _lean(section: Section, name: str = "") -> Section:
    """Without what goes without saying."""
    return {
        key: _lean(value, key) if isinstance(value, dict) else value
        for key, value in section.items()
        if key == "title" or not (value is None or value is False or value in ("", {}))
        if (key, value) != ("label", names.label(name))
    }
