"""The course of a game: what it waits for, what follows from any entry, and its end."""

from companion.engine import Outcome, message
from companion.games.gold_rush import cards, earth, map_set_up, paths, turns
from companion.games.gold_rush.model import RushPlay, RushState, RushWait
from companion.games.gold_rush.tiles import where


def waits_for(state: RushState) -> RushWait:
    return turns.TURN if state.turn else map_set_up.LAYING_OUT


def clear_turn(state: RushState) -> None:
    state.points = state.boost = 0
    state.rolled = state.played = state.dug = False


def settle(play: RushPlay) -> None:
    _settle_pieces(play)
    _end_if_spent(play)


def _settle_pieces(play: RushPlay) -> None:
    """The dead and retired leave the board, and whoever is brought back returns to it."""
    state = play.state
    for player in state.with_status("active", "dead"):
        play.set_status(player, "active" if player.counters["hp"] else "dead")
    for player in state.players:
        if player.status != "active":
            earth.take_off(state, player)
        elif player.at is None and (player.id in state.last_seen or not state.setting_out):
            at = state.last_seen.pop(player.id, "A0")
            player.at = f"{at[0]}0" if state.tile(at) == "gold" else at
            earth.dig(state, player.at)
            play.tell_hands("put_piece", player=player.id, at=player.at)
    if state.winner and state.player(state.winner[0]).at != (gold := state.winner[1]):
        # A correction says that the winner is not on the gold after all.
        state.winner = None
        if not (state.standing_on(gold) or where(state.tiles, "gold")):
            earth.lay(state, gold, "gold")


def _end_if_spent(play: RushPlay) -> None:
    options, state = play.options, play.state
    if state.turn and state.rolled and not state.question:
        player = state.in_turn
        if player.at and not (
            paths.steps(options, state, player) or cards.can_play(options, state, player)
        ):
            play.end_turn()


def outcome(state: RushState) -> Outcome | None:
    if state.winner:
        return Outcome(winners=[state.winner[0]], reason=message("won", player=state.winner[0]))
    if state.with_status("active"):
        return None
    return Outcome(winners=[], reason=message("nobody_left"))
