"""What a sheet adds to the screen: its checklists, and each player's buttons and items."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine import Aside, Player, Query, Say, Scene
from companion.games.sheet import moves, standing, words
from companion.games.sheet.model import Sheeted, SheetState
from companion.games.sheet.reading import Sheet


class Checklist(NamedTuple):
    id: str
    label: str
    entries: tuple[str, ...]
    ticked: tuple[int, ...]
    open: bool


class Button(NamedTuple):
    id: str
    label: str
    icon: str | None
    caption: str
    ready: bool


class Kit(NamedTuple):
    buttons: tuple[Button, ...]
    items: bool


class Stage(NamedTuple):
    checklists: tuple[Checklist, ...]
    turn: str | None
    next_round: bool


class Items(NamedTuple):
    player: str
    held: list[str]
    takers: list[str]
    usual: list[str]


def scene(game: Sheeted, state: SheetState, say: Say) -> Scene:
    sheet, file = game.options.sheet, game.options.sheet.file

    def aside(player: Player) -> Aside:
        """The statuses besides the one that the card shows, and the items held."""
        more = [
            file.statuses[name].label for name in standing.statuses_of(sheet, state, player)[1:]
        ]
        return Aside(", ".join([*more, *state.holds[player.id]]))

    checklists = tuple(
        Checklist(
            name,
            each.label,
            tuple(each.entries),
            tuple(state.ticked[name]),
            not state.outcome,
        )
        for name, each in file.checklists.items()
    )
    return Scene(
        Stage(checklists, state.turn, moves.by_hand(sheet) and not state.outcome),
        board=bool(checklists),
        asides={player.id: aside(player) for player in state.present},
        kits={
            p.id: _kit(sheet, *moves.working(sheet, state, p))
            for p in state.players
            if file.buttons or file.items
        },
    )


@lru_cache(maxsize=256)
def _kit(sheet: Sheet, *ready: str) -> Kit:
    buttons = (
        Button(name, each.label, each.icon, words.does(sheet.file, each), name in ready)
        for name, each in sheet.file.buttons.items()
    )
    return Kit(tuple(buttons), sheet.file.items)


def items(game: Sheeted, state: SheetState, query: Query) -> Items:
    player = state.player(query.get("player", "")).id
    takers = [each.id for each in state.present if each.id != player]
    return Items(player, state.holds[player], takers, game.options.sheet.file.usual_items)


def can_finish(game: Sheeted, state: SheetState, query: Query) -> bool:
    return any(each.type == "finish" for each in game.offers(state))
