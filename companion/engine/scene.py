"""What a game gives the play screen. Templates draw it, and never see the state."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.engine.messages import Message

Say = Callable[[Message], str]


class Aside(NamedTuple):
    """A few words beside a player's name."""

    words: str = ""
    warning: bool = False


@dataclass(frozen=True)
class Scene:
    """Its values are hashable, so that whatever has not changed is neither drawn nor sent again."""

    stage: Hashable
    """For the template's macro `stage`."""
    board: bool = True
    """False if the stage is one row of buttons, and the players may have the room."""
    asides: Mapping[str, Aside] = field(default_factory=dict)
    kits: Mapping[str, Hashable] = field(default_factory=dict)
    """By player, for the template's macro `kit`."""
    waiting: tuple[str, ...] = ()
    """While pieces are set out, whose are still missing."""
