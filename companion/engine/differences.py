"""How two states differ, and what that means for the real table."""

from companion.engine.effects import Change, Effects, message
from companion.engine.game import Game, O, S
from companion.engine.play import status_message
from companion.engine.state import Player


def differences(game: Game[O, S], before: S, after: S) -> Effects:
    effects = Effects(changes=_counters(None, before.counters, after.counters))
    earlier = {player.id: player for player in before.players}
    for player in after.players:
        was = earlier.pop(player.id, None)
        if was is None:
            effects.events.append(message("join", player=player.id))
            was = Player(id=player.id, counters=game.starting_counters(shared=False))
        effects.changes += _counters(player.id, was.counters, player.counters)
        if player.status != was.status:
            effects.events.append(status_message(player))
        if player.at != was.at:
            effects.hands.append(
                message("put_piece", player=player.id, at=game.places(after)[player.at])
                if player.at
                else message("remove_piece", player=player.id)
            )
    effects.events += [message("left_out", player=gone) for gone in earlier]
    effects.hands += game.board_differences(before, after)
    if after.outcome != before.outcome:
        effects.events.append(after.outcome.reason if after.outcome else message("reopened"))
    if after.turn and after.turn != before.turn:
        effects.events.append(message("turn_of", player=after.turn))
    return effects


def _counters(player: str | None, before: dict[str, int], after: dict[str, int]) -> list[Change]:
    return [
        Change(player=player, counter=key, before=before[key], after=now, by=now - before[key])
        for key, now in after.items()
        if now != before[key]
    ]
