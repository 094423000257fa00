"""The built-in games. One that is listed here is on the home page and in the shared tests."""

from companion.engine import AnyGame
from companion.games.cave_race import CaveRace
from companion.games.dungeon import Dungeon
from companion.games.fade import Fade
from companion.games.gold_rush import GoldRush

BUILT_IN: tuple[type[AnyGame], ...] = (Fade, Dungeon, CaveRace, GoldRush)
