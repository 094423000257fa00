"""How two states differ, and what that means for the real table."""

from companion.engine import Game, Message, message
from companion.engine.consequences import Change, Consequences
from companion.engine.definition import O, S
from companion.engine.play import status_message
from companion.engine.state import ACTIVE, Figure, Player


def differences(game: Game[O, S], before: S, after: S) -> Consequences:
    were, are = game.places(before), game.places(after)
    found = Consequences(changes=_counters(None, before.counters, after.counters))
    earlier = {player.id: player for player in before.pieces}
    for player in after.pieces:
        was = earlier.pop(player.id, None)
        if was is None:
            found.events.append(_arrival(player))
            start = {} if isinstance(player, Figure) else game.starting_counters(shared=False)
            was = Player(id=player.id, counters=start)
        found.changes += _counters(player, was.counters, player.counters)
        old, new = game.status(was.status), game.status(player.status)
        if old != new and not all(each.marked or each is ACTIVE for each in (old, new)):
            found.events.append(status_message(player, old))
        # A place that is made again by a mend has a new id, and one that is renamed a new name.
        if player.at != was.at and are.get(player.at or "") != were.get(was.at or ""):
            found.hands.append(
                message("put_piece", player=player.mention, at=game.mention(after, player.at))
                if player.at
                else message("remove_piece", player=player.mention)
            )
    found.events += [message("left_out", player=gone.mention) for gone in earlier.values()]
    found.hands += game.board_differences(before, after)
    if after.outcome != before.outcome:
        found.events.append(game.end_event(after) if after.outcome else message("reopened"))
    if after.turn and after.turn != before.turn:
        found.events.append(message("turn_of", player=after.in_turn.mention))
    return found


def _arrival(piece: Player) -> Message:
    if isinstance(piece, Figure):
        return message("add_figure", figure=piece.mention)
    return message("join", player=piece.id)


def _counters(holder: Player | None, before: dict[str, int], after: dict[str, int]) -> list[Change]:
    """The counters that differ. One that is new, as for a latecomer's damage, is left out."""
    return [
        Change.of(holder, key, before[key], now)
        for key, now in after.items()
        if now != before.get(key, now)
    ]
