"""How the players stand against each other: in the recap, and in a result that is kept."""

from typing import NamedTuple

from companion.engine.definition import AnyDefinition
from companion.engine.state import RETIRED, Player, State


class Standing(NamedTuple):
    player: str
    place: int
    """From 1. Those who are level share one."""
    won: bool
    score: int | None
    """None in a game that has none."""
    contends: bool
    """The score counts: they have not left, and are not out of the running."""
    left: bool
    team: str
    """The first player of their team, or else themselves."""


def standings(game: AnyDefinition, state: State) -> list[Standing]:
    """In seating order, without those who came after the end.

    Winners are placed first, whoever cannot win last, and the rest by their score.
    """
    players = [each for each in state.players if each.id not in state.latecomers]
    unplaced = [_standing(game, state, each) for each in players]

    def rank(each: Standing) -> tuple[bool, bool, bool, int]:
        score = each.score or 0
        return not each.won, each.left, not each.contends, score if game.fewest_wins else -score

    ranks = sorted(map(rank, unplaced))
    return [each._replace(place=ranks.index(rank(each)) + 1) for each in unplaced]


def _standing(game: AnyDefinition, state: State, player: Player) -> Standing:
    status = game.status(player.status)
    return Standing(
        player=player.id,
        place=0,
        won=bool(state.outcome and player.id in state.outcome.winners),
        score=(state.counters | player.counters).get(game.score or ""),
        contends=status.plays or status.placed,
        left=status is RETIRED,
        team=game.teammates(state, player)[0].id,
    )
