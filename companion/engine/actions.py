"""Actions that every game has, and the offers from which a player picks one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import ClassVar, Literal

from pydantic import ConfigDict, JsonValue

from companion.engine.values import Json, Key, Model, Name, Number


class Action(Model):
    """Something that happened at the table. A subclass fixes `type` as a literal with a default."""

    model_config = ConfigDict(strict=True)

    type: str
    after_end: ClassVar[bool] = False
    """It may be recorded when the game is over."""

    def as_json(self) -> Json:
        fields = self.model_dump(mode="json", by_alias=True, exclude_none=True)
        return {"type": self.type, **fields}


class PlayerAction(Action):
    player: Key


class EndTurn(PlayerAction):
    type: Literal["end_turn"] = "end_turn"


class Correction(Action):
    """Makes the app agree with the real table. It triggers nothing and costs nothing."""

    after_end = True


class Adjust(Correction):
    type: Literal["adjust"] = "adjust"
    player: Key | None = None
    counter: Key
    by: Number


class Place(Correction, PlayerAction):
    type: Literal["place"] = "place"
    at: Key


class SetTurn(Correction, PlayerAction):
    type: Literal["set_turn"] = "set_turn"


class SetStatus(Correction, PlayerAction):
    type: Literal["set_status"] = "set_status"
    status: Key


class Retire(Correction, PlayerAction):
    type: Literal["retire"] = "retire"


class Join(Action):
    """Seats a latecomer. The write path fills in `player`, since it gives out the ids."""

    after_end = True

    type: Literal["join"] = "join"
    name: Name
    player: Key | None = None


COMMON_ACTIONS: Sequence[type[Action]] = (Adjust, Place, SetTurn, SetStatus, Retire, Join)


@dataclass(frozen=True)
class Offer:
    """An action type with the choices for each of its fields. Every combination is legal."""

    type: str
    player: str | None = None
    choices: Mapping[str, Sequence[JsonValue]] = field(default_factory=dict)

    def actions(self) -> Iterator[Json]:
        who: Json = {"player": self.player} if self.player else {}
        for picked in product(*self.choices.values()):
            yield {"type": self.type, **who, **dict(zip(self.choices, picked, strict=True))}
