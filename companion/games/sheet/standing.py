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


def lacks(sheet: Sheet, state: SheetState, player: Player, button: ButtonPart) -> str | None:
    """Why the button does not work for this player now."""
    if button.when and not holds(sheet, state, player, button.when):
        return f"works only when {sheet.in_words(button.when)}"
    counters = [(name, sheet.file.counters[name]) for name in button.spend]
    spare = (state.value(player, n) > (0 if c.min == "none" else c.min) for n, c in counters)
    if counters and not any(spare):
        return f"needs {' or '.join(each.label for _, each in counters)}"
    return None


def settle(play: SheetPlay) -> None:
    sheet = play.options.sheet
    for player in play.state.present:
        play.set_status(player, next(iter(statuses_of(sheet, play.state, player)), "active"))
