"""From a sheet's text to a sheet whose parts all agree with each other."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from companion.engine import Malformed, fold, limits
from companion.engine.values import parse
from companion.games.sheet import conditions, names, toml
from companion.games.sheet.conditions import Condition
from companion.games.sheet.format import CounterPart, EndPart, SheetFile

PLAIN_WINNERS = ("nobody", "everyone", "last standing")
BY_COUNTER = ("most", "fewest")


@dataclass(frozen=True, eq=False)
class Sheet:
    file: SheetFile
    end: EndPart
    conditions: dict[str, Condition]
    """Each `when`, by its text."""
    winner: str
    """One of `PLAIN_WINNERS`, or of `BY_COUNTER` with `score`."""
    score: str | None

    def in_words(self, when: str) -> str:
        labels = {"round": "the round"} | {k: v.label for k, v in self.file.counters.items()}
        labels |= {k: f"the count of {v.label}" for k, v in self.file.checklists.items()}
        return self.conditions[when].words(labels)


@lru_cache(maxsize=32)
def read(text: str) -> Sheet:
    """Raises `Malformed`, naming the line or the key."""
    file = parse(SheetFile, toml.loads(text))
    end = file.end or EndPart()
    if not file.counters:
        raise Malformed("A sheet needs a counter. Add a line such as [counters.points].")
    if file.min_players > file.max_players:
        raise _fault("min_players", f"It is above max_players, which is {file.max_players}.")
    if file.usual_items and not file.items:
        raise _fault("usual_items", "It needs items = true.")
    for name, counter in file.counters.items():
        _check_counter(file, name, counter)
    _check_buttons(file)
    _check_lists(file)
    _check_end(file, end)
    return Sheet(file, end, _conditions(file, end), *_winner(file, end))


def _fault(key: str, said: str) -> Malformed:
    return Malformed(f"{key}: {said}")


def _refer(key: str, what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise _fault(key, names.no_such(what, name, known))


def _check_counter(file: SheetFile, name: str, counter: CounterPart) -> None:
    key, cap = f"counters.{name}", counter.max
    if name in ("and", "or", "none") or name.isdigit():
        raise _fault(key, "That name would be mistaken for part of a condition. Pick another.")
    chain = [name]
    while isinstance(above := file.counters[chain[-1]].max, str) and above != "none":
        _refer(f"counters.{chain[-1]}.max", "counter", above, file.counters)
        if above in chain:
            loop = " → ".join([*chain, above])
            raise _fault(f"{key}.max", f"These caps depend on each other: {loop}. Use a number.")
        chain.append(above)
    if len(chain) > 1:
        if counter.shared and not file.counters[chain[1]].shared:
            raise _fault(f"{key}.max", f"Each player has their own {cap}. Use a shared counter.")
        cap = file.counters[chain[1]].start
    if isinstance(cap, int) and counter.start > cap:
        said = f"{counter.start} is above its cap of {cap}. Lower it, or raise the cap."
        raise _fault(f"{key}.start", said)
    if counter.min != "none" and counter.start < counter.min:
        said = f'{counter.start} is below its min of {counter.min}. Raise it, or set min = "none".'
        raise _fault(f"{key}.start", said)


def _check_buttons(file: SheetFile) -> None:
    for name, button in file.buttons.items():
        key = f"buttons.{name}"
        if not (button.spend or button.change or button.ends_turn):
            raise _fault(key, "It does nothing. Give it a change or a spend.")
        for field, counters in (("spend", button.spend), ("change", button.change)):
            for counter in counters:
                _refer(f"{key}.{field}", "counter", counter, file.counters)
        if button.ends_turn and not file.turns:
            raise _fault(f"{key}.ends_turn", "It needs turns = true.")
        if button.ends_turn and button.any_time:
            raise _fault(f"{key}.ends_turn", "It cannot go with any_time. Remove one of them.")


def _check_lists(file: SheetFile) -> None:
    if sum(len(each.entries) for each in file.checklists.values()) > limits.LOCATIONS:
        raise _fault("checklists", f"They may have {limits.LOCATIONS} entries in all.")
    for name, checklist in file.checklists.items():
        if name in file.counters:
            raise _fault(f"checklists.{name}", "A counter has that name too. Pick another.")
        seen = set()
        for entry in checklist.entries:
            if fold(entry) in seen:
                raise _fault(f"checklists.{name}.entries", f"“{entry}” is listed twice.")
            seen.add(fold(entry))


def _check_end(file: SheetFile, end: EndPart) -> None:
    for name in ("active", "retired"):
        if name in file.statuses:
            raise _fault(
                f"statuses.{name}", "Every game has that status already. Pick another name."
            )
    for key, status in (("end.when_all", end.when_all), ("end.when_any", end.when_any)):
        if status is not None:
            _refer(key, "status", status, file.statuses)
    if end.after_rounds and not file.rounds:
        raise _fault("end.after_rounds", "It needs rounds = true.")


def _conditions(file: SheetFile, end: EndPart) -> dict[str, Condition]:
    known = [*file.counters, *file.checklists, *["round"] * file.rounds]
    texts = {
        **{f"statuses.{name}": each.when for name, each in file.statuses.items()},
        **{f"buttons.{name}": each.when for name, each in file.buttons.items()},
        "end": end.when,
    }
    parsed = {}
    for key, text in texts.items():
        try:
            if text is not None:
                parsed[text] = conditions.parse(text, known)
        except ValueError as error:
            raise _fault(f"{key}.when", str(error)) from None
    return parsed


def _winner(file: SheetFile, end: EndPart) -> tuple[str, str | None]:
    said = fold(end.winner)
    rule, _, counter = said.partition(" ")
    if rule in BY_COUNTER:
        own = [name for name, each in file.counters.items() if not each.shared]
        _refer("end.winner", "player’s counter", names.key(counter), own)
        return rule, names.key(counter)
    if said not in PLAIN_WINNERS:
        choices = '"most X", "fewest X", "last standing", "everyone" or "nobody"'
        raise _fault("end.winner", f"Use {choices}, not “{end.winner[:40]}”.")
    if said == "last standing" and not any(each.blocks for each in file.statuses.values()):
        raise _fault("end.winner", "Last standing needs a status with blocks = true.")
    return said, None
