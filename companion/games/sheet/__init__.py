"""Any other game, tracked from a sheet. `docs/sheets.md` teaches the format."""

from collections.abc import Iterator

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
    Options,
    Outcome,
    Player,
    Say,
    Scene,
    Status,
    message,
    require,
)
from companion.games.sheet import model, reading, rules, words
from companion.games.sheet.model import SheetPlay, SheetState
from companion.games.sheet.scene import scene

# An icon for a counter that names none, by a word in its name.
LIKELY_ICONS = {
    "max": "heart-plus", "health": "heart", "life": "heart", "lives": "heart", "hp": "heart",
    "hit": "heart", "victory": "trophy",
    "gold": "coins", "coins": "coins", "money": "coins", "points": "star", "score": "star",
    "torch": "flame", "fuel": "flame", "sanity": "brain", "food": "utensils", "mana": "sparkles",
    "energy": "zap", "cards": "layers", "armour": "shield", "armor": "shield",
}  # fmt: skip


class SheetGame(Game[Options, SheetState]):
    template = "sheet"
    takes_latecomers = True
    options_type = Options
    state_type = SheetState
    actions = (
        model.Press,
        model.NextRound,
        model.Tick,
        model.Gain,
        model.Give,
        model.Discard,
        model.Finish,
        EndTurn,
    )
    messages = words.MESSAGES

    def __init__(self, options: Options, game_id: str, text: str) -> None:
        super().__init__(options)
        self.sheet = sheet = reading.read(text)
        self.file = file = sheet.file
        self.id, self.title, self.icon = game_id, file.title, file.icon or "scroll-text"
        self.blurb = file.about or "A game of your own, tracked from a sheet."
        self.players = (file.min_players, file.max_players)
        self.takes_turns = file.turns
        self.score, self.fewest_wins = sheet.score, sheet.winner == "fewest"
        self.main = next((name for name, each in file.counters.items() if not each.shared), None)
        self.counters = [
            Counter(
                name,
                each.label,
                each.icon or next(filter(None, map(LIKELY_ICONS.get, name.split("_"))), "hash"),
                each.start,
                None if each.min == "none" else each.min,
                None if each.max == "none" else each.max,
                tuple(sorted(set(each.steps) - {1})),
                each.shared,
            )
            for name, each in file.counters.items()
        ]
        own_statuses = (
            Status(
                name,
                each.label,
                each.icon or ("skull" if each.blocks else "circle-alert"),
                plays=not each.blocks,
                in_game=True,
                placed=sheet.score is not None,
                settable=False,
            )
            for name, each in file.statuses.items()
        )
        self.statuses = (ACTIVE, *own_statuses, RETIRED)
        self.rules = list(words.rules(sheet))

    def set_up(self, players: list[Player]) -> SheetState:
        return SheetState(
            players=players,
            holds={player.id: [] for player in players},
            ticked={name: [] for name in self.file.checklists},
        )

    def offers(self, state: SheetState) -> Iterator[Offer]:
        return iter(()) if state.outcome else rules.offers(self.sheet, state)

    def apply(self, play: SheetPlay, action: Action) -> None:
        match action:
            case model.Press():
                rules.press(self.sheet, play, action)
            case EndTurn():
                rules.end_turn(self.sheet, play, action.player)
            case model.NextRound():
                rules.next_round(self.sheet, play)
            case model.Tick():
                rules.tick(self.sheet, play, action)
            case model.Gain():
                rules.gain(self.sheet, play, action.player, action.name)
            case model.Give():
                rules.discard(play, action)
                rules.gain(self.sheet, play, action.to, action.name)
            case model.Discard():
                rules.discard(play, action)
            case model.Finish():
                play.state.called = True

    def headline(self, state: SheetState, action: Action) -> Message:
        match action:
            case model.Press(player=player, button=button):
                return message("press", player=player, label=self.file.buttons[button].label)
            case model.NextRound():
                return message("next_round", round=state.round - 1)
            case model.Tick(checklist=checklist, name=name, done=done):
                label = self.file.checklists[checklist].label
                return message("tick" if done else "untick", label=label, name=name)
        return super().headline(state, action)

    def settle(self, play: SheetPlay) -> None:
        rules.settle(self.sheet, play)

    def outcome(self, state: SheetState) -> Outcome | None:
        return rules.outcome(self.sheet, state)

    def pass_turn(self, play: SheetPlay) -> None:
        rules.pass_turn(self.sheet, play)

    def join(self, play: SheetPlay, player: Player) -> None:
        play.state.holds[player.id] = []

    def prompt(self, state: SheetState) -> Message:
        ask = message("ask_turn", player=state.turn) if state.turn else message("ask_anyone")
        if rounds := self.sheet.end.after_rounds:
            return message("ask_in_round_of", round=state.round, rounds=rounds, ask=ask)
        return message("ask_in_round", round=state.round, ask=ask) if self.file.rounds else ask

    def describe(self, state: SheetState) -> Json:
        ticked: Json = {
            name: [each.entries[index] for index in state.ticked[name]]
            for name, each in self.file.checklists.items()
        }
        return {"round": state.round if self.file.rounds else None, "ticked": ticked}

    def describe_player(self, state: SheetState, player: Player) -> Json:
        return {"holds": [*state.holds[player.id]]} if self.file.items else {}

    def scene(self, state: SheetState, say: Say) -> Scene:
        return scene(self.sheet, state)

    def check(self, state: SheetState) -> None:
        require(state.holds.keys() == {each.id for each in state.players}, "Items have no player")
        require(state.ticked.keys() == self.file.checklists.keys(), "The checklists do not match")
        for name, ticked in state.ticked.items():
            known = set(range(len(self.file.checklists[name].entries)))
            require(ticked == sorted(known.intersection(ticked)), f"{name} has no such entry")
        require(state.question is None, "A sheet asks no questions")
