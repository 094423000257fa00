"""The map as it is drawn, with what each step would cost and do."""

from typing import NamedTuple

from companion.engine import Game, Offer, Play, Player, Scene, by_place, copy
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
    """The type of action that a tap here sends."""
    forecast: Forecast | None
    in_focus: bool

    @property
    def kind(self) -> str:
        return "surface" if on_surface(self.square) else self.tile

    @property
    def face(self) -> Tile:
        return TILES["open" if on_surface(self.square) else self.tile]


class Laying(NamedTuple):
    """The controls while setting out."""

    brushes: tuple[tuple[TileId, Tile], ...]
    ready: bool
    barred: bool


class Turn(NamedTuple):
    """The controls in a turn."""

    player: str
    reacting: bool
    rolled: bool
    has_cards: bool
    can_play: bool
    warnings: tuple[tuple[str, str], ...]
    """The squares in reach at which something would happen, and what."""
    spent: bool
    stranded: bool


class Stage(NamedTuple):
    lines: tuple[tuple[Cell, ...], ...]
    laying: Laying | None
    turn: Turn | None
    placing: tuple[str, ...]
    """While setting out, everyone who has a piece."""


class Dialogs(NamedTuple):
    tiles: dict[TileId, Tile]
    hand: list[tuple[Card, Offer | None]]


Rush = Game[RushOptions, RushState]
BRUSHES = tuple((tile, face) for tile, face in TILES.items() if tile not in ("open", "wall"))


def scene(game: Rush, state: RushState) -> Scene:
    options, player = game.options, state.player(state.turn) if state.turn else None
    if state.setting_out and not state.outcome:
        taps = {each: "start" if on_surface(each) else "paint" for each in options.grid.squares}
        controls = Laying(BRUSHES, laying.ready(options, state), laying.barred(options, state))
        placing = tuple(each.id for each in state.with_status("active"))
        stage = Stage(_lines(options, state, taps, {}), controls, None, placing)
        return Scene(stage, waiting=tuple(laying.unplaced(options, state)))
    taps, ahead = {}, {}
    if player and not state.question:
        ahead = forecasts(game, state, player)
        # A step that cannot be paid for can be tapped too: the refusal offers to waive the rule.
        near = options.grid.neighbours(player.at or "")
        taps = dict.fromkeys(ahead, "walk") | dict.fromkeys(near, "move")
    turn = _turn(options, state, player, ahead) if player else None
    return Scene(Stage(_lines(options, state, taps, ahead), None, turn, ()))


def _turn(
    options: RushOptions, state: RushState, player: Player, ahead: dict[str, Forecast]
) -> Turn:
    return Turn(
        player.id,
        bool(state.question),
        state.rolled,
        player.counters["cards"] > 0,
        cards.can_play(options, state, player),
        tuple((square, each.words) for square, each in ahead.items() if each.words),
        state.rolled and not ahead,
        not state.question and player.at not in earth.reach_gold(options, state),
    )


def forecasts(game: Rush, state: RushState, player: Player) -> dict[str, Forecast]:
    routes = turns.routes(game.options, state, player)
    return {to: _forecast(game, state, player, route) for to, route in routes.items()}


def _forecast(game: Rush, state: RushState, player: Player, route: list[str]) -> Forecast:
    """The steps are taken on a copy, so the forecast cannot differ from the rules."""
    trial = Play(game, copy(state))
    for square in route:
        turns.move(trial, player.id, square)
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
    return Forecast(turns.cost(state, route), brief, ", ".join(said), kills)


def _lines(
    options: RushOptions, state: RushState, taps: dict[str, str], ahead: dict[str, Forecast]
) -> tuple[tuple[Cell, ...], ...]:
    pieces, focus = by_place(state.players), state.player(state.turn).at if state.turn else None
    changed, deadly = set(state.changed), earth.deadly(options, state)
    return tuple(
        tuple(
            Cell(
                each,
                state.tiles.get(each, "ground"),
                pieces.get(each, ()),
                each in state.beams,
                each in state.mines,
                each in changed,
                each in deadly,
                taps.get(each),
                ahead.get(each),
                each == focus,
            )
            for each in line
        )
        for line in options.grid.lines
    )


def hand(options: RushOptions, state: RushState) -> list[tuple[Card, Offer | None]]:
    """Every card, with its offer if it has anywhere to go."""
    offers = cards.choices(options, state, state.player(state.turn)) if state.turn else ()
    found = {offer.choices["card"][0]: offer for offer in offers}
    return [(face, found.get(card)) for card, face in CARDS.items()]
