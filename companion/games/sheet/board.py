"""A sheet’s game from outside: as JSON, and as an import must have it."""

from companion.engine import Json, Player, require
from companion.games.sheet.model import Sheeted, SheetState


def describe(game: Sheeted, state: SheetState) -> Json:
    file = game.options.sheet.file
    ticked: Json = {
        name: [each.entries[index] for index in state.ticked[name]]
        for name, each in file.checklists.items()
    }
    return {"round": state.round if file.rounds else None, "ticked": ticked}


def describe_player(game: Sheeted, state: SheetState, player: Player) -> Json:
    return {"holds": [*state.holds[player.id]]} if game.options.sheet.file.items else {}


def check(game: Sheeted, state: SheetState) -> None:
    file = game.options.sheet.file
    require(state.holds.keys() == {each.id for each in state.players}, "Items have no player")
    require(state.ticked.keys() == file.checklists.keys(), "The checklists do not match")
    for name, ticked in state.ticked.items():
        known = set(range(len(file.checklists[name].entries)))
        require(ticked == sorted(known.intersection(ticked)), f"{name} has no such entry")
