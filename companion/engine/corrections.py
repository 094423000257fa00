"""The corrections, and seating a latecomer: the same in every game."""

from companion.engine.actions import Adjust, Join, Place, Retire, SetStatus, SetTurn
from companion.engine.effects import Message, message
from companion.engine.errors import Malformed, Refusal
from companion.engine.play import AnyPlay
from companion.engine.state import ACTIVE, RETIRED, Player


def adjust(play: AnyPlay, action: Adjust) -> Message:
    counter = play.game.counter(action.counter)
    player = play.state.player(action.player) if action.player else None
    if counter.shared:
        play.change(None, counter.id, action.by)
        return message("adjust_table", counter=counter.id, by=action.by)
    if player is None:
        raise Malformed("“player” is missing.", fault="Say whose counter it is.")
    play.change(player, counter.id, action.by)
    return message("adjust", player=player.id, counter=counter.id, by=action.by)


def place(play: AnyPlay, action: Place) -> Message:
    player = _interrupt(play, action.player)
    play.game.place(play, player, action.at)
    action.at = player.at or action.at
    return message("place", player=player.id, at=play.game.places(play.state)[action.at])


def set_turn(play: AnyPlay, action: SetTurn) -> Message:
    player = play.state.player(action.player)
    if not play.game.takes_turns:
        raise Refusal("corrections", "This table does not track turns.")
    if not play.game.plays(player):
        raise _because_of_status("cannot take a turn", player)
    if play.state.setting_out:
        play.state.first = player.id
        return message("set_first", player=player.id)
    play.begin_turn(player)
    return message("set_turn", player=player.id)


def set_status(play: AnyPlay, action: SetStatus) -> Message:
    wanted = play.game.status(action.status)
    if wanted is RETIRED:
        return retire(play, Retire(player=action.player))
    player = _interrupt(play, action.player)
    decided = play.game.status(player.status) if wanted is ACTIVE else wanted
    if not decided.settable:
        text = "Counters decide who is {status:status}: change those instead."
        raise Refusal("corrections", text, status=decided.id)
    play.set_status(player, wanted.id)
    return message("set_status", player=player.id, status=wanted.id)


def retire(play: AnyPlay, action: Retire) -> Message:
    player = _interrupt(play, action.player)
    if not play.game.status(player.status).in_game:
        raise _because_of_status("is no longer in the game, and keeps that result", player)
    play.set_status(player, RETIRED.id)
    return message("retire", player=player.id)


def join(play: AnyPlay, action: Join) -> Message:
    game = play.game
    if not game.can_join(play.state):
        raise Refusal("players", "Nobody can join {title} after the first move.", title=game.title)
    if action.player is None or any(each.id == action.player for each in play.state.players):
        raise Malformed("“player” is given out by the app when someone joins.")
    if len(play.state.present) >= game.most_seats:
        raise Refusal("players", "The table is full: it seats {most}.", most=game.most_seats)
    if len(play.state.present) >= (most := game.players[1]):
        play.insist("players", "{title} is for {most} at most.", title=game.title, most=most)
    player = Player(id=action.player, counters=game.starting_counters(shared=False))
    play.state.players.append(player)
    game.join(play, player)
    return message("join", player=player.id)


def _interrupt(play: AnyPlay, player_id: str) -> Player:
    """The player, with any question put to them withdrawn."""
    if play.state.turn == player_id:
        play.state.question = None
    player: Player = play.state.player(player_id)
    return player


def _because_of_status(what: str, player: Player) -> Refusal:
    text = "{player:name} {what}: {status:status}."
    return Refusal("corrections", text, player=player.id, what=what, status=player.status)
