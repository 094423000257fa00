"""The rules of Fade in the Dark, one function each."""

from collections.abc import Iterator

from companion.engine import Offer, Outcome, Play, Player, Refusal, message, win_for_most
from companion.games.fade import ways
from companion.games.fade.model import CARDS, Axis, FadeOptions, FadeState

FadePlay = Play[FadeOptions, FadeState]


def square_of(player: Player) -> str:
    if player.at is None:
        raise Refusal("start", "{player:name} is not on the board yet.", player=player.id)
    return player.at


def on_exit(state: FadeState, player: Player) -> bool:
    return state.cards.get(player.at or "") == "exit"


def spent(player: Player) -> bool:
    return player.counters["fuel"] == 0 and player.counters["sanity"] == 0


# Setting out.


def start(play: FadePlay, player: Player, at: str) -> None:
    if not play.state.setting_out:
        raise Refusal("start", "Play has begun. To move a piece, fix the table.")
    player.at = play.options.grid.find(at, "start")


def open_play(play: FadePlay) -> None:
    """Once everybody has a square, the starting cards are obeyed in turn order."""
    state = play.state
    waiting = [player for player in state.seated_from(state.first) if play.game.plays(player)]
    if waiting and all(player.at for player in waiting):
        state.setting_out = False
        state.opening = [player.id for player in waiting]


def pass_turn(play: FadePlay) -> None:
    """Starting cards come first, then the steps owed for them, then ordinary turns."""
    state = play.state
    if not (state.opening or state.tripped):
        if state.before_first_turn:
            play.start_from_first()
        play.next_in_seating_order()
        return
    queue = state.opening or state.tripped
    player = state.player(queue.pop(0))
    state.turn, state.came_from, state.before_first_turn = player.id, None, True
    if not play.game.plays(player):
        play.end_turn()
    elif queue is state.tripped:
        step_again(play, player)
    elif card := state.cards.get(square_of(player)):
        obey(play, player, card)
    else:
        play.ask("flip")


# A turn.


def move(play: FadePlay, player_id: str, to: str) -> None:
    state = play.state
    owed = (state.turn, state.question) == (player_id, "trip")
    player = play.answer(player_id, "trip") if owed else play.take_turn(player_id)
    origin, target = square_of(player), play.options.grid.find(to, "step")
    check_step(play, origin, target)
    if not (owed and play.options.trip_move == "free"):
        play.spend(player, ("fuel", "sanity"), message("the_step"))
    player.at, state.came_from = target, origin
    if spent(player) and play.options.madness == "at_once":
        play.end_turn()
    elif target not in state.cards:
        play.ask("flip")
    elif on_exit(state, player):
        play.ask("exit")
    else:
        play.end_turn()


def check_step(play: FadePlay, origin: str, target: str) -> None:
    squares = {"origin": origin, "target": target}
    if origin == target:
        raise Refusal("step", "Nobody may pass: a turn is a step to another square.")
    if target not in play.options.grid.neighbours(origin):
        play.insist("step", "{target} is not next to {origin}.", **squares)
    elif (rule := ways.obstacle(play.options, play.state, origin, target)) == "blocking":
        play.insist(rule, "The way from {origin} to {target} is blocked.", **squares)
    elif rule:
        play.insist(rule, "A Tunnel forbids the step from {origin} to {target}.", **squares)


def flip(play: FadePlay, player_id: str, card: str) -> None:
    flip_out_of_order(play, player_id)
    player = play.answer(player_id, "flip")
    if card not in ways.flippable(play.options, play.state):
        if card == "exit":
            play.insist("grid", "The Exit is already at {at}.", at=ways.exits(play.state))
        else:
            play.insist("grid", "This is the last face-down card, so it must be the Exit.")
    play.state.cards[square_of(player)] = card
    obey(play, player, card)


def flip_out_of_order(play: FadePlay, player_id: str) -> None:
    """A table may insist on turning its starting cards in another order."""
    state = play.state
    waiting = state.turn
    if not waiting or state.question != "flip" or player_id not in state.opening:
        return
    if square_of(state.player(player_id)) not in state.cards:
        play.refuse_if_stale()
        play.insist("turn", "{turn:name}’s starting card comes first.", turn=waiting)
        state.opening.remove(player_id)
        state.opening.insert(0, waiting)
        state.turn = player_id


def leave(play: FadePlay, player_id: str) -> None:
    asked = (play.state.turn, play.state.question) == (player_id, "exit")
    player = play.answer(player_id, "exit") if asked else play.take_turn(player_id)
    if not on_exit(play.state, player):
        raise Refusal("exit", "{player:name} is not on the Exit.", player=player.id)
    play.set_status(player, "escaped")
    play.tell_hands("remove_piece", player=player.id)


def stay(play: FadePlay, player_id: str) -> None:
    play.answer(player_id, "exit")
    play.end_turn()


# The cards.


def obey(play: FadePlay, player: Player, card: str) -> None:
    state, face, here = play.state, CARDS[card], square_of(player)
    if face.counter:
        play.change(player, face.counter, face.by, message("card", card=card))
    match card, state.came_from:
        case "exit", _:
            play.ask("exit")
        case "dynamite", _ if ways.blockable(play.options, state, here):
            play.ask("block")
        case "trip", None:
            state.tripped.append(player.id)
        case "trip", _:
            step_again(play, player)
        case "tunnel", None if here not in state.axes:
            play.ask("axis")
        case "tunnel", str(origin):
            lay_tunnel(play, here, ways.axis_of(origin, here))
        case "cave_in", str(origin):
            cave_in(play, player, origin)
    if not state.question:
        play.end_turn()


def step_again(play: FadePlay, player: Player) -> None:
    if not spent(player) and ways.steps(play.options, play.state, square_of(player)):
        play.ask("trip")
    else:
        play.end_turn()


def cave_in(play: FadePlay, player: Player, origin: str) -> None:
    here = square_of(player)
    player.at = origin
    play.tell_hands("go_back", player=player.id, to=origin)
    if play.options.blocking == "card" or here in play.options.grid.neighbours(origin):
        bar(play, origin, here)


def block(play: FadePlay, player_id: str, toward: str) -> None:
    here = square_of(play.answer(player_id, "block"))
    allowed = ways.blockable(play.options, play.state, here)
    if toward not in allowed:
        raise Refusal("dynamite", "From {at}, Dynamite can block {ok:or}.", at=here, ok=allowed)
    bar(play, here, toward)
    play.end_turn()


def bar(play: FadePlay, origin: str, target: str) -> None:
    barrier = ways.barrier(play.options, origin, target)
    play.state.blocked = sorted({*play.state.blocked, barrier})
    play.tell_hands(f"block_{play.options.blocking}", at=barrier.split("-"))


def choose_axis(play: FadePlay, player_id: str, axis: Axis) -> None:
    lay_tunnel(play, square_of(play.answer(player_id, "axis")), axis)
    play.end_turn()


def lay_tunnel(play: FadePlay, at: str, axis: Axis) -> None:
    play.state.axes[at] = axis
    play.tell_hands("lay_tunnel", at=at, axis=axis)


# Corrections to the map.


def set_square(play: FadePlay, at: str, card: str | None, axis: Axis) -> None:
    state, square = play.state, play.options.grid.find(at, "corrections")
    state.cards.pop(square, None)
    state.axes.pop(square, None)
    if card:
        state.cards[square] = card
    if card == "tunnel":
        state.axes[square] = axis
    if state.turn and state.question and state.player(state.turn).at == square:
        play.end_turn()


def set_way(play: FadePlay, at: str, toward: str, *, blocked: bool) -> None:
    grid = play.options.grid
    if toward not in grid.neighbours(grid.find(at, "corrections")):
        raise Refusal("corrections", "{toward} is not next to {at}.", toward=toward, at=at)
    barrier = {ways.barrier(play.options, at, toward)}
    others = set(play.state.blocked) - barrier
    play.state.blocked = sorted(others | barrier if blocked else others)


# What follows from any entry.


def settle(play: FadePlay) -> None:
    state = play.state
    if state.question and not any(offers(play.options, state)):
        # A correction has left the question with no answer.
        play.end_turn()
    for player in state.with_status("active", "mad"):
        # A card is resolved in full before madness strikes, but a Trip's step is not waited for.
        resolving = player.id == state.turn and state.question not in (None, "trip")
        play.set_status(player, "mad" if spent(player) and not resolving else "active")
    if state.setting_out:
        open_play(play)
    elif state.turn and not state.question:
        player = state.player(state.turn)
        if state.before_first_turn:
            play.end_turn()
        elif player.status == "active" and walled_in(play.options, state, player):
            play.set_status(player, "walled_in")


def walled_in(options: FadeOptions, state: FadeState, player: Player) -> bool:
    if player.at is None or on_exit(state, player):
        return False
    return not ways.steps(options, state, player.at)


def outcome(state: FadeState) -> Outcome | None:
    if state.with_status("active"):
        return None
    return win_for_most(state.with_status("escaped"), "gold", nobody="nobody_escaped")


def offers(options: FadeOptions, state: FadeState) -> Iterator[Offer]:
    if state.setting_out:
        for player in state.with_status("active"):
            yield Offer("start", player.id, {"at": list(options.grid.squares)})
    if state.turn is None:
        return
    player = state.player(state.turn)
    if player.at is None:
        # They were out of the game while the others set out, and have been brought back.
        yield Offer("place", player.id, {"at": list(options.grid.squares)})
        return
    match state.question:
        case "flip":
            yield Offer("flip", player.id, {"card": ways.flippable(options, state)})
        case "block":
            if targets := ways.blockable(options, state, player.at):
                yield Offer("block", player.id, {"toward": targets})
        case "axis":
            yield Offer("axis", player.id, {"axis": ["ns", "ew"]})
        case "exit":
            yield Offer("leave", player.id)
            yield Offer("stay", player.id)
        case _:
            if steps := ways.steps(options, state, player.at):
                yield Offer("move", player.id, {"to": steps})
            if on_exit(state, player) and not state.question:
                yield Offer("leave", player.id)
