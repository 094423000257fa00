"""The map from outside: in words, as JSON, and as an import must have it."""

from collections.abc import Iterator, Mapping

from companion.engine.maps.model import START, Map, WithMap
from companion.engine.messages import Value
from companion.engine.renames import Named
from companion.engine.soundness import require
from companion.engine.values import Json, fold

MESSAGES = {
    "move": "{player:name} moves to {to}",
    "resolve": "{player:name} resolves {poi}",
    "reveal": "{name} is revealed beside {next_to}",
    "reveal_on_floor": "{name} is revealed on {floor}, by stairs from {next_to}",
    "connect": "A passage joins {a} and {b}",
    "add_poi": "{name} is found in {at}",
    "add_locked_poi": "{name} is found in {at}, and needs {needs}",
    "rename": "{name} is renamed {to}",
    "remove_room": "{at} is removed from the map",
    "attach_room": "{at} is now beside {next_to}",
    "disconnect": "No passage joins {a} and {b} now",
    "set_floor": "{at} is now on {floor}",
    "set_explored": "{at} is marked explored",
    "set_unexplored": "{at} is marked unexplored",
    "point_needs": "{name} now needs {needs}",
    "point_unlocked": "{name} now needs nothing",
    "point_resolved": "{name} is marked resolved",
    "point_reopened": "{name} is marked unresolved",
    "point_moved": "{name} is now in {at}",
    "remove_poi": "{name} is removed from {at}",
    "hide_rooms": "Take {rooms} off the map",
    "show_rooms": "Put {rooms} on the map",
    "show_room": "Put {name} on the map, beside {next_to}",
    "call_it": "Rename {name} to {to}",
    "open_passage": "Add a passage between {a} and {b}",
    "close_passage": "Remove the passage between {a} and {b}",
    "put_on_floor": "Put {rooms} on {floor}",
    "explore_rooms": "Mark {rooms} explored",
    "unexplore_rooms": "Mark {rooms} unexplored",
    "put_point": "Put {name} in {at}",
    "take_point": "Take {name} out of {at}",
    "move_point": "Move {name} to {at}",
    "reopen_points": "Mark {points} unresolved",
    "close_points": "Mark {points} resolved",
}
TERMS = {
    "adjust": "a counter",
    "place": "moving a piece",
    "reveal": "a new room",
    "connect": "a passage",
    "add_poi": "a Point of Interest",
}


def places(state: WithMap) -> Mapping[str, str]:
    return {room.id: room.name for room in state.map.rooms} if state.map else {}


def mention(state: WithMap, place: str) -> Value:
    return state.chart.room(place).mention


def named(state: WithMap) -> Iterator[Named]:
    if chart := state.map:
        yield from (Named("room", room.name) for room in chart.rooms)
        yield from (Named("floor", floor) for floor in chart.floors())
        yield from (Named("point", each.name, chart.rooms[each.room].id) for each in chart.points)


def locations(chart: Map) -> Json:
    explored, resolved = set(chart.explored), set(chart.resolved)
    lists: list[dict[str, list[str]]] = [
        {"next_to": [], "unresolved": [], "resolved": []} for _ in chart.rooms
    ]
    for a, b in chart.passages:
        lists[a]["next_to"].append(chart.rooms[b].name)
        lists[b]["next_to"].append(chart.rooms[a].name)
    for index, point in enumerate(chart.points):
        lists[point.room]["resolved" if index in resolved else "unresolved"].append(point.name)
    return {
        room.name: {
            **{key: [*names] for key, names in lists[index].items()},
            "explored": index in explored,
            "floor": room.floor,
        }
        for index, room in enumerate(chart.rooms)
    }


def blank_choices(chart: Map | None) -> dict[str, list[tuple[str, str]]]:
    every, unresolved = (chart.points, chart.open_points()) if chart else ([], [])
    return {
        "point": [(each.name, each.name) for each in unresolved],
        "any_point": [(each.name, each.name) for each in every],
    }


def check(chart: Map) -> None:
    rooms = chart.rooms
    require(len({room.id for room in rooms}) == len(rooms), "Two locations share an id")
    require(len({fold(room.name) for room in rooms}) == len(rooms), "Two locations share a name")
    spots = {(room.floor, room.x, room.y) for room in rooms}
    require(len(spots) == len(rooms), "Two locations are drawn in one place")
    floors = chart.floors()
    require(len({*map(fold, floors)}) == len(floors), "Two floors share a name")
    require(rooms[0].id == START, "The first location has the wrong id")
    named = [*chart.explored, *(p.room for p in chart.points), *map(max, chart.passages)]
    require(max(named, default=0) < len(rooms), "The map names an unknown location")
    require(max(chart.resolved, default=-1) < len(chart.points), "An unknown point is resolved")
