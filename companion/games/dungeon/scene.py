"""What the dungeon's screen and its forms show."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from companion.engine import Adjust, Json, Message, message
from companion.games.dungeon import actions, chapters, drawing, rooms, things, turns
from companion.games.dungeon.model import DungeonState, Point, Thing, opening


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


class Scene:
    def __init__(self, state: DungeonState) -> None:
        self._state = state
        chart = state.map
        here = rooms.where(chart, state.player(state.turn or state.last_turn or state.first))
        acts = bool(state.turn and state.actions_left)
        self.here = chart.rooms[here].name
        self.drawing = drawing.draw(state, here, chart.neighbours(here) if acts else [])
        self.points = [
            (point, turns.can_resolve(state, state.turn or "", point))
            for point in (chart.open_points() if acts else [])
            if point.room == here
        ]
        self.unexplored = acts and here not in chart.explored
        surveyed = here if state.fresh is None else state.fresh
        self.survey = chart.rooms[surveyed].name if surveyed in chart.explored else None
        """The room to which one tap adds a neighbour or a Point of Interest."""
        self.lost = chapters.lost(state)

    @cached_property
    def plea(self) -> Message | None:
        """Who has fallen, who can heal them, and what they hold that has healed before."""
        state = self._state
        fallen, standing = state.with_status("incapacitated"), state.with_status("active")
        if not (fallen and standing):
            return None
        remedies = {
            met.thing.name
            for met in state.met
            for each in met.then
            if isinstance(each, Adjust) and each.counter == "health" and each.by > 0
        }
        key = "pleas" if fallen[1:] else "plea"
        plea = message(key, fallen=[p.id for p in fallen], helpers=[p.id for p in standing])
        for player in standing:
            if held := sorted(remedies & {thing.name for thing in state.holds[player.id]}):
                plea = message("plea_remedy", plea=plea, player=player.id, things=held)
        return plea

    @property
    def open_points(self) -> list[tuple[str, Point]]:
        chart = self._state.map
        return [(chart.rooms[point.room].name, point) for point in chart.open_points()]

    def hand(self, player: str) -> tuple[tuple[str, str, str], ...]:
        held = self._state.holds[player]
        return tuple((each.name, each.kind, opening(each.text or "", 90)) for each in held)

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
