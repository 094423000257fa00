"""A sheet's counters: their bounds, their starts, and the order in which they are worked out."""

from collections.abc import Callable, Collection

from companion.engine import Counter
from companion.sheets.format.keys import CounterSection, SheetFile
from companion.sheets.format.reading.faults import fault, in_order, refer
from companion.sheets.format.reading.language import Language
from companion.sheets.format.sheet import Derived
from companion.sheets.formulas.tree import OVER_GROUPS, Formula, Node

# An icon for a counter that names none, by a word in its name.
LIKELY_ICONS = {
    "max": "heart-plus", "health": "heart", "life": "heart", "lives": "heart", "hp": "heart",
    "hit": "heart", "victory": "trophy",
    "gold": "coins", "coins": "coins", "money": "coins", "points": "star", "score": "star",
    "torch": "flame", "fuel": "flame", "sanity": "brain", "food": "utensils", "mana": "sparkles",
    "energy": "zap", "cards": "layers", "armour": "shield", "armor": "shield",
}  # fmt: skip
CIRCLE = "These depend on each other: {}. Use a number in one of them."
OF_COUNTERS = ("counter", "opponent", "table")


def read(file: SheetFile) -> dict[str, Counter]:
    counters = {name: _counter(file, name, part) for name, part in file.counters.items()}
    for counter in counters.values():
        _check_cap(counters, counter)
        if (stem := counters.get(counter.id.rpartition(":")[0])) and stem.opponent:
            said = f"That name would be mistaken for one of “{stem.id}”. Pick another."
            raise fault(f"counters.{counter.id}", said)
    caps = {f"counters.{n}.max": [f"counters.{each.max}.max"] for n, each in counters.items()}
    by_key = {f"counters.{name}.max": name for name in counters}
    in_order(caps, "These caps depend on each other: {}. Use a number.", by_key)
    for name, part in file.counters.items():
        cap = counters[name].max
        if isinstance(cap, str):
            above = file.counters[cap]
            cap = above.start if above.formula is None else None
        if isinstance(part.start, int) and part.formula is None:
            limited = counters[name]._replace(max=cap if isinstance(cap, int) else None)
            _check_start(f"counters.{name}.start", limited, part.start)
    return counters


def _counter(file: SheetFile, name: str, part: CounterSection) -> Counter:
    key, computed = f"counters.{name}", part.formula is not None
    if name in ("and", "or", "none") or name.isdigit():
        raise fault(key, "That name would be mistaken for part of a formula. Pick another.")
    if part.shared and "for_" in part.model_fields_set and part.for_ != "table":
        raise fault(f"{key}.for", "It cannot go with shared = true. Remove one of them.")
    if part.for_ == "team" and not file.teams:
        raise fault(f"{key}.for", 'It needs teams, such as teams = ["Red", "Blue"].')
    for field in ("start", "min", "max", "steps") if computed else ():
        if field in part.model_fields_set and getattr(part, field) != "none":
            raise fault(f"{key}.{field}", "It cannot go with a formula. Remove one of them.")
    floor = None if computed or part.min == "none" else part.min
    if part.labels and not computed and (floor is None or floor < 0):
        raise fault(f"{key}.min", "A counter with labels runs from 0. Remove one of them.")
    return Counter(
        name,
        part.label,
        part.icon or next(filter(None, map(LIKELY_ICONS.get, name.split("_"))), "hash"),
        start=part.start if isinstance(part.start, int) else 0,
        min=floor,
        max=None if part.max == "none" else part.max,
        steps=tuple(sorted(set(part.steps) - {1})),
        shared=part.shared or part.for_ == "table",
        team=part.for_ == "team",
        opponent=part.for_ == "opponent",
        computed=computed,
        labels=tuple(part.labels),
        size=part.size or "usual",
    )


def _check_cap(counters: dict[str, Counter], counter: Counter) -> None:
    key = f"counters.{counter.id}.max"
    if not isinstance(counter.max, str):
        return
    refer(key, "counter", counter.max, counters)
    cap = counters[counter.max]
    if cap.opponent:
        raise fault(key, f"There is a {cap.id} for each opponent. Use another counter.")
    if counter.shared and not cap.shared:
        raise fault(key, f"Each player has their own {cap.id}. Use a shared counter.")
    if counter.team and not (cap.team or cap.shared):
        raise fault(key, f"Each player has their own {cap.id}. Use a team’s or a shared counter.")


def _check_start(key: str, counter: Counter, start: int) -> None:
    caps = [counter.max] if isinstance(counter.max, int) else []
    for cap in [*caps, len(counter.labels) - 1] if counter.labels else caps:
        if start > cap:
            raise fault(key, f"{start} is above its cap of {cap}. Lower it, or raise the cap.")
    if counter.min is not None and start < counter.min:
        said = f'{start} is below its min of {counter.min}. Raise it, or set min = "none".'
        raise fault(key, said)


def changeable(language: Language, key: str, name: str) -> Counter:
    refer(key, "counter", name, language.counters)
    if language.counters[name].computed:
        raise fault(key, f"“{name}” has a formula, so nothing can change it. Use another counter.")
    return language.counters[name]


def _counters_in(formula: Formula) -> list[str]:
    return [name.id for name in formula.names if name.kind in OF_COUNTERS]


def _own_counters(node: Node) -> list[str]:
    """Those of the subject, and not of a group's members."""
    if node.op in OVER_GROUPS:
        return [each.value.id for each in node.walk() if each.op == "me"]
    if node.op in ("name", "me"):
        return [node.value.id]
    return [name for part in node.parts for name in _own_counters(part)]


def derived(
    language: Language, whens: dict[str, Formula], outs: Collection[str]
) -> tuple[list[Derived], dict[str, int]]:
    """What follows from the rest, in order; and each counter's depth."""
    counters = language.counters
    keys = {n: f"counters.{n}.{'formula' if c.computed else 'max'}" for n, c in counters.items()}
    formulas = {f"statuses.{name}.when": (name, when) for name, when in whens.items()}
    for name, part in language.file.counters.items():
        if part.formula is not None:
            known = language.of_table if counters[name].shared else None
            formulas[keys[name]] = name, language.formula(keys[name], part.formula, known)
    needs = {keys[n]: [keys[c.max]] if isinstance(c.max, str) else [] for n, c in counters.items()}
    for key, (_, formula) in formulas.items():
        statuses = [name.id for name in formula.names if name.kind == "status"]
        statuses += sorted(outs) if "next" in formula.groups else []
        needs[key] = [keys[each] for each in _counters_in(formula)]
        needs[key] += [f"statuses.{each}.when" for each in statuses]
    found, depth = [], dict[str, int]()
    by_key = {key: name for name, key in keys.items()} | {k: v[0] for k, v in formulas.items()}
    for key in in_order(needs, CIRCLE, by_key):
        depth[key] = max((depth.get(each, 0) + 1 for each in needs[key]), default=0)
        if key in formulas:
            name, formula = formulas[key]
            own = frozenset(each for each in _counters_in(formula) if not counters[each].shared)
            found.append(Derived(name, formula, key.startswith("statuses"), own))
    return found, {name: depth[key] for name, key in keys.items()}


def starts(language: Language) -> dict[str, Formula]:
    """A computed counter has one only if a start names it."""
    known, parts = language.of_starts, language.file.counters
    found: dict[str, Formula] = {}
    wanted = [name for name, part in parts.items() if part.formula is None]
    for name in wanted:
        formula = parts[name].formula
        key = f"counters.{name}.{'start' if formula is None else 'formula'}"
        found[name] = language.formula(
            key, parts[name].start if formula is None else formula, known
        )
        wanted += [each for each in dict.fromkeys(_counters_in(found[name])) if each not in wanted]
    return _ordered(found, {name: f"counters.{name}.start" for name in found}, _counters_in)


def _ordered(
    formulas: dict[str, Formula], keys: dict[str, str], named: Callable[[Formula], list[str]]
) -> dict[str, Formula]:
    needs = {
        keys[name]: [keys[each] for each in named(formula) if each in keys]
        for name, formula in formulas.items()
    }
    by_key = {key: name for name, key in keys.items()}
    return {by_key[key]: formulas[by_key[key]] for key in in_order(needs, CIRCLE, by_key)}


def figure_starts(language: Language) -> dict[str, dict[str, Formula]]:
    kinds = {}
    for kind, part in language.file.figures.items():
        found = {}
        for name, start in part.start.items():
            key = f"figures.{kind}.start.{name}"
            counter = _players_own(language, key, name)
            found[name] = language.formula(key, start)
            if isinstance(start, int):
                _check_start(key, counter, start)
        keys = {name: f"figures.{kind}.start.{name}" for name in found}
        kinds[kind] = _ordered(found, keys, lambda formula: _own_counters(formula.root))
    return kinds


def _players_own(language: Language, key: str, name: str) -> Counter:
    refer(key, "counter", name, language.counters)
    counter = language.counters[name]
    if counter.shared or counter.team or counter.opponent:
        raise fault(key, f"“{name}” is not simply a player’s. Use a counter that has no “for”.")
    return counter


def check_characters(language: Language) -> None:
    for character, part in language.file.characters.items():
        key = f"characters.{character}"
        for name in part.labels:
            counter = _players_own(language, f"{key}.labels.{name}", name)
            if not counter.computed and counter.min != 0:
                raise fault(f"{key}.labels.{name}", f"Labels need “{name}” to have min = 0.")
        for name, start in part.start.items():
            counter = changeable(language, f"{key}.start.{name}", name)
            if counter.opponent:
                raise fault(f"{key}.start.{name}", "An opponent counter starts alike for all.")
            labels = tuple(part.labels.get(name, counter.labels))
            _check_start(f"{key}.start.{name}", counter._replace(labels=labels), start)
