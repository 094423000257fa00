"""What a sheet's game says, and its rules put into sentences."""

from collections.abc import Iterator

from companion.engine import Rule
from companion.engine.wording import listed, number
from companion.games.sheet.format import ButtonPart, CounterPart, SheetFile
from companion.games.sheet.reading import Sheet

MESSAGES = {
    "press": "{player:name}: {label}",
    "button": "{label}",
    "next_round": "Round {round} ends",
    "tick": "{label}: {name} is ticked",
    "untick": "{label}: {name} is unticked",
    "gain": "{player:name} gains {name}",
    "give": "{player:name} gives {name} to {to:name}",
    "discard": "{player:name} discards {name}",
    "finish": "The table ends the game",
    "over": "The game is over",
    "won": "{players:names} wins {why}",
    "shared_win": "{players:names} win {why}",
    "most": "with the most {counter:counter}: {n}",
    "fewest": "with the fewest {counter:counter}: {n}",
    "standing": "by outlasting the rest",
    "together": "for the whole table",
    "ask_turn": "{player:name}’s turn",
    "ask_anyone": "Tap to keep count",
    "ask_in_round": "Round {round} · {ask}",
    "ask_in_round_of": "Round {round} of {rounds} · {ask}",
}


def _counter(file: SheetFile, counter: CounterPart) -> str:
    cap = file.counters[counter.max].label if counter.max in file.counters else counter.max
    facts = [
        *["belongs to the whole table"] * counter.shared,
        f"starts at {number(counter.start)}",
        *([] if counter.min == "none" else [f"is never below {number(counter.min)}"]),
        *([] if cap == "none" else [f"is never above {cap}"]),
    ]
    return f"{counter.label} {listed(facts)}."


def does(file: SheetFile, button: ButtonPart) -> str:
    spent = ", else ".join(file.counters[name].label for name in button.spend)
    changes = [
        f"{number(by, signed=True)} {file.counters[n].label}" for n, by in button.change.items()
    ]
    return "; ".join(
        [*[f"−1 {spent}"] * bool(spent), *changes, *["ends the turn"] * button.ends_turn]
    )


def _ending(sheet: Sheet) -> str:
    file, end = sheet.file, sheet.end
    whens = [
        *([f"everyone is {file.statuses[end.when_all].label}"] if end.when_all else []),
        *([f"anyone is {file.statuses[end.when_any].label}"] if end.when_any else []),
        *([sheet.in_words(end.when)] if end.when else []),
        *([f"round {end.after_rounds} is over"] if end.after_rounds else []),
        *(["one player is left standing"] if sheet.winner == "last standing" else []),
        "the table says so",
    ]
    winner = f"{sheet.winner} {file.counters[sheet.score].label}" if sheet.score else sheet.winner
    return f"The game ends when {listed(whens, 'or')}. Who wins: {winner}."


def rules(sheet: Sheet) -> Iterator[Rule]:
    file = sheet.file
    yield Rule("sheet", "Counters", " ".join(_counter(file, c) for c in file.counters.values()))
    buttons = [
        f"{each.label}: {does(file, each)}"
        + (f", only when {sheet.in_words(each.when)}." if each.when else ".")
        for each in file.buttons.values()
    ]
    statuses = [
        f"A player is {each.label}{', and out of play,' * each.blocks} when "
        f"{sheet.in_words(each.when)}."
        for each in file.statuses.values()
    ]
    for title, sentences in (("Buttons", buttons), ("Statuses", statuses)):
        if sentences:
            yield Rule(title.lower(), title, " ".join(sentences))
    yield Rule("end", "The end", _ending(sheet))
