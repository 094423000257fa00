"""What a sheet adds to the screen: its checklists, and each player's buttons and items."""

from typing import NamedTuple

from companion.engine import Aside, Player, Scene
from companion.games.sheet import rules, words
from companion.games.sheet.model import SheetState
from companion.games.sheet.reading import Sheet


class Checklist(NamedTuple):
    id: str
    label: str
    entries: tuple[str, ...]
    ticked: tuple[int, ...]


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


def scene(sheet: Sheet, state: SheetState) -> Scene:
    file = sheet.file
    captions = {name: words.does(file, each) for name, each in file.buttons.items()}

    def kit(player: Player) -> Kit:
        free = player.status != "retired" and not rules.blocked(sheet, player)
        buttons = tuple(
            Button(
                name,
                each.label,
                each.icon,
                captions[name],
                free and not rules.lacks(sheet, state, player, each),
            )
            for name, each in file.buttons.items()
        )
        return Kit(buttons, file.items)

    def aside(player: Player) -> Aside:
        """The statuses besides the one that the card shows, and the items held."""
        more = [file.statuses[name].label for name in rules.statuses_of(sheet, state, player)[1:]]
        return Aside(", ".join([*more, *state.holds[player.id]]))

    checklists = tuple(
        Checklist(name, each.label, tuple(each.entries), tuple(state.ticked[name]))
        for name, each in file.checklists.items()
    )
    return Scene(
        Stage(checklists, state.turn, file.rounds and not (file.turns or state.outcome)),
        board=bool(checklists),
        asides={player.id: aside(player) for player in state.present},
        kits={player.id: kit(player) for player in state.players if file.buttons or file.items},
    )
