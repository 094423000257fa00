"""The map as it is drawn, with what each step would cost and do."""

from functools import cached_property
from typing import NamedTuple

from companion.engine import Game, Offer, Play, Player, by_place, copy
from companion.games.gold_rush import cards, earth, laying, turns
from companion.games.gold_rush.model import CARDS, Card, RushOptions, RushState, on_surface
from companion.games.gold_rush.tiles import TILES, Tile, TileId


class Forecast(NamedTuple):
    cost: int
    brief: str
    """For the square itself."""
    words: str
    kills: bool


class Cell(NamedTuple):
    square: str
    tile: TileId
    pieces: tuple[str, ...]
    beams: bool
    mine: bool
    changed: bool
    deadly: bool
    tap: str | None
    """The field of the action that a tap here fills with this square."""
    forecast: Forecast | None
    in_focus: bool

    @property
    def kind(self) -> str:
        return "surface" if on_surface(self.square) else self.tile

    @property
    def face(self) -> Tile:
        return TILES["open" if on_surface(self.square) else self.tile]


class Scene:
    brushes = TILES

    def __init__(self, game: Game[RushOptions, RushState], state: RushState) -> None:
        self._game, self._options, self._state = game, game.options, state
        self._player = state.player(state.turn) if state.turn else None
        self._moving = None if state.question else self._player

    @cached_property
    def forecasts(self) -> dict[str, Forecast]:
        if not (player := self._moving):
            return {}
        squares = turns.steps(self._options, self._state, player)
        return {to: self._try(player, to) for to in squares}

    def _try(self, player: Player, to: str) -> Forecast:
        """The step is taken on a copy, so the forecast cannot differ from the rules."""
        trial = Play(self._game, copy(self._state))
        turns.move(trial, player.id, to)
        if trial.state.question:
            turns.react(trial, player.id, "none")
        hits = trial.effects.changes
        causes = [(each.cause.values["cause"], -each.by) for each in hits if each.cause]
        said = ["the Grue" if by == "grue" else f"{by}: {damage} damage" for by, damage in causes]
        brief = f"−{hits[0].before - hits[-1].after} HP" if hits else ""
        if any(event.key == "oil" for event in trial.effects.events):
            said.insert(0, f"oil: {turns.OIL_POINTS} more points")
            brief = brief or f"+{turns.OIL_POINTS}"
        kills = not trial.state.player(player.id).counters["hp"]
        if kills:
            said, brief = [*said, "kills you"], "Death"
        elif trial.state.winner:
            said, brief = ["the gold: you win"], "Win"
        elif trial.state.turn is None:
            said.append("ends your turn")
        return Forecast(turns.cost(self._state, to), brief, ", ".join(said), kills)

    @property
    def lines(self) -> list[list[Cell]]:
        state, grid = self._state, self._options.grid
        pieces, forecasts = by_place(state.players), self.forecasts
        focus = self._player.at if self._player else None
        changed, deadly = set(state.changed), earth.deadly(self._options, state)
        # A step that cannot be paid for can be tapped too: the refusal offers to waive the rule.
        near = grid.neighbours(self._moving.at or "") if self._moving else []
        field, tappable = ("at", grid.squares) if state.setting_out else ("to", near)
        return [
            [
                Cell(
                    each,
                    state.tiles.get(each, "ground"),
                    pieces.get(each, ()),
                    each in state.beams,
                    each in state.mines,
                    each in changed,
                    each in deadly,
                    field if each in tappable else None,
                    forecasts.get(each),
                    each == focus,
                )
                for each in line
            ]
            for line in grid.lines
        ]

    @property
    def unplaced(self) -> list[str]:
        return laying.unplaced(self._options, self._state)

    @property
    def ready(self) -> bool:
        return laying.ready(self._options, self._state)

    @property
    def barred(self) -> bool:
        return laying.barred(self._options, self._state)

    @property
    def stranded(self) -> bool:
        player = self._moving
        return player is not None and player.at not in earth.reach_gold(self._options, self._state)

    @property
    def has_cards(self) -> bool:
        return self._player is not None and self._player.counters["cards"] > 0

    @property
    def can_play(self) -> bool:
        return self._player is not None and cards.can_play(self._options, self._state, self._player)

    @property
    def hand(self) -> list[tuple[Card, Offer | None]]:
        """Every card, with its offer if it has anywhere to go."""
        offers = cards.choices(self._options, self._state, self._player) if self._player else ()
        found = {offer.choices["card"][0]: offer for offer in offers}
        return [(face, found.get(card)) for card, face in CARDS.items()]
