"""A turn: the roll, each step with its hazards in order, and the reactions."""

from collections.abc import Iterator

from companion.engine import Offer, Outcome, Player, Refusal, message
from companion.engine.grid import UP, direction
from companion.games.gold_rush import cards, earth
from companion.games.gold_rush.model import GRUE_DAMAGE, HEADINGS, RushOptions, RushPlay, RushState

OIL_POINTS = 2


def clear_turn(state: RushState) -> None:
    state.points = state.boost = 0
    state.rolled = state.played = state.dug = False


def roll(play: RushPlay, player_id: str, die: int) -> None:
    player = play.take_turn(player_id)
    if play.state.rolled:
        raise Refusal("points", "{player:name} has already rolled this turn.", player=player.id)
    play.state.rolled = True
    play.state.points += die


def price_of(state: RushState, target: str) -> int:
    return 1 if state.tile(target) == "open" else 2


def cost(state: RushState, route: list[str]) -> int:
    """A Booster's steps come first, and are free."""
    return sum(price_of(state, square) for square in route[state.boost :])


def steps(options: RushOptions, state: RushState, player: Player) -> list[str]:
    """Those that are allowed and can be paid for."""
    return _steps_after(options, state, player.at or "", 0)


def _steps_after(options: RushOptions, state: RushState, here: str, taken: int) -> list[str]:
    """From a square that is `taken` steps along open tunnel."""
    boosted, points = state.boost > taken, state.points - max(0, taken - state.boost)
    near = options.grid.neighbours(here, tuple(w for w in HEADINGS.values() if boosted or w != UP))
    return [
        to for to in near if state.tile(to) != "grue" and (boosted or price_of(state, to) <= points)
    ]


def routes(options: RushOptions, state: RushState, player: Player) -> dict[str, list[str]]:
    """The shortest way to each square in reach, on which nothing happens until the last step."""
    start, deadly = player.at or "", earth.deadly(options, state)
    found: dict[str, list[str]] = {start: []}
    queue = [start]
    for here in queue:
        for to in _steps_after(options, state, here, len(found[here])):
            if to not in found:
                found[to] = [*found[here], to]
                eventful = to in deadly or to in state.mines or earth.rock_over(state, to)
                if state.tile(to) == "open" and not eventful:
                    queue.append(to)
    del found[start]
    return found


def walk(play: RushPlay, player_id: str, to: str) -> None:
    player = play.take_turn(player_id)
    route = routes(play.options, play.state, player).get(play.options.grid.find(to, "moving"))
    if route is None:
        raise Refusal("moving", "{to} is not within reach along open tunnel.", to=to)
    for square in route:
        move(play, player_id, square)


def move(play: RushPlay, player_id: str, to: str) -> None:
    state, grid, player = play.state, play.options.grid, play.take_turn(player_id)
    origin, price = player.at or "", cost(state, [grid.find(to, "moving")])
    if to not in grid.neighbours(origin):
        raise Refusal("moving", "{to} is not next to {origin}.", to=to, origin=origin)
    if (tile := state.tile(to)) == "grue":
        raise Refusal("moving", "The Grue’s lair cannot be entered.")
    if direction(origin, to) == UP and not state.boost:
        play.insist("moving", "Only a Booster goes up.")
    if price > state.points:
        text = "That step costs {price}, and {player:name} has {left:point|points}."
        play.insist("points", text, price=price, player=player.id, left=state.points)
    state.points, state.boost = max(0, state.points - price), max(0, state.boost - 1)
    state.dug, state.changed, player.at = tile != "open", [], to
    earth.dig(state, to)
    if tile == "gold":
        state.winner = (player.id, to)
    elif _survives(play, player, to, tile):
        if state.played or not player.counters["cards"] or not threat(play.options, state, to):
            fall(play, player)
        else:
            play.ask("react")


def _survives(play: RushPlay, player: Player, here: str, tile: str) -> bool:
    """What lay in and beside the square acts."""
    state = play.state
    if here in earth.deadly(play.options, state):
        return earth.hurt(play, player, GRUE_DAMAGE, "grue")
    if tile == "oil":
        state.points += OIL_POINTS
        play.say("oil", points=OIL_POINTS)
    if tile == "landmine":
        if not earth.hurt(play, player, 1, "landmine"):
            return False
        earth.collapse(play, play.options.around(here))
    if here in state.mines:
        state.mines.remove(here)
        play.tell_hands("remove_mines", at=[here])
        return earth.hurt(play, player, 1, "mine")
    return True


def threat(options: RushOptions, state: RushState, here: str) -> str | None:
    """What is about to fall."""
    if earth.rock_over(state, here):
        return "rock"
    return "boulder" if state.dug and earth.boulder_over(options, state, here) else None


def react(play: RushPlay, player_id: str, card: str) -> None:
    state, player = play.state, play.answer(player_id, "react")
    if card != "none":
        cards.spend_card(play, player)
    if card == "beams":
        state.beams = sorted({*state.beams, player.at or ""})
        play.tell_hands("add_beams", at=[player.at or ""])
        return
    if card == "booster":
        state.boost += cards.BOOSTER_STEPS
    fall(play, player, dodged=card == "booster")


def fall(play: RushPlay, player: Player, *, dodged: bool = False) -> None:
    state, here = play.state, player.at or ""
    if rock := earth.rock_over(state, here):
        earth.drop_rock(play, rock)
        if not dodged and not earth.hurt(play, player, 1, "rock"):
            return
    if state.dug and (boulder := earth.boulder_over(play.options, state, here)):
        earth.drop_boulder(play, boulder, here)
        if not dodged:
            earth.hurt(play, player, 2, "boulder")
            play.end_turn()


def end_if_spent(play: RushPlay) -> None:
    options, state = play.options, play.state
    if state.turn and state.rolled and not state.question:
        player = state.player(state.turn)
        if player.at and not (
            steps(options, state, player) or cards.can_play(options, state, player)
        ):
            play.end_turn()


def outcome(state: RushState) -> Outcome | None:
    if state.winner:
        return Outcome(winners=[state.winner[0]], reason=message("won", player=state.winner[0]))
    if state.with_status("active"):
        return None
    return Outcome(winners=[], reason=message("nobody_left"))


def offers(options: RushOptions, state: RushState, player: Player) -> Iterator[Offer]:
    if state.question:
        held = ["beams", "booster"] if player.counters["cards"] else []
        yield Offer("react", player.id, {"card": [*held, "none"]})
        return
    if not state.rolled:
        yield Offer("roll", player.id, {"die": [1, 2, 3, 4]})
    if squares := steps(options, state, player):
        yield Offer("move", player.id, {"to": squares})
    if far := [to for to, route in routes(options, state, player).items() if route[1:]]:
        yield Offer("walk", player.id, {"to": far})
    if cards.can_play(options, state, player):
        yield from cards.choices(options, state, player)
    yield Offer("end_turn", player.id)
    if player.at not in earth.reach_gold(options, state):
        yield Offer("retire", player.id)
