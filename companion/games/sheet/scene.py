"""What a sheet adds to the screen: its checklists, and each player's buttons and items."""

from typing import NamedTuple

from companion.engine import Aside, Player, Query, Say, Scene
from companion.games.sheet import standing, words
from companion.games.sheet.model import Sheeted, SheetState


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
    offers = {(each.type, each.player): each.choices for each in game.offers(state)}
    captions = {name: words.does(file, each) for name, each in file.buttons.items()}

    def kit(player: Player) -> Kit:
        ready = offers.get(("press", player.id), {}).get("button", ())
        buttons = tuple(
            Button(name, each.label, each.icon, captions[name], name in ready)
            for name, each in file.buttons.items()
        )
        return Kit(buttons, file.items)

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
            ("tick", None) in offers,
        )
        for name, each in file.checklists.items()
    )
    return Scene(
        Stage(checklists, state.turn, ("next_round", None) in offers),
        board=bool(checklists),
        asides={player.id: aside(player) for player in state.present},
        kits={player.id: kit(player) for player in state.players if file.buttons or file.items},
    )


def items(game: Sheeted, state: SheetState, query: Query) -> Items:
    player = state.player(query.get("player", "")).id
    takers = [each.id for each in state.present if each.id != player]
    return Items(player, state.holds[player], takers, game.options.sheet.file.usual_items)


def can_finish(game: Sheeted, state: SheetState, query: Query) -> bool:
    return any(each.type == "finish" for each in game.offers(state))
