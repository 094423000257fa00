"""How two states differ, and what that means for the real table."""

from companion.engine import Game, message
from companion.engine.consequences import Change, Consequences
from companion.engine.definition import O, S
from companion.engine.play import status_message
from companion.engine.state import Player


def differences(game: Game[O, S], before: S, after: S) -> Consequences:
    were, are = game.places(before), game.places(after)
    found = Consequences(changes=_counters(None, before.counters, after.counters))
    earlier = {player.id: player for player in before.players}
    for player in after.players:
        was = earlier.pop(player.id, None)
        if was is None:
            found.events.append(message("join", player=player.id))
            was = Player(id=player.id, counters=game.starting_counters(shared=False))
        found.changes += _counters(player.id, was.counters, player.counters)
        if player.status != was.status:
            found.events.append(status_message(player))
        # A place that is made again by a mend has a new id, and one that is renamed a new name.
        if player.at != was.at and are.get(player.at or "") != were.get(was.at or ""):
            found.hands.append(
                message("put_piece", player=player.id, at=game.mention(after, player.at))
                if player.at
                else message("remove_piece", player=player.id)
            )
    found.events += [message("left_out", player=gone) for gone in earlier]
    found.hands += game.board_differences(before, after)
    if after.outcome != before.outcome:
        found.events.append(after.outcome.reason if after.outcome else message("reopened"))
    if after.turn and after.turn != before.turn:
        found.events.append(message("turn_of", player=after.turn))
    return found


def _counters(player: str | None, before: dict[str, int], after: dict[str, int]) -> list[Change]:
    return [
        Change(player=player, counter=key, before=before[key], after=now, by=now - before[key])
        for key, now in after.items()
        if now != before[key]
    ]
