"""What a sheet adds to the screen: its checklists, and each player's buttons and items."""

from typing import NamedTuple

from companion.engine import Player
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
    repeats: bool
    ready: bool


class Kit(NamedTuple):
    aside: str
    """The statuses besides the one that the card shows, and the items held."""
    buttons: tuple[Button, ...]
    items: bool


class Scene(NamedTuple):
    checklists: list[Checklist]
    kits: dict[str, Kit]


def scene(sheet: Sheet, state: SheetState) -> Scene:
    file = sheet.file
    captions = {name: words.does(file, each) for name, each in file.buttons.items()}

    def kit(player: Player) -> Kit:
        more = [file.statuses[name].label for name in rules.statuses_of(sheet, state, player)[1:]]
        free = not rules.blocked(sheet, player)
        buttons = tuple(
            Button(
                name,
                each.label,
                each.icon,
                captions[name],
                not each.ends_turn,
                free and not rules.lacks(sheet, state, player, each),
            )
            for name, each in file.buttons.items()
        )
        return Kit(", ".join([*more, *state.holds[player.id]]), buttons, file.items)

    return Scene(
        [
            Checklist(name, each.label, tuple(each.entries), tuple(state.ticked[name]))
            for name, each in file.checklists.items()
        ],
        {player.id: kit(player) for player in rules.present(state)},
    )
