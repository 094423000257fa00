"""The rules of the map: rooms, passages and Points of Interest."""

from companion.engine import Player, Refusal, index_of, limits
from companion.games.dungeon import actions, layout
from companion.games.dungeon.model import DungeonPlay, Map, Point, Room, made_up


def find(chart: Map, name: str) -> int:
    names = [room.name for room in chart.rooms]
    found = names.index(name) if name in names else index_of(name, names)
    if found is None:
        raise Refusal("revealing", "No location called {name} has been revealed.", name=name)
    return found


def where(chart: Map, player: Player) -> int:
    return find(chart, player.at or "")


def find_point(chart: Map, room: int, name: str) -> int:
    here = [index for index, point in enumerate(chart.points) if point.room == room]
    found = index_of(name, [chart.points[index].name for index in here])
    if found is None:
        text = "{at} has no Point of Interest called {name}."
        raise Refusal("points", text, at=chart.rooms[room].name, name=name)
    return here[found]


def _refuse_taken_room(name: str, others: list[Room]) -> None:
    if index_of(name, [room.name for room in others]) is not None:
        raise Refusal("revealing", "There is already a location called {name}.", name=name)


def _refuse_taken_point(name: str, room: int, others: list[Point]) -> None:
    if index_of(name, [point.name for point in others if point.room == room]) is not None:
        text = "There is already a Point of Interest called {name} there."
        raise Refusal("points", text, name=name)


def explore(play: DungeonPlay, room: int) -> None:
    chart = play.state.map
    if room not in chart.explored:
        chart.explored.append(room)
        play.state.fresh = room


def reveal(play: DungeonPlay, action: actions.Reveal, *, anywhere: bool = False) -> None:
    chart = play.state.map
    named = [action.next_to] if isinstance(action.next_to, str) else action.next_to
    beside = list(dict.fromkeys(find(chart, name) for name in named))
    names, new = chart.names(beside), len(chart.rooms)
    if new >= limits.LOCATIONS:
        raise Refusal("revealing", "The map is full, at {most} locations.", most=limits.LOCATIONS)
    action.next_to = names if len(names) > 1 else names[0]
    action.name = action.name or made_up("Room", new + 1, chart.names(range(new)))
    _refuse_taken_room(action.name, chart.rooms)
    if not anywhere and set(beside).isdisjoint(chart.explored):
        text = "Nobody has explored {rooms:or} yet, so what borders it is still hidden."
        play.insist("revealing", text, rooms=names)
    x, y = layout.free_spot(chart, beside)
    chart.rooms.append(Room(name=action.name, x=x, y=y))
    chart.passages += [(room, new) for room in beside]


def connect(play: DungeonPlay, action: actions.Connect) -> None:
    chart = play.state.map
    a, b = find(chart, action.a), find(chart, action.b)
    action.a, action.b = chart.names((a, b))
    if a == b:
        raise Refusal("moving", "A passage joins two different locations.")
    if b in chart.neighbours(a):
        raise Refusal("moving", "A passage already joins {a} and {b}.", a=action.a, b=action.b)
    chart.passages.append((a, b))


def add_point(play: DungeonPlay, action: actions.AddPoint) -> None:
    chart = play.state.map
    room = find(chart, action.at)
    action.at = chart.rooms[room].name
    taken = [point.name for point in chart.points]
    action.name = action.name or made_up("Point", len(taken) + 1, taken)
    _refuse_taken_point(action.name, room, chart.points)
    chart.points.append(Point(name=action.name, room=room, needs=action.needs))


def rename_room(play: DungeonPlay, action: actions.Rename) -> None:
    state = play.state
    room = state.map.rooms[find(state.map, action.name)]
    _refuse_taken_room(action.to, [each for each in state.map.rooms if each is not room])
    action.name, room.name = room.name, action.to
    for player in (*state.players, *state.began.players):
        if player.at == action.name:
            player.at = action.to


def rename_point(play: DungeonPlay, action: actions.Rename, at: str) -> None:
    chart = play.state.map
    point = chart.points[find_point(chart, find(chart, at), action.name)]
    _refuse_taken_point(action.to, point.room, [each for each in chart.points if each is not point])
    action.name, point.name = point.name, action.to
