"""What a game is. Nothing here knows of Flask, storage, HTML, the clock or randomness.

The names below are the ones that a game's module needs.
"""

from companion.engine.actions import (
    NAMED,
    WHO,
    Action,
    AddNote,
    Adjust,
    Blank,
    Correction,
    Effect,
    EndTurn,
    Join,
    Offer,
    Place,
    PlayerAction,
    Set,
)
from companion.engine.corrections import joining, placing
from companion.engine.definition import Choice
from companion.engine.errors import Malformed, Needless, Refusal
from companion.engine.game import AnyGame, Game, Query, ReadNumber
from companion.engine.messages import Message, Value, message
from companion.engine.options import Asked, Options
from companion.engine.play import Play
from companion.engine.rules import Rule
from companion.engine.scene import Aside, Say, Scene, Tag
from companion.engine.soundness import require
from companion.engine.state import (
    ACTIVE,
    RETIRED,
    Counter,
    Figure,
    Outcome,
    Player,
    State,
    Status,
    by_place,
    leaders,
    win_for_most,
)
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
    made_up,
)
from companion.engine.waits import Moves, Wait, end_turn

__all__ = [
    "ACTIVE",
    "NAMED",
    "RETIRED",
    "WHO",
    "Action",
    "AddNote",
    "Adjust",
    "AnyGame",
    "Aside",
    "Asked",
    "Blank",
    "Choice",
    "Correction",
    "Counter",
    "Effect",
    "EndTurn",
    "Figure",
    "Game",
    "Join",
    "Json",
    "Key",
    "Malformed",
    "Message",
    "Model",
    "Moves",
    "Name",
    "Needless",
    "Note",
    "Number",
    "Offer",
    "Options",
    "Outcome",
    "Place",
    "Play",
    "Player",
    "PlayerAction",
    "Query",
    "ReadNumber",
    "Refusal",
    "Rule",
    "Say",
    "Scene",
    "Seq",
    "Set",
    "State",
    "Status",
    "StoredName",
    "Tag",
    "Value",
    "Wait",
    "by_place",
    "copy",
    "end_turn",
    "fold",
    "index_of",
    "joining",
    "leaders",
    "made_up",
    "message",
    "placing",
    "require",
    "win_for_most",
]
