"""A sheet's endings, and whatever else ranks the players."""

from companion.engine import fold
from companion.sheets import names
from companion.sheets.format.keys import EndSection
from companion.sheets.format.reading.faults import fault, refer
from companion.sheets.format.reading.language import Language
from companion.sheets.format.reading.sections import NEEDS_TIME
from companion.sheets.format.sheet import EndingRule, Ranking
from companion.sheets.formulas.tree import Formula, Name, Node

PLAIN_WINNERS = ("last standing", "everyone", "nobody")
BY_WHEN = ("them", "the others")


def _ranking(language: Language, key: str, written: str, *others: str) -> Ranking:
    way, _, counter = fold(written).partition(" ")
    if way not in ("most", "fewest"):
        choices = [f'"{each}"' for each in ("most X", "fewest X", *others)]
        raise fault(key, f"Use {', '.join(choices[:-1])} or {choices[-1]}, not “{written[:40]}”.")
    own = [name for name, each in language.counters.items() if not each.shared]
    refer(key, "player’s counter", names.key(counter), own)
    return Ranking(way, names.key(counter))


def _winner(language: Language, key: str, written: str, *plain: str) -> str | Ranking:
    said = fold(written.replace("_", " "))
    if said == "last standing" and not any(s.blocks for s in language.file.statuses.values()):
        raise fault(key, "Last standing needs a status with blocks = true.")
    return said if said in plain else _ranking(language, key, written, *plain)


def turn_order(language: Language) -> Ranking | None:
    written = language.file.turn_order
    return None if written is None else _ranking(language, "turn_order", written)


def endings(language: Language) -> list[EndingRule]:
    if not language.file.endings:
        return _from_short_ending(language, language.file.end or EndSection())
    if language.file.end:
        raise fault("end", "A sheet has [end] or [[endings]], and not both.")
    found = []
    for number, part in enumerate(language.file.endings):
        key = f"endings.{number}"
        winner = _winner(language, f"{key}.winner", part.winner, *BY_WHEN, *PLAIN_WINNERS)
        if part.when is None and (part.at or winner in BY_WHEN):
            raise fault(f"{key}.{'at' if part.at else 'winner'}", "It needs a when.")
        if part.at and not (language.turns or language.rounds):
            raise fault(f"{key}.at", NEEDS_TIME)
        ties = [_ranking(language, f"{key}.ties.{n}", each) for n, each in enumerate(part.ties)]
        when = language.condition(f"{key}.when", part.when)
        found.append(EndingRule(when, bool(part.at), winner, ties, part.says))
    return found


def _from_short_ending(language: Language, part: EndSection) -> list[EndingRule]:
    """An ending for each of its conditions, and one for ending by hand."""
    file = language.file
    for key, status in (("end.when_all", part.when_all), ("end.when_any", part.when_any)):
        if status is not None:
            refer(key, "status", status, file.statuses)
    if part.after_rounds and not language.rounds:
        raise fault("end.after_rounds", "It needs rounds = true.")
    when = language.condition("end.when", part.when)
    winner = _winner(language, "end.winner", part.winner, *PLAIN_WINNERS)

    def holds(status: str) -> Node:
        return Node("name", value=Name("status", status, file.statuses[status].label))

    # As trees and not as text, in which a counter called "round" would hide the round.
    whens = []
    if part.when_all:
        without = Node("count", (Node("not", (holds(part.when_all),)),), "players")
        whens.append(Node("compare", (without, Node("number", value=0)), "=="))
    if part.when_any:
        whens.append(holds(part.when_any))
    if when:
        whens.append(when.root)
    if part.after_rounds:
        now = Node("name", value=Name("round", "round", "the round"))
        whens.append(Node("compare", (now, Node("number", value=part.after_rounds)), ">"))
    if winner == "last standing":
        whens.append(
            Node("name", value=Name("one_left", "one_left", "one player is left standing"))
        )
    conditions = [*map(Formula, whens), None]
    return [EndingRule(each, False, winner, [], None, is_short=True) for each in conditions]
