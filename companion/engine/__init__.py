"""What a game is. Nothing here knows of Flask, storage, HTML, the clock or randomness.

The names below are the ones that a game's module needs.
"""

from companion.engine.actions import (
    Action,
    Adjust,
    Correction,
    EndTurn,
    Offer,
    Place,
    PlayerAction,
)
from companion.engine.effects import Message, message
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import AnyGame, Game
from companion.engine.options import Asked, Options
from companion.engine.play import Play
from companion.engine.rules import Rule
from companion.engine.scene import Aside, Say, Scene
from companion.engine.soundness import require
from companion.engine.state import (
    ACTIVE,
    RETIRED,
    Counter,
    Outcome,
    Player,
    State,
    Status,
    by_place,
    leaders,
    win_for_most,
)
from companion.engine.steps import dispatch
from companion.engine.values import (
    Json,
    Key,
    Model,
    Name,
    Note,
    Number,
    Seq,
    StoredName,
    copy,
    fold,
    index_of,
)

__all__ = [
    "ACTIVE",
    "RETIRED",
    "Action",
    "Adjust",
    "AnyGame",
    "Aside",
    "Asked",
    "Correction",
    "Counter",
    "EndTurn",
    "Game",
    "Json",
    "Key",
    "Malformed",
    "Message",
    "Model",
    "Name",
    "Note",
    "Number",
    "Offer",
    "Options",
    "Outcome",
    "Place",
    "Play",
    "Player",
    "PlayerAction",
    "Refusal",
    "Rule",
    "Say",
    "Scene",
    "Seq",
    "State",
    "Status",
    "StoredName",
    "by_place",
    "copy",
    "dispatch",
    "fold",
    "index_of",
    "leaders",
    "message",
    "require",
    "win_for_most",
]
