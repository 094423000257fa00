"""When a sheet’s game is over, and who has won."""

from collections.abc import Iterator, Sequence

from companion.engine import Action, Figure, Message, Needless, Outcome, Player, Refusal, message
from companion.games.sheet import pad
from companion.games.sheet.actions import Finish, Reopen
from companion.games.sheet.model import SheetPlay, SheetState
from companion.games.sheet.sheet import End, Ending, Ranking, Sheet
from companion.games.sheet.standing import Standing, at_table, teammates


def finish(play: SheetPlay, action: Finish) -> None:
    state = play.state
    state.called = True
    if action.winners is not None:
        if any(isinstance(at_table(state, each), Figure) for each in action.winners):
            raise Refusal("end", "A figure never wins.")
        state.named_winners = action.winners = list(dict.fromkeys(action.winners))


def outlasts_end(state: SheetState, action: Action) -> bool:
    """What the table said of who won holds, though a mend has ended the game before that."""
    return isinstance(action, Finish) and not state.called


def has_named_winners(state: SheetState) -> bool:
    return state.named_winners is not None


def reopen(play: SheetPlay, action: Reopen) -> None:
    if not play.state.called:
        raise Needless("end", "The table has not ended the game by hand.")
    play.state.called, play.state.named_winners = False, None


def tried(standing: Standing, *, called: bool = False) -> tuple[Outcome | None, bool]:
    """The outcome, if there is one; and whether it is that of a round's end."""
    sheet, state, present = standing.sheet, standing.state, standing.present
    called |= state.called
    if state.named_winners is not None:
        named = [each for each in present if each.id in state.named_winners]
        return _outcome(named, message("as_decided")), False
    if sheet.end:
        over = called or not present or any(_end_causes(standing, sheet.end))
        return _by_end(standing, sheet.end) if over else None, False
    for each in sheet.endings:
        if (them := _those_who_end_it(standing, each, called)) is not None:
            return _by_ending(standing, each, them), each.at_round_end
    return _outcome([]) if called or not present else None, False


def cause(standing: Standing) -> str | None:
    """What has ended it by itself: a key of `[end]`, or the position of one of `[[endings]]`."""
    sheet = standing.sheet
    if sheet.end:
        return next(_end_causes(standing, sheet.end), None) if standing.present else None
    numbered = enumerate(sheet.endings)
    return next((str(n) for n, each in numbered if _those_who_end_it(standing, each, False)), None)


def _outcome(winners: Sequence[Player], why: Message | None = None) -> Outcome:
    ids = [each.id for each in winners]
    key = "over" if not ids else "won" if len(ids) == 1 else "shared_win"
    return Outcome(winners=ids, reason=message(key, players=ids, why=why or message("together")))


def best(standing: Standing, players: Sequence[Player], ranking: Ranking) -> list[Player]:
    ranks = [ranking.sign * standing.value(each, ranking.counter) for each in players]
    return [each for each, rank in zip(players, ranks, strict=True) if rank == min(ranks)]


def _by_ranking(standing: Standing, leader: Player, ranking: Ranking) -> Message:
    return message(ranking.way, counter=ranking.counter, n=standing.value(leader, ranking.counter))


# [[endings]]


def _those_who_end_it(standing: Standing, ending: Ending, called: bool) -> list[Player] | None:
    state = standing.state
    if ending.when is None:
        return [] if called else None
    closing = state.due == "round_up"
    if ending.at_round_end and not (closing or state.lingers):
        return None
    # Tried again after the round has gone up, it is still about the one that ended.
    standing.round = state.round - (ending.at_round_end and not closing)
    them = [each for each in standing.present if ending.when(standing, each)]
    standing.round = state.round
    return them or None


def _with_teams(standing: Standing, players: Sequence[Player]) -> list[Player]:
    ids = {mate.id for each in players for mate in teammates(standing.state, each)}
    return [each for each in standing.present if each.id in ids]


def _by_ending(standing: Standing, ending: Ending, them: list[Player]) -> Outcome:
    winner, contenders = ending.winner, list(filter(standing.is_in, standing.present))
    if isinstance(winner, Ranking):
        winners = best(standing, contenders, winner)
        why = _by_ranking(standing, winners[0], winner) if winners else None
    else:
        theirs = _with_teams(standing, them)
        winners, key = {
            "them": ([each for each in contenders if each in them], "goal"),
            "the others": ([each for each in contenders if each not in theirs], "rest"),
            "last standing": (contenders, "standing"),
            "everyone": (standing.present, "together"),
            "nobody": ([], ""),
        }[winner]
        why = message(key)
    for tie in ending.ties if winner != "everyone" else ():
        level, winners = winners, best(standing, winners, tie)
        if why and len(winners) < len(level):
            why = message("tie", why=why, tie=_by_ranking(standing, winners[0], tie))
    outcome = _outcome(_with_teams(standing, winners), why)
    if ending.says:
        outcome.reason = message("says", says=ending.says)
    elif ending.when and not winners and is_cooperative(standing.sheet):
        outcome.reason = message("lost")
    return outcome


def is_cooperative(sheet: Sheet) -> bool:
    winners = [sheet.end.winner] if sheet.end else [each.winner for each in sheet.endings]
    return "everyone" in winners and all(each in ("everyone", "nobody") for each in winners)


def result(state: SheetState) -> Message:
    """The author's words do not say who won."""
    assert state.outcome
    said, winners = state.outcome.reason, state.outcome.winners
    if said.key == "says" and winners:
        said = message("win_as_said" if winners[1:] else "wins_as_said", players=winners, says=said)
    return pad.with_warning(state, said)


def decided_by(outcome: Outcome) -> str | None:
    why = outcome.reason.values.get("why")
    while isinstance(why, Message) and why.key == "tie":
        why = why.values["why"]
    counter = why.values.get("counter") if isinstance(why, Message) else None
    return counter if isinstance(counter, str) else None


# [end]


def _end_causes(standing: Standing, end: End) -> Iterator[str]:
    state, players = standing.state, standing.present
    left, began = sum(map(standing.is_in, players)), len(state.players) - len(state.latecomers)
    if all(end.when_all in standing.held[each.id] for each in players):
        yield "when_all"
    if any(end.when_any in standing.held[each.id] for each in players):
        yield "when_any"
    if end.when and any(end.when(standing, each) for each in players):
        yield "when"
    if end.after_rounds and state.round > end.after_rounds:
        yield "after_rounds"
    if end.winner == "last standing" and left < min(2, began):
        yield "winner"


def _by_end(standing: Standing, end: End) -> Outcome:
    """By a counter, those who are out can win too."""
    players = standing.present
    if isinstance(end.winner, Ranking):
        winners = best(standing, players, end.winner)
        why = _by_ranking(standing, winners[0], end.winner) if winners else None
    else:
        left = list(filter(standing.is_in, players))
        winners = {"last standing": left, "everyone": players if left else []}.get(end.winner, [])
        why = message("standing") if end.winner == "last standing" else None
    return _outcome(_with_teams(standing, winners), why)


def likely_winners(standing: Standing) -> tuple[list[str], bool]:
    """If the game were ended by hand now; and whether a plain `finish` would give just that."""
    outcome, _ = tried(standing, called=True)
    sheet, plain = standing.sheet, outcome.winners if outcome else []
    if sheet.end or any(each.when is None for each in sheet.endings) or not sheet.score:
        return plain, True
    leaders = best(standing, list(filter(standing.is_in, standing.present)), sheet.score)
    return [each.id for each in _with_teams(standing, leaders)], False
