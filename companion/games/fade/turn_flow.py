"""The course of a game: what it waits for, what follows from any entry, and its end."""

from companion.engine import Outcome, win_for_most
from companion.games.fade import corrections, paths, setting_out, turns
from companion.games.fade.model import FadeGame, FadePlay, FadeState, FadeWait


def waits_for(state: FadeState) -> FadeWait:
    if state.turn is None:
        return setting_out.PICK_A_SQUARE
    if state.in_turn.at is None:
        return corrections.OFF_THE_BOARD
    return turns.STEP_OR_LEAVE if paths.on_exit(state, state.in_turn) else turns.STEP


def clear_turn(state: FadeState) -> None:
    state.opening, state.tripped = [], []
    state.came_from, state.before_first_turn = None, False


def settle(game: FadeGame, play: FadePlay) -> None:
    state = play.state
    if state.question and not any(game.offers(state)):
        # A correction has left the question with no answer.
        play.end_turn()
    for player in state.with_status("active", "mad"):
        # A card is resolved in full before madness strikes, but a Trip's step is not waited for.
        resolving = player.id == state.turn and state.question not in (None, "trip")
        play.set_status(player, "mad" if turns.spent(player) and not resolving else "active")
    if state.setting_out:
        setting_out.open_play(play)
    elif state.turn and not state.question:
        player = state.in_turn
        if state.before_first_turn:
            play.end_turn()
        elif player.status == "active" and paths.walled_in(play.options, state, player):
            play.set_status(player, "walled_in")


def outcome(state: FadeState) -> Outcome | None:
    if state.with_status("active"):
        return None
    return win_for_most(state.with_status("escaped"), "gold", nobody="nobody_escaped")
