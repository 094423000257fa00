"""What the dungeon's dialogs show."""

from collections import Counter
from dataclasses import dataclass, field

from companion.engine import Adjust, Json
from companion.games.dungeon import actions, rooms, things
from companion.games.dungeon.model import DungeonState, Point, Thing


@dataclass(frozen=True)
class Site:
    """One location, in full."""

    name: str
    explored: bool
    next_to: list[str]
    elsewhere: list[str]
    unresolved: list[Point]
    resolved: list[Point]


@dataclass(frozen=True)
class Draft:
    """The effects with which "What happened?" opens."""

    amounts: Counter[tuple[str, str]] = field(default_factory=Counter)
    others: list[Json] = field(default_factory=list)


class Dialogs:
    def __init__(self, state: DungeonState) -> None:
        self._state = state

    @property
    def open_points(self) -> list[tuple[str, Point]]:
        chart = self._state.map
        return [(chart.rooms[point.room].name, point) for point in chart.open_points()]

    def site(self, name: str) -> Site:
        chart = self._state.map
        room = rooms.find(chart, name)
        near = chart.neighbours(room)
        return Site(
            chart.rooms[room].name,
            room in chart.explored,
            chart.names(near),
            chart.names(each for each in range(len(chart.rooms)) if each not in (room, *near)),
            [point for point in chart.open_points() if point.room == room],
            [chart.points[each] for each in chart.resolved if chart.points[each].room == room],
        )

    def thing(self, player: str, name: str, kind: str | None) -> Thing:
        return things.find(self._state, player, name, kind)

    def draft(self, name: str = "", user: str = "") -> Draft:
        """What that thing did last time, with this user in the place of the last one."""
        met, draft = things.recall(self._state, name), Draft()
        swapped = {met.user: user, user: met.user or user} if met else {}
        for each in met.then if met else []:
            if isinstance(each, Adjust) and each.player:
                draft.amounts[swapped.get(each.player, each.player), each.counter] += each.by
            elif isinstance(each, actions.Gain):
                player = swapped.get(each.player, each.player)
                draft.others.append({**each.as_json(), "player": player})
            else:
                draft.others.append(each.model_dump(include={"type", "count"}))
        return draft
