"""Gold Rush: dig down to the gold, and bring the earth down on everyone else."""

from collections.abc import Iterator, Mapping

from companion.engine import (
    ACTIVE,
    RETIRED,
    Action,
    Counter,
    EndTurn,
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
from companion.games.gold_rush import cards, earth, laying, model, scene, tiles, turns, words
from companion.games.gold_rush.model import RushOptions, RushPlay, RushState
from companion.games.gold_rush.scene import Dialogs

COPIES_PRINTED = 6


class GoldRush(Game[RushOptions, RushState]):
    id = template = "gold_rush"
    title = "Gold Rush"
    blurb = "Dig down to the gold first, and bring the earth down on everyone else."
    icon = "pickaxe"
    origin = "A print-and-play game, Gold Rush: Digging Destruction Edition. It names no author."
    who_starts = "The first to roll a 3 on a d10 goes first, and play goes clockwise."
    players = (2, 6)
    main = "hp"

    options_type = RushOptions
    state_type = RushState
    actions = (
        model.Paint,
        model.Deal,
        model.Start,
        model.Begin,
        model.Roll,
        model.Move,
        model.Walk,
        model.React,
        model.PlayCard,
        EndTurn,
    )
    counters = (
        Counter("hp", "HP", "heart", start=model.HP, max=model.HP),
        Counter("cards", "Cards", "layers", start=model.HAND),
    )
    statuses = (ACTIVE, Status("dead", "Dead", "skull", settable=False), RETIRED)
    rules = words.RULES
    messages = words.MESSAGES
    terms = words.TERMS
    term_icons: Mapping[str, str] = {card: face.icon for card, face in model.CARDS.items()}

    def set_up(self, players: list[Player]) -> RushState:
        laid = tiles.read_map(self.options.map)[1] if self.options.map else {}
        return RushState(players=players, tiles=laid, setting_out=True)

    def offers(self, state: RushState) -> Iterator[Offer]:
        if state.turn:
            yield from turns.offers(self.options, state, state.player(state.turn))
        elif not state.outcome:
            yield from laying.offers(self.options, state)

    def apply(self, play: RushPlay, action: Action) -> None:
        match action:
            case model.Paint():
                laying.paint(play, action.at, action.tile)
            case model.Deal():
                laying.deal(play, action)
            case model.Start():
                laying.start(play, play.state.player(action.player), action.at)
            case model.Begin():
                laying.begin(play)
            case model.Roll():
                turns.roll(play, action.player, action.die)
            case model.Move():
                turns.move(play, action.player, action.to)
            case model.Walk():
                turns.walk(play, action.player, action.to)
            case model.React():
                turns.react(play, action.player, action.card)
            case model.PlayCard():
                cards.play_card(play, action)
            case EndTurn():
                play.take_turn(action.player)
                play.end_turn()

    def headline(self, state: RushState, action: Action) -> Message:
        said = super().headline(state, action)
        match action:
            case model.Deal():
                return message("deal")
            case model.React(card="none"):
                said.key = "no_reaction"
            case model.PlayCard() if action.at or action.direction:
                said.key = "play_at" if action.at else "play_toward"
        return said

    def settle(self, play: RushPlay) -> None:
        laying.settle_pieces(play)
        turns.end_if_spent(play)

    def outcome(self, state: RushState) -> Outcome | None:
        return turns.outcome(state)

    def begin_turn(self, play: RushPlay, player: Player) -> None:
        turns.clear_turn(play.state)

    def places(self, state: RushState) -> Mapping[str, str]:
        return self.options.grid.squares

    def place(self, play: RushPlay, player: Player, at: str) -> None:
        laying.place(play, player, at)

    def can_join(self, state: RushState) -> bool:
        waiting = state.turns == 1 and not (state.rolled or state.played or state.outcome)
        on_top = all(model.on_surface(player.at or "A0") for player in state.players)
        return state.setting_out or (waiting and on_top)

    def join(self, play: RushPlay, player: Player) -> None:
        play.resume_setting_out()

    def prompt(self, state: RushState) -> Message:
        if state.turn is None:
            if not tiles.where(state.tiles, "gold"):
                return message("ask_map")
            waiting = laying.unplaced(self.options, state)
            return message("ask_start", players=waiting) if waiting else message("ask_begin")
        player = state.player(state.turn)
        if state.question:
            what = turns.threat(self.options, state, player.at or "")
            return message("ask_react" if what else "ask_go_on", player=player.id, what=what or "")
        key = "ask_boost" if state.boost else "ask_move" if state.rolled else "ask_roll"
        return message(key, player=player.id, points=state.points, boost=state.boost)

    def describe(self, state: RushState) -> Json:
        return {
            "map": tiles.write_map(self.options.grid, state.tiles),
            "beams": [*state.beams],
            "mines": [*state.mines],
            "points": state.points if state.turn else 0,
            "boost": state.boost if state.turn else 0,
        }

    def scene(self, state: RushState, say: Say) -> Scene:
        return scene.scene(self, state)

    def dialogs(self, state: RushState) -> Dialogs:
        return Dialogs(tiles.TILES, scene.hand(self.options, state))

    def printed(self) -> tuple[list[tiles.Tile], list[model.Card]]:
        """The map cards, and the players' cards."""
        mix = tiles.mix(self.options.grid, grue=True)
        laid = [face for tile, face in tiles.TILES.items() for _ in range(mix.count(tile))]
        return laid, [face for face in model.CARDS.values() for _ in range(COPIES_PRINTED)]

    def board_differences(self, before: RushState, after: RushState) -> Iterator[Message]:
        altered = [s for s in self.options.grid.squares if before.tile(s) != after.tile(s)]
        for tile in tiles.TILES:
            if squares := [each for each in altered if after.tile(each) == tile]:
                yield message("make", at=squares, tile=tile)
        for what in ("beams", "mines"):
            was, now = set(getattr(before, what)), set(getattr(after, what))
            for verb, changed in (("remove", was - now), ("add", now - was)):
                if changed:
                    yield message(f"{verb}_{what}", at=sorted(changed))

    def check(self, state: RushState) -> None:
        grid = self.options.grid
        struck = state.winner[1:] if state.winner else ()
        for each in (*state.tiles, *state.spent, *state.beams, *state.mines, *struck):
            require(
                each in grid.squares and not model.on_surface(each), f"{each} is not underground"
            )
        for each in (*state.changed, *state.last_seen.values()):
            require(each in grid.squares, f"{each} is not on the grid")
        for each in (*state.beams, *state.mines):
            require(earth.open_underground(state, each), f"{each} holds something, and is not open")
        gold = tiles.where(state.tiles, "gold")
        require(len(gold) < 2 and set(gold) <= set(grid.lines[-1]), "The gold is out of place")
        for player in state.players:
            digging = player.status == "active"
            require(state.setting_out or digging == bool(player.at), f"{player.id} is out of place")
            require(not player.at or state.tile(player.at) == "open", f"{player.id} is buried")
        require(state.question in (None, "react"), f"{state.question!r} is never asked")
        if state.winner:
            state.player(state.winner[0])
