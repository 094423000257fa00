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
from companion.engine.soundness import require
from companion.engine.state import (
    ACTIVE,
    RETIRED,
    Counter,
    Outcome,
    Player,
    State,
    Status,
    leaders,
)
from companion.engine.steps import dispatch
from companion.engine.values import Json, Key, Model, Name, Note, Number, StoredName, copy, fold

__all__ = [
    "ACTIVE", "RETIRED", "Action", "Adjust", "AnyGame", "Asked", "Correction", "Counter", "EndTurn",
    "Game", "Json", "Key", "Malformed", "Message", "Model", "Name", "Note", "Number", "Offer",
    "Options", "Outcome", "Place", "Play", "Player", "PlayerAction", "Refusal", "Rule", "State",
    "Status", "StoredName", "copy", "dispatch", "fold", "leaders", "message", "require",
]  # fmt: skip
