"""A sheet's endings, and whatever else ranks the players."""

from companion.engine import fold
from companion.sheets import names
from companion.sheets.format.keys import EndSection
from companion.sheets.format.reading.faults import fault, refer
from companion.sheets.format.reading.language import Language
from companion.sheets.format.reading.sections import NEEDS_TIME
from companion.sheets.format.sheet import End, EndingRule, Ranking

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


def end(language: Language) -> End | None:
    file = language.file
    if file.endings:
        if file.end:
            raise fault("end", "A sheet has [end] or [[endings]], and not both.")
        return None
    part = file.end or EndSection()
    for key, status in (("end.when_all", part.when_all), ("end.when_any", part.when_any)):
        if status is not None:
            refer(key, "status", status, file.statuses)
    if part.after_rounds and not language.rounds:
        raise fault("end.after_rounds", "It needs rounds = true.")
    when = language.condition("end.when", part.when)
    winner = _winner(language, "end.winner", part.winner, *PLAIN_WINNERS)
    return End(when, part.when_all, part.when_any, part.after_rounds, winner)
