"""The registry of games. A game listed here is on the home page and in the shared tests."""

from companion.engine import AnyGame, Malformed
from companion.engine.values import parse
from companion.games.cave_race import CaveRace
from companion.games.dungeon import Dungeon
from companion.games.fade import Fade
from companion.games.gold_rush import GoldRush

BUILT_IN: tuple[type[AnyGame], ...] = (Fade, Dungeon, CaveRace, GoldRush)


def bundled_sheets() -> dict[str, str]:
    """The text of each sheet that comes with the app, by its game's id."""
    return {}


def game_ids() -> list[str]:
    return [*(game.id for game in BUILT_IN), *bundled_sheets()]


def load(game_id: str, options: object, sheet: str | None = None) -> AnyGame:
    """One table's rules: a built-in game, a bundled sheet or the given sheet, with its options."""
    for game in BUILT_IN:
        if game.id == game_id:
            return game(parse(game.options_type, options))
    raise Malformed(f"“game” must be one of {', '.join(game_ids())}, not {game_id[:40]!r}.")
