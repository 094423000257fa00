"""What a sheet’s conditions make of a player: their statuses, and the buttons that work."""

from companion.engine import Player
from companion.games.sheet.format import ButtonPart
from companion.games.sheet.model import SheetPlay, SheetState
from companion.games.sheet.reading import Sheet


def holds(sheet: Sheet, state: SheetState, player: Player, when: str) -> bool:
    def value(name: str) -> int:
        if name in sheet.file.counters:
            return state.value(player, name)
        return len(state.ticked[name]) if name in state.ticked else state.round

    return sheet.conditions[when].holds(value)


def statuses_of(sheet: Sheet, state: SheetState, player: Player) -> list[str]:
    """All that apply, those that block first."""
    statuses = sheet.file.statuses
    found = [name for name, each in statuses.items() if holds(sheet, state, player, each.when)]
    return sorted(found, key=lambda name: not statuses[name].blocks)


def blocked(sheet: Sheet, player: Player) -> bool:
    return player.status in sheet.file.statuses and sheet.file.statuses[player.status].blocks


def allows(sheet: Sheet, state: SheetState, player: Player, button: ButtonPart) -> bool:
    return not button.when or holds(sheet, state, player, button.when)


def affords(sheet: Sheet, state: SheetState, player: Player, button: ButtonPart) -> bool:
    floors = ((name, sheet.file.counters[name].min) for name in button.spend)
    spare = (state.value(player, name) > (0 if low == "none" else low) for name, low in floors)
    return not button.spend or any(spare)


def settle(play: SheetPlay) -> None:
    sheet = play.options.sheet
    for player in play.state.present:
        play.set_status(player, next(iter(statuses_of(sheet, play.state, player)), "active"))
