"""A sheet's rules, put into sentences."""

from collections.abc import Iterable, Iterator

from companion.engine import Counter, Rule
from companion.engine.wording import listed, number
from companion.sheets.format.keys import StatusSection
from companion.sheets.format.sheet import Button, EndingRule, Ranking, Sheet, SheetEffect
from companion.sheets.formulas import in_words
from companion.sheets.formulas.tree import Formula

WHOM = {"me": "", "chosen": "the one chosen"}
MOMENTS = {
    "turn_start": "As a turn starts",
    "turn_end": "As a turn ends",
    "round_end": "As a round ends",
}
WINNERS = {"them": "whoever that holds for", "the others": "the others"}
MAP_RULES = (
    Rule(
        "revealing",
        "The map",
        "Rooms are added beside one that is explored: the first, or any that has been entered.",
    ),
    Rule("moving", "Moving", "A move follows a passage. It uses no action, and waits for no turn."),
    Rule("points", "Points of Interest", "Someone who stands in its room resolves one, for good."),
)


def _amount(formula: Formula) -> str:
    return in_words.amount(formula.root)


def _when(formula: Formula) -> str:
    return in_words.condition(formula.root)


def _counter(sheet: Sheet, counter: Counter) -> str:
    whose = []
    if counter.shared:
        whose.append("belongs to the whole table")
    if counter.team:
        whose.append("belongs to a team")
    if counter.opponent:
        whose.append("is kept for each opponent")
    if counter.computed:
        formula = next(d.formula for d in sheet.derived if d.name == counter.id and not d.is_status)
        return f"{counter.label} {listed([*whose, f'is {_amount(formula)}'])}."
    cap = sheet.counters[counter.max].label if isinstance(counter.max, str) else counter.max
    start = sheet.starts[counter.id]
    if counter.labels and start.constant is not None:
        facts = [f"runs {', '.join(counter.labels)}", f"starts at {counter.labels[start.constant]}"]
    else:
        facts = [f"starts at {_amount(start)}"]
        facts += [] if counter.min is None else [f"is never below {number(counter.min)}"]
    facts += [] if cap is None else [f"is never above {cap}"]
    return f"{counter.label} {listed([*whose, *facts])}."


def _change(formula: Formula, label: str) -> str:
    if formula.constant is not None:
        return f"{number(formula.constant, signed=True)} {label}"
    if formula.root.op == "minus":
        return f"{label} loses {in_words.amount(formula.root.parts[0])}"
    return f"{label} changes by {_amount(formula)}"


def _does(sheet: Sheet, does: SheetEffect) -> str:
    counters, statuses = sheet.counters, sheet.file.statuses
    said = [
        *(f"{counters[n].label} becomes {_amount(each)}" for n, each in does.set.items()),
        *(_change(each, counters[n].label) for n, each in does.change.items()),
        *(f"{statuses[name].label} comes off" for name in does.unmark),
        *(f"{statuses[name].label} goes on" for name in does.mark),
    ]
    whom = WHOM.get(does.on, in_words.group(does.on))
    only = f" if {_when(does.only)}" if does.only else ""
    return "; ".join(said) + (f" for {whom}" if whom else "") + only


def _button(sheet: Sheet, button: Button) -> str:
    spent = ", else ".join(sheet.counters[name].label for name in button.part.spend)
    said = [f"−1 {spent}"] if spent else []
    said += (_does(sheet, each) for each in button.effects)
    if button.part.ends_turn:
        said.append("ends the turn")
    return "; ".join(said)


def caption(sheet: Sheet, button: Button) -> str:
    """A few words under a button: all that it does if that is simple, else what it touches."""
    touched = [
        (sheet.counters[name], formula if name in each.change else None)
        for each in button.effects
        for name, formula in (each.set | each.change).items()
    ]
    shown = [(counter.label, by) for counter, by in touched if counter.size != "hidden"]
    if len(shown) == len(touched) and all(
        each.on == "me" and not each.only and all(f.constant is not None for f in each.formulas)
        for each in button.effects
    ):
        return _button(sheet, button)
    return ", ".join(dict.fromkeys(_way(by) + label for label, by in shown))


def _way(by: Formula | None) -> str:
    """As much as can be told of a change beforehand."""
    if by and by.constant is not None:
        return f"{number(by.constant, signed=True)} "
    return {"minus": "−", "name": "+"}.get(by.root.op, "") if by else ""


def _status(sheet: Sheet, name: str, part: StatusSection) -> str:
    if name in sheet.whens:
        out = ", and out of play," if part.blocks else ""
        return f"A player is {part.label}{out} when {_when(sheet.whens[name])}."
    facts = ["is put on and taken off"]
    if part.only_one:
        facts.append("has one holder at most")
    if part.lasts:
        span = "turn" if sheet.turns else "round"
        facts.append(f"lasts 1 {span}" if part.lasts == 1 else f"lasts {part.lasts} {span}s")
    if part.blocks:
        facts.append("stops its holder from playing")
    on, off = sheet.switching.get(name, (None, None))
    ways = [
        f" It goes {way} when {_when(each)}." for way, each in (("on", on), ("off", off)) if each
    ]
    return f"{part.label} {listed(facts)}.{''.join(ways)}"


def _winner(sheet: Sheet, winner: str | Ranking) -> str:
    if isinstance(winner, Ranking):
        return f"{winner.way} {sheet.counters[winner.counter].label}"
    return WINNERS.get(winner, winner)


def when_it_ends(ending: EndingRule) -> str:
    if ending.when is None:
        return "the table says so"
    if ending.is_short and ending.last_round:
        return f"round {ending.last_round} is over"
    return _when(ending.when)


def _ending(sheet: Sheet, ending: EndingRule) -> str:
    winners = ", then ".join(_winner(sheet, each) for each in (ending.winner, *ending.ties))
    moment = "With a round, it" if ending.at_round_end else "It"
    return f"{moment} ends when {when_it_ends(ending)}. Who wins: {winners}."


def _pad(sheet: Sheet) -> Iterator[str]:
    if (pad := sheet.pad) and pad.rows:
        yield f"Its rows are {listed([sheet.counters[name].label for name in pad.rows])}."
    elif pad:
        yield f"Each round has {listed([*pad.fields.values()])}, and closes when its row is full."
        for name, formula in pad.adds.items():
            yield f"{sheet.counters[name].label} then gains {_amount(formula)}."
        if pad.check:
            yield f"A round adds up if {_when(pad.check)}."


def _turns(sheet: Sheet) -> Iterator[str]:
    if sheet.turn_order:
        yield f"Each round is begun by hand, and turns go by {_winner(sheet, sheet.turn_order)}."
    for moment, listed_ in sheet.at.items():
        yield from (f"{MOMENTS[moment]}: {_does(sheet, each)}." for each in listed_)


def _cast(sheet: Sheet) -> Iterator[str]:
    def starting(label: str, start: Iterable[tuple[str, str]]) -> str:
        said = listed([f"{sheet.counters[name].label} {value}" for name, value in start])
        return f"{label} starts with {said}." if said else f"There is also {label}."

    if sheet.file.teams:
        yield f"Seats are dealt out in turn to {listed(sheet.file.teams)}."
    for part in sheet.file.characters.values():
        shown = {n: part.labels.get(n) or sheet.counters[n].labels for n in part.start}
        start = ((n, shown[n][at] if shown[n] else number(at)) for n, at in part.start.items())
        yield starting(part.label, start)
    for kind, formulas in sheet.figure_starts.items():
        start = ((name, _amount(each)) for name, each in formulas.items())
        yield starting(sheet.file.figures[kind].label, start)


def rules(sheet: Sheet) -> Iterator[Rule]:
    buttons = [
        f"{each.part.label}: {_button(sheet, each)}"
        + (f", only when {_when(each.when)}." if each.when else ".")
        for each in sheet.buttons.values()
    ]
    ends = [_ending(sheet, each) for each in sheet.endings]
    for rule, title, sentences in (
        ("sheet", "Counters", [_counter(sheet, each) for each in sheet.counters.values()]),
        ("pad", "The pad", [*_pad(sheet)]),
        ("buttons", "Buttons", buttons),
        ("statuses", "Statuses", [_status(sheet, *each) for each in sheet.file.statuses.items()]),
        ("rounds", "Turns and rounds", [*_turns(sheet)]),
        ("cast", "Who plays", [*_cast(sheet)]),
        ("end", "The end", ends),
    ):
        if sentences:
            yield Rule(rule, title, "\n".join(sentences))
    yield from MAP_RULES if sheet.file.map else ()
