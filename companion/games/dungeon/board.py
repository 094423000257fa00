"""The dungeon from outside: as JSON, as the hands must change it, and as an import must have it."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping

from companion.engine import (
    Json,
    Message,
    Player,
    Value,
    fold,
    message,
    require,
)
from companion.games.dungeon.model import (
    START,
    DungeonGame,
    DungeonState,
)


def places(state: DungeonState) -> Mapping[str, str]:
    return {room.id: room.name for room in state.map.rooms}


def mention(state: DungeonState, place: str) -> Value:
    return state.map.room(place).mention


def describe(state: DungeonState) -> Json:
    chart = state.map
    explored, resolved = set(chart.explored), set(chart.resolved)
    lists: list[dict[str, list[str]]] = [
        {"next_to": [], "unresolved": [], "resolved": []} for _ in chart.rooms
    ]
    for a, b in chart.passages:
        lists[a]["next_to"].append(chart.rooms[b].name)
        lists[b]["next_to"].append(chart.rooms[a].name)
    for index, point in enumerate(chart.points):
        lists[point.room]["resolved" if index in resolved else "unresolved"].append(point.name)
    locations: Json = {
        room.name: {**{k: [*v] for k, v in lists[index].items()}, "explored": index in explored}
        for index, room in enumerate(chart.rooms)
    }
    return {
        "chapter": state.chapter,
        "locations": locations,
        "actions_left": state.actions_left if state.turn else 0,
        "hand_limit": state.hand_limit,
    }


def describe_player(state: DungeonState, player: Player) -> Json:
    return {"holds": [thing.name for thing in state.holds[player.id]]}


def differences(before: DungeonState, after: DungeonState) -> Iterator[Message]:
    for one, other, keys in (
        (before, after, ("hide_rooms", "reopen_points", "take_things")),
        (after, before, ("show_rooms", "close_points", "return_things")),
    ):
        spots = {(room.x, room.y) for room in other.map.rooms}
        kept = {room.name for room in other.map.rooms}
        only = [r.name for r in one.map.rooms if (r.x, r.y) not in spots and r.name not in kept]
        if only:
            yield message(keys[0], rooms=only)
        if points := _resolved(one) - _resolved(other):
            yield message(keys[1], points=list(points))
        for player, hand in one.holds.items():
            had = Tally(thing.name for thing in other.holds.get(player, []))
            if extra := Tally(thing.name for thing in hand) - had:
                yield message(keys[2], things=list(extra.elements()), player=player)


def _resolved(state: DungeonState) -> Tally[str]:
    return Tally(state.map.points[index].name for index in state.map.resolved)


def check(game: DungeonGame, state: DungeonState) -> None:
    chart, began = state.map, state.began
    names = places(state).values()
    require(len(names) == len(chart.rooms), "Two locations share an id")
    require(len(set(map(fold, names))) == len(chart.rooms), "Two locations share a name")
    spots = {(room.x, room.y) for room in chart.rooms}
    require(len(spots) == len(chart.rooms), "Two locations are drawn in one place")
    require(state.fresh is None or state.fresh in chart.explored, "An unexplored room is new")
    require(state.holds.keys() == {each.id for each in state.players}, "A hand has no player")
    require(all(each.at for each in state.players), "A player is in no location")
    require(chart.rooms[0].id == START, "The first location has the wrong id")
    require(began.map[0], "The chapter began with no location")
    start = chart.model_copy(update={name: [*each] for name, each in vars(chart).items()})
    start.shrink_to(began.map)
    for each in (chart, start):
        named = [*each.explored, *(p.room for p in each.points), *map(max, each.passages)]
        require(max(named, default=0) < len(each.rooms), "The map names an unknown location")
        require(max(each.resolved, default=-1) < len(each.points), "An unknown point is resolved")
    for player in began.players:
        require(player.at in {room.id for room in start.rooms}, "A player began off the map")
        require(player.counters.keys() == {c.id for c in game.counters}, "A counter is missing")
