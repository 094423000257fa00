"""When a sheet’s game is over, and who has won."""

from collections.abc import Iterator

from companion.engine import Outcome, leaders, message
from companion.games.sheet.model import Sheeted, SheetState
from companion.games.sheet.reading import Sheet
from companion.games.sheet.standing import blocked, holds


def _is_over(sheet: Sheet, state: SheetState) -> bool:
    end, players = sheet.end, state.present

    def each(when: str) -> Iterator[bool]:
        return (holds(sheet, state, player, when) for player in players)

    standing = sum(not blocked(sheet, player) for player in players)
    return bool(
        state.called
        or not players
        or (end.when and any(each(end.when)))
        or (end.when_any and any(each(sheet.file.statuses[end.when_any].when)))
        or (end.when_all and all(each(sheet.file.statuses[end.when_all].when)))
        or (end.after_rounds and state.round > end.after_rounds)
        or (sheet.winner == "last standing" and standing < min(2, len(state.players)))
    )


def outcome(game: Sheeted, state: SheetState) -> Outcome | None:
    sheet = game.options.sheet
    if not _is_over(sheet, state):
        return None
    players = state.present
    if sheet.score and players:
        winners = leaders(players, sheet.score, fewest=sheet.winner == "fewest")
        why = message(
            sheet.winner, counter=sheet.score, n=state.player(winners[0]).counters[sheet.score]
        )
    else:
        standing = [player.id for player in players if not blocked(sheet, player)]
        everyone = [player.id for player in players] if standing else []
        winners = {"last standing": standing, "everyone": everyone}.get(sheet.winner, [])
        why = message("standing" if sheet.winner == "last standing" else "together")
    key = "over" if not winners else "won" if len(winners) == 1 else "shared_win"
    return Outcome(winners=winners, reason=message(key, players=winners, why=why))
