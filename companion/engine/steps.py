"""Reading an action and performing it: the only way in which a state ever changes."""

from collections.abc import Collection
from functools import cache

from pydantic import Field

from companion.engine import corrections
from companion.engine.actions import (
    COMMON_ACTIONS,
    Action,
    Adjust,
    Join,
    Place,
    Retire,
    SetStatus,
    SetTurn,
)
from companion.engine.effects import Effects, Message, message
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import AnyGame, Game, O, S
from companion.engine.play import AnyPlay, Play
from companion.engine.state import Player
from companion.engine.values import Json, Model, Seq, parse


class Step(Model):
    """An action as it was resolved, with all that it did."""

    action: Json
    headline: Message
    effects: Effects = Field(default_factory=Effects)
    waived: list[str] = Field(default_factory=list)
    answers: bool = False
    """It answers a question that an earlier step raised."""
    turn: str | None = None
    turns: Seq = 0
    """With `turn`: the turn in which it happened."""


@cache
def _by_type(*own: type[Action]) -> dict[str, type[Action]]:
    return {kind.model_fields["type"].default: kind for kind in (*own, *COMMON_ACTIONS)}


def read_action(game: AnyGame, data: Json) -> Action:
    kinds = _by_type(*game.actions)
    wanted = data.get("type")
    if wanted is None:
        raise Malformed("“type” is missing.")
    if not isinstance(wanted, str) or wanted not in kinds:
        known = ", ".join(kinds)
        raise Malformed(f"“type” must be one of {known}, or a mend; not {str(wanted)[:40]!r}.")
    return parse(kinds[wanted], data)


def begin(game: Game[O, S], count: int, *, override: bool = False) -> tuple[S, Step]:
    """Set a game up for that many players."""
    ids = [f"p{number}" for number in range(1, count + 1)]
    play = Play(game, game.state_type.model_construct(), waive=override)
    _check_player_count(play, count)
    if game.options.first not in ids:
        raise Malformed(f"“first” must be one of {', '.join(ids)}, not {game.options.first!r}.")
    players = [Player(id=each, counters=game.starting_counters(shared=False)) for each in ids]
    state = play.state = game.set_up(players)
    state.counters = game.starting_counters(shared=True)
    state.first = game.options.first
    play.settle()
    headline = message("table_begins", players=ids)
    return state, Step(
        action={"type": "set_up"}, headline=headline, effects=play.effects, waived=play.waived
    )


def _check_player_count(play: AnyPlay, count: int) -> None:
    game = play.game
    fewest, most = game.players
    if fewest <= count <= most:
        return
    text = "{title} is for {fewest} to {most} players, not {count}."
    values = {"title": game.title, "fewest": fewest, "most": most, "count": count}
    least, greatest = game.players_if_insisted or game.players
    if not least <= count <= greatest:
        raise Refusal("players", text, **values)
    play.insist("players", text, **values)


def perform(
    game: Game[O, S],
    state: S,
    data: Json,
    *,
    waive: Collection[str] | bool = False,
    stale: bool = False,
) -> Step:
    """Apply an action to `state` in place. After a refusal the state is unfit for use."""
    action = read_action(game, data)
    turn, turns = state.turn, state.turns
    if state.outcome and not action.after_end:
        raise Refusal("over", "The game is over. Undo, or fix the table, to go on.")
    play = Play(game, state, waive=waive, stale=stale)
    headline = dispatch(play, action)
    was = state.outcome
    play.settle()
    if state.outcome and state.outcome != was:
        play.effects.events.append(state.outcome.reason)
    return Step(
        action=action.as_json(),
        headline=headline,
        effects=play.effects,
        waived=play.waived,
        answers=play.answered,
        turn=turn,
        turns=turns,
    )


def dispatch(play: AnyPlay, action: Action) -> Message:
    """Carry out any action, without settling, and give the words for it."""
    match action:
        case Adjust():
            return corrections.adjust(play, action)
        case Place():
            return corrections.place(play, action)
        case SetTurn():
            return corrections.set_turn(play, action)
        case SetStatus():
            return corrections.set_status(play, action)
        case Retire():
            return corrections.retire(play, action)
        case Join():
            return corrections.join(play, action)
    play.game.apply(play, action)
    return play.game.headline(play.state, action)
