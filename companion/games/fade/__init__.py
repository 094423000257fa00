"""Fade in the Dark: cross a grid of face-down cards and get out before fuel and sanity run dry."""

from collections.abc import Iterator, Mapping

from companion.engine import (
    ACTIVE,
    RETIRED,
    Action,
    Counter,
    Game,
    Json,
    Message,
    Offer,
    Outcome,
    Player,
    Say,
    Scene,
    Status,
    message,
    require,
)
from companion.games.fade import model, rules, scene, ways, words
from companion.games.fade.model import FadeOptions, FadeState
from companion.games.fade.rules import FadePlay


class Fade(Game[FadeOptions, FadeState]):
    id = template = "fade"
    title = "Fade in the Dark"
    blurb = "Cross a cave of face-down cards, and get out with the gold before the light fails."
    icon = "flame"
    origin = "A print-and-play card game. Its rule sheet names no author."
    players = (1, 8)
    main, score = "sanity", "gold"

    options_type = FadeOptions
    state_type = FadeState
    actions = (
        model.Start,
        model.Move,
        model.Flip,
        model.Block,
        model.ChooseAxis,
        model.Leave,
        model.Stay,
        model.SetSquare,
        model.SetWay,
    )
    statuses = (
        ACTIVE,
        Status("escaped", "Escaped", "door-open", placed=True),
        Status("mad", "Mad", "ghost", settable=False),
        Status("walled_in", "Walled in", "brick-wall"),
        RETIRED,
    )
    rules = words.RULES
    messages = words.MESSAGES
    terms = words.TERMS
    term_icons: Mapping[str, str] = {card: face.icon for card, face in model.CARDS.items()}

    def __init__(self, options: FadeOptions) -> None:
        super().__init__(options)
        shorter, longer = sorted((options.columns, options.rows))
        self.counters = (
            Counter("fuel", "Fuel", "flame", start=longer),
            Counter("sanity", "Sanity", "brain", start=shorter, max=2 * shorter),
            Counter("gold", "Gold", "coins"),
        )

    def set_up(self, players: list[Player]) -> FadeState:
        return FadeState(players=players, setting_out=True)

    def offers(self, state: FadeState) -> Iterator[Offer]:
        return rules.offers(self.options, state)

    def apply(self, play: FadePlay, action: Action) -> None:
        match action:
            case model.Start():
                rules.start(play, play.state.player(action.player), action.at)
            case model.Move():
                rules.move(play, action.player, action.to)
            case model.Flip():
                rules.flip(play, action.player, action.card)
            case model.Block():
                rules.block(play, action.player, action.toward)
            case model.ChooseAxis():
                rules.choose_axis(play, action.player, action.axis)
            case model.Leave():
                rules.leave(play, action.player)
            case model.Stay():
                rules.stay(play, action.player)
            case model.SetSquare():
                rules.set_square(play, action.at, action.card, action.axis)
            case model.SetWay():
                rules.set_way(play, action.at, action.toward, blocked=action.blocked)

    def headline(self, state: FadeState, action: Action) -> Message:
        match action:
            case model.SetSquare(card=None):
                return message("set_face_down", at=action.at)
            case model.SetWay():
                key = "set_blocked" if action.blocked else "set_clear"
                return message(key, at=action.at, toward=action.toward)
        return super().headline(state, action)

    def settle(self, play: FadePlay) -> None:
        rules.settle(play)

    def outcome(self, state: FadeState) -> Outcome | None:
        return rules.outcome(state)

    def begin_turn(self, play: FadePlay, player: Player) -> None:
        state = play.state
        state.opening, state.tripped = [], []
        state.came_from, state.before_first_turn = None, False

    def pass_turn(self, play: FadePlay) -> None:
        rules.pass_turn(play)

    def places(self, state: FadeState) -> Mapping[str, str]:
        return self.options.grid.squares

    def place(self, play: FadePlay, player: Player, at: str) -> None:
        player.at = self.options.grid.find(at, "corrections")
        if player.status == "walled_in" and not rules.walled_in(self.options, play.state, player):
            play.set_status(player, "active")

    def can_join(self, state: FadeState) -> bool:
        return state.setting_out or not (state.cards or state.turns or state.outcome)

    def join(self, play: FadePlay, player: Player) -> None:
        play.resume_setting_out()
        play.state.opening = []

    def prompt(self, state: FadeState) -> Message:
        if state.turn is None:
            waiting = [player.id for player in state.with_status("active") if not player.at]
            return message("ask_start", players=waiting)
        player = state.player(state.turn)
        if player.at is None:
            return message("ask_place", player=player.id)
        usual = "move_or_leave" if rules.on_exit(state, player) else "move"
        return message(f"ask_{state.question or usual}", player=player.id, at=player.at)

    def describe(self, state: FadeState) -> Json:
        return {
            "columns": self.options.columns,
            "rows": self.options.rows,
            "cards": dict(state.cards),
            "axes": dict(state.axes),
            "blocked": list(state.blocked),
        }

    def scene(self, state: FadeState, say: Say) -> Scene:
        return scene.scene(self.options, state)

    def deck(self) -> list[model.Card]:
        return scene.deck(self.options)

    def board_differences(self, before: FadeState, after: FadeState) -> Iterator[Message]:
        if hidden := [square for square in before.cards if square not in after.cards]:
            yield message("face_down", at=hidden)
        for square, card in after.cards.items():
            if before.cards.get(square) != card:
                yield message("face_up", at=square, card=card)
        for square, axis in after.axes.items():
            if before.axes.get(square) != axis:
                yield message("lay_tunnel", at=square, axis=axis)
        for barrier in sorted(set(before.blocked) ^ set(after.blocked)):
            verb = "block" if barrier in after.blocked else "unblock"
            yield message(f"{verb}_{self.options.blocking}", at=barrier.split("-"))
        for player in before.with_status("escaped"):
            if player.at and any(each.id == player.id for each in after.with_status("active")):
                yield message("put_piece", player=player.id, at=player.at)

    def check(self, state: FadeState) -> None:
        grid = self.options.grid
        named = [*state.cards, *state.axes, *filter(None, [state.came_from])]
        for square in named:
            require(square in grid.squares, f"{square} is not on the grid")
        for barrier in state.blocked:
            near = barrier.partition("-")[0]
            require(near in grid.squares, f"{barrier!r} is not on the grid")
            ends = grid.neighbours(near)
            known = [ways.barrier(self.options, other, near) for other in ends]
            require(barrier in known, f"{barrier!r} is nothing that can be blocked")
        for waiting in (*state.opening, *state.tripped):
            require(state.player(waiting).at, f"{waiting} has no starting square")
        questions = (None, "flip", "block", "axis", "exit", "trip")
        require(state.question in questions, f"{state.question!r} is never asked")
