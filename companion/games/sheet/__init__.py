"""Any other game, tracked from a sheet. `docs/sheets.md` teaches the format."""

from companion.engine import (
    ACTIVE,
    RETIRED,
    Counter,
    Join,
    Options,
    Player,
    Status,
    joining,
)
from companion.games.sheet import board, ending, moves, reading, scene, standing, words
from companion.games.sheet.model import Sheeted, SheetOptions, SheetState, SheetWait

# An icon for a counter that names none, by a word in its name.
LIKELY_ICONS = {
    "max": "heart-plus", "health": "heart", "life": "heart", "lives": "heart", "hp": "heart",
    "hit": "heart", "victory": "trophy",
    "gold": "coins", "coins": "coins", "money": "coins", "points": "star", "score": "star",
    "torch": "flame", "fuel": "flame", "sanity": "brain", "food": "utensils", "mana": "sparkles",
    "energy": "zap", "cards": "layers", "armour": "shield", "armor": "shield",
}  # fmt: skip


class SheetGame(Sheeted):
    template = "sheet"
    takes_latecomers = True
    options_type = SheetOptions
    state_type = SheetState
    messages = words.MESSAGES

    pass_turn = staticmethod(moves.pass_turn)
    moves = {**moves.ANYTHING.answers, Join: joining(moves.welcome)}
    settle = staticmethod(standing.settle)
    outcome = ending.outcome

    describe = board.describe
    describe_player = board.describe_player
    check = board.check
    forms = {"items": scene.items, "menu": scene.can_finish}
    scene = scene.scene

    def __init__(self, options: Options, game_id: str, text: str) -> None:
        sheet = reading.read(text)
        super().__init__(SheetOptions.with_sheet(options, sheet))
        file = sheet.file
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
            ticked={name: [] for name in self.options.sheet.file.checklists},
        )

    def waits_for(self, state: SheetState) -> SheetWait:
        return moves.ANYTHING
