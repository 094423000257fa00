"""The dungeon's options and state."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from companion.engine import (
    Asked,
    Game,
    Json,
    Key,
    Message,
    Model,
    Name,
    Options,
    Play,
    Player,
    State,
    StoredName,
    Wait,
    fold,
    limits,
    message,
)
from companion.games.dungeon.actions import AnyEffect, HandLimit, Kind

Index = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Coordinate = Annotated[int, Field(ge=-2 * limits.LOCATIONS, le=2 * limits.LOCATIONS)]
START = "1.0"
"""The first room’s id."""


class DungeonOptions(Options):
    health: Annotated[int, Field(ge=1, le=limits.NUMBER), Asked("Starting Health")] = 10
    start: Annotated[Name, Asked("Where the party starts")] = "Entrance"
    hand_limit: Annotated[
        HandLimit, Asked("Hand limit", "Items and cards together. 0 is no limit.", folded=True)
    ] = 0


class Room(Model):
    id: Key
    """The entry that revealed it and its position, as in `12.3`; or only its position."""
    name: StoredName
    x: Coordinate
    y: Coordinate

    @property
    def lasting(self) -> bool:
        """A room from state format 1 has only its position, which a mend can give to another."""
        return "." in self.id

    @property
    def mention(self) -> str | Message:
        return message("place_called", id=self.id, name=self.name) if self.lasting else self.name


class Point(Model):
    name: StoredName
    room: Index
    needs: StoredName | None = None


class Map(Model):
    """Five lists that only grow, so their lengths say what the map was at any earlier moment."""

    rooms: list[Room] = Field(min_length=1, max_length=limits.LOCATIONS)
    passages: list[tuple[Index, Index]] = Field(default_factory=list)
    explored: list[Index] = Field(default_factory=list)
    points: list[Point] = Field(default_factory=list)
    resolved: list[Index] = Field(default_factory=list)

    def lengths(self) -> list[int]:
        return [len(each) for each in vars(self).values()]

    def shrink_to(self, lengths: list[int]) -> None:
        for each, length in zip(vars(self).values(), lengths, strict=True):
            del each[length:]

    def names(self, rooms: Iterable[int]) -> list[str]:
        return [self.rooms[room].name for room in rooms]

    def index(self, room_id: str | None) -> int:
        return [room.id for room in self.rooms].index(room_id or "")

    def room(self, room_id: str | None) -> Room:
        return self.rooms[self.index(room_id)]

    def neighbours(self, room: int) -> list[int]:
        return [b if a == room else a for a, b in self.passages if room in (a, b)]

    def open_points(self) -> list[Point]:
        resolved = set(self.resolved)
        return [point for index, point in enumerate(self.points) if index not in resolved]


class Thing(Model):
    """An item or a card."""

    name: StoredName
    kind: Kind
    single_use: bool
    any_time: bool
    text: Annotated[str, Field(max_length=limits.NOTE_LENGTH)] | None


class Met(Model):
    """A thing that the table has come across, and what it did for whoever last used it."""

    thing: Thing
    user: str | None = None
    then: list[AnyEffect] = Field(default_factory=list)


class Beginning(Model):
    """How the chapter began."""

    map: list[Index] = Field(min_length=5, max_length=5)
    players: list[Player]
    holds: dict[str, list[Thing]]
    hand_limit: HandLimit


class DungeonState(State):
    chapter: Index = 1
    won: bool = False
    map: Map
    holds: dict[str, list[Thing]]
    hand_limit: HandLimit
    actions_left: Index = 1
    fresh: Index | None = None
    """The room that the latest move explored, which the table is asked to describe."""
    met: list[Met] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    """How the latest few begin. The history holds them all, whole."""
    began: Beginning

    @property
    def party(self) -> list[Player]:
        return self.with_status("active", "incapacitated")


DungeonGame = Game[DungeonOptions, DungeonState]
DungeonPlay = Play[DungeonOptions, DungeonState]
DungeonWait = Wait[DungeonOptions, DungeonState]


def with_room_ids(state: Any) -> Json:
    """From state format 1, in which rooms had no ids and players stood on their names."""
    ids = {}
    for position, room in enumerate(state["map"]["rooms"]):
        ids[room["name"]] = room["id"] = str(position) if position else START
    for player in (*state["players"], *state["began"]["players"]):
        player["at"] = ids[player["at"]]
    return dict(state)


def opening(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"


def made_up(stem: str, first: int, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    return next(name for n in count(first) if fold(name := f"{stem} {n}") not in folded)
