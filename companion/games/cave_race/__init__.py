"""Cave Race: ten minutes through branching tunnels, for the most gold."""

from collections import Counter as Tally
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
    Refusal,
    Say,
    Scene,
    Status,
    message,
    require,
)
from companion.games.cave_race import drawing, model, rules, scene, words
from companion.games.cave_race.board import ENTRANCE
from companion.games.cave_race.model import RaceOptions, RacePlay, RaceState


class CaveRace(Game[RaceOptions, RaceState]):
    id = template = "cave_race"
    title = "Cave Race"
    blurb = "A ten-minute race down branching tunnels. The most gold at the exit wins."
    icon = "gem"
    origin = "A print-and-play race game. Its rules give no title or author; this title is ours."
    who_starts = "Everyone rolls a die, and the highest goes first. Ties roll again."
    players = (3, 4)
    players_if_insisted = (2, 8)
    main = score = "gold"

    options_type = RaceOptions
    state_type = RaceState
    actions = (
        model.Flip,
        model.Trap,
        model.Roll,
        model.Land,
        model.Exit,
        model.SetTile,
        model.SetTrapped,
    )
    counters = (Counter("gold", "Gold", "coins"),)
    statuses = (
        ACTIVE,
        Status("trapped", "Trapped", "stone", plays=True, in_game=True),
        Status("finished", "Finished", "flag", placed=True),
        RETIRED,
    )
    rules = words.RULES
    messages = words.MESSAGES
    terms = words.TERMS
    term_icons: Mapping[str, str] = {card: face.icon for card, face in model.CARDS.items()}

    def __init__(self, options: RaceOptions) -> None:
        super().__init__(options)
        self.takes_turns = options.tracking == "board"

    def set_up(self, players: list[Player]) -> RaceState:
        for player in players:
            player.at = ENTRANCE if self.takes_turns else None
        return RaceState(players=players)

    def offers(self, state: RaceState) -> Iterator[Offer]:
        return rules.offers(self.options, state)

    def apply(self, play: RacePlay, action: Action) -> None:
        match self.options.tracking, action:
            case "cards", model.Flip(player=player, card=card):
                rules.record_flip(play, player, card)
            case "cards", model.Trap(player=player, parity=parity):
                rules.record_trap(play, player, parity)
            case "cards", model.Roll(player=player, die=die):
                rules.record_roll(play, player, die)
            case "cards", model.Exit(player=player):
                rules.record_exit(play, player)
            case "board", model.Roll(player=player, die=die):
                rules.roll(play, player, die)
            case "board", model.Flip(player=player, card=card):
                rules.flip(play, player, card)
            case _, model.Land(player=player, at=at):
                action.at = rules.find_tile(self.options, at)
                rules.land(play, player, action.at)
            case _, model.SetTile(at=at, card=card):
                rules.set_tile(play, rules.find_tile(self.options, at), card)
            case _, model.SetTrapped(player=player, parity=parity):
                rules.set_trapped(play, play.state.player(player), parity)
            case _:
                raise Refusal("tracking", "This table tracks the board, so record the roll.")

    def headline(self, state: RaceState, action: Action) -> Message:
        match action:
            case model.Land():
                return message("land", player=action.player, at=rules.tile_name(action.at))
            case model.SetTile(card=None):
                return message("set_face_down", at=action.at)
        return super().headline(state, action)

    def settle(self, play: RacePlay) -> None:
        rules.settle(play.state)

    def outcome(self, state: RaceState) -> Outcome | None:
        return rules.outcome(state)

    def places(self, state: RaceState) -> Mapping[str, str]:
        tiles = self.options.tunnels.onward if self.takes_turns else {}
        return {tile: rules.tile_name(tile) for tile in sorted(tiles, key=_by_number)}

    def place(self, play: RacePlay, player: Player, at: str) -> None:
        rules.place(play, player, rules.find_tile(self.options, at))

    def can_join(self, state: RaceState) -> bool:
        unmoved = (
            each.status == "active" and each.at in (None, ENTRANCE) for each in state.present
        )
        return all(unmoved) and not (state.drawn or state.question or state.outcome)

    def join(self, play: RacePlay, player: Player) -> None:
        player.at = ENTRANCE if self.takes_turns else None

    def prompt(self, state: RaceState) -> Message:
        if state.turn is None:
            return message("ask_event")
        player = state.player(state.turn)
        if parity := state.needs.get(player.id):
            return message("ask_escape", player=player.id, rolls=model.FREEING_ROLLS[parity])
        at = rules.tile_name(player.at or "")
        key = f"ask_{state.question or 'roll'}"
        return message(key, player=player.id, at=at, die=state.die or 0)

    def describe(self, state: RaceState) -> Json:
        return {"deck": {**state.deck}, "cards": {**state.cards}, "needs": {**state.needs}}

    def scene(self, state: RaceState, say: Say) -> Scene:
        return scene.scene(self.options, state)

    @property
    def drawn(self) -> drawing.Drawing:
        return drawing.draw(self.options.tunnels)

    def printed(self) -> tuple[list[tuple[str, str]], list[model.Card]]:
        """The board's pages, and the cards."""
        return scene.pages(self.drawn), scene.deck()

    def board_differences(self, before: RaceState, after: RaceState) -> Iterator[Message]:
        for card in (Tally(before.drawn) - Tally(after.drawn)).elements():
            yield message("back_in_deck", card=card)
        for tile in before.cards:
            if tile not in after.cards:
                yield message("face_down", at=tile)
        for tile, card in after.cards.items():
            if before.cards.get(tile) != card:
                yield message("face_up", at=tile, card=card)

    def check(self, state: RaceState) -> None:
        events = self.options.tunnels.events if self.takes_turns else []
        require(set(state.cards) <= set(events), "A card lies where the board has none")
        require(not (self.takes_turns and state.drawn), "A card was flipped on no tile")
        trapped = {player.id for player in state.with_status("trapped")}
        require(state.needs.keys() == trapped, "Each trapped player must need odd or even")
        placed = all(player.at for player in state.players)
        require(placed or not self.takes_turns, "A player is not on the board")
        require(state.question in (None, "land", "flip"), f"{state.question!r} is never asked")
        require((state.question == "land") == bool(state.die), "A roll has nowhere to end")


def _by_number(tile: str) -> float:
    return int(tile) if tile.isdigit() else -1 if tile == ENTRANCE else float("inf")
