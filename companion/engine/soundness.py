"""Whether its game could be in a state. Imports are held to this, and so is random play."""

from companion.engine.definition import O, S
from companion.engine.errors import Malformed
from companion.engine.game import Game
from companion.engine.state import Player


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Malformed(f"{fault}.")


def check_state(game: Game[O, S], state: S) -> None:
    ids = [player.id for player in state.players]
    require(ids and len(set(ids)) == len(ids), "Each player must be listed once")
    winners = state.outcome.winners if state.outcome else []
    for named in (state.first, state.turn, state.last_turn, *winners):
        require(named is None or named in ids, f"{named!r} is not a player")
    _check_counters(game, state, None)
    for player in state.players:
        game.status(player.status)
        _check_counters(game, state, player)
    asked = state.question
    require(asked is None or asked in game.asked, f"{asked!r} is never asked")
    game.check(state)
    places = game.places(state)
    for player in state.players:
        require(player.at is None or player.at in places, f"{player.id} stands off the board")
    waits = game.takes_turns and not (state.outcome or state.setting_out)
    if waits and any(map(game.plays, state.players)):
        require(state.turn and game.plays(state.in_turn), "Nobody can take this turn")
    else:
        require(state.turn is None, "It can be nobody’s turn here")
    require(state.turn or not state.question, "A question is put to nobody")


def _check_counters(game: Game[O, S], state: S, player: Player | None) -> None:
    who, values = (player.id, player.counters) if player else ("The table", state.counters)
    expected = game.starting_counters(shared=player is None)
    require(values.keys() == expected.keys(), f"{who} must have the counters {list(expected)}")
    for key, value in values.items():
        counter = game.counter(key)
        floor, cap = counter.min, state.cap(player, counter)
        require(floor is None or value >= floor, f"{who} has {key} {value}, below its floor")
        # Where a cap has sunk under the floor, the floor wins.
        require(
            cap is None or value <= cap or value == floor,
            f"{who} has {key} {value}, above its cap of {cap}",
        )
