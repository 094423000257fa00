"""A co-operative dungeon campaign. The table records its map, cards and story as it meets them."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping

from companion.engine import (
    ACTIVE,
    RETIRED,
    Action,
    Adjust,
    Counter,
    EndTurn,
    Game,
    Json,
    Message,
    Offer,
    Outcome,
    Player,
    Say,
    Scene,
    Status,
    fold,
    message,
    require,
)
from companion.games.dungeon import actions, chapters, rooms, scene, things, turns, words
from companion.games.dungeon.dialogs import Dialogs
from companion.games.dungeon.model import DungeonOptions, DungeonPlay, DungeonState

ACTIONS = (
    actions.Move, actions.Explore, actions.Resolve, actions.Use, actions.PlayCard, EndTurn,
    actions.Reveal, actions.Connect, actions.AddPoint, actions.Gain, actions.Give, actions.Discard,
    actions.ExtraAction, actions.SetHandLimit, actions.AddNote, actions.Rename, actions.Event,
    actions.AdjustAll, actions.WinChapter, actions.NextChapter, actions.RetryChapter,
)  # fmt: skip


class Dungeon(Game[DungeonOptions, DungeonState]):
    id = template = "dungeon"
    title = "Dungeon"
    blurb = "A campaign for one party: Health, a map that grows, items, cards and chapters."
    icon = "swords"
    origin = "From the tracking rules of a co-operative adventure, which give no title or author."
    players = (1, 8)
    main, score = "health", "points"
    takes_latecomers = keeps_notes = True

    options_type = DungeonOptions
    state_type = DungeonState
    actions = ACTIONS
    statuses = (
        ACTIVE,
        Status("incapacitated", "Incapacitated", "skull", in_game=True, settable=False),
        RETIRED,
    )
    rules = words.RULES
    messages = words.MESSAGES
    terms = words.TERMS

    def __init__(self, options: DungeonOptions) -> None:
        super().__init__(options)
        self.counters = (
            Counter("health", "Health", "heart", options.health, max="max_health"),
            Counter("max_health", "Max health", "heart-plus", options.health, min=1),
            Counter("points", "Points", "star"),
        )

    def set_up(self, players: list[Player]) -> DungeonState:
        return chapters.first_chapter(self.options, players)

    def offers(self, state: DungeonState) -> Iterator[Offer]:
        if not state.outcome:
            yield from turns.offers(state)
        elif state.party:
            yield Offer("next_chapter" if state.won else "retry_chapter")

    def apply(self, play: DungeonPlay, action: Action) -> None:
        match action:
            case actions.Move():
                turns.move(play, action)
            case actions.Explore():
                turns.explore(play, action)
            case actions.Resolve():
                turns.resolve(play, action)
            case actions.Use():
                turns.use(play, action)
            case actions.PlayCard():
                turns.play_card(play, action)
            case EndTurn():
                play.take_turn(action.player)
                play.end_turn()
            case actions.Reveal():
                rooms.reveal(play, action)
            case actions.Connect():
                rooms.connect(play, action)
            case actions.AddPoint():
                rooms.add_point(play, action)
            case actions.Gain():
                things.gain(play, action)
            case actions.Give():
                things.give(play, action)
            case actions.Discard():
                things.discard(play, action)
            case actions.ExtraAction():
                turns.grant_actions(play, action.count)
            case actions.SetHandLimit():
                play.state.hand_limit = action.limit
            case actions.AddNote():
                turns.note(play, action.text)
            case actions.Rename(at=str(at)):
                rooms.rename_point(play, action, at)
            case actions.Rename(player=str(player)):
                things.rename(play, action, player)
            case actions.Rename():
                rooms.rename_room(play, action)
            case actions.Event():
                turns.apply_effects(play, action)
            case actions.AdjustAll():
                turns.adjust_all(play, action.by)
            case actions.WinChapter():
                play.state.won = True
            case actions.NextChapter():
                chapters.go_on(play)
            case actions.RetryChapter():
                chapters.retry(play)

    def headline(self, state: DungeonState, action: Action) -> Message:
        match action:
            case actions.Explore(player=player):
                return message("explore", player=player, at=state.player(player).at or "")
            case actions.Reveal(name=str(name)):
                return message("reveal", name=name, next_to=action.next_to)
            case actions.AddPoint(name=str(name), needs=str(needs)):
                return message("add_locked_poi", name=name, at=action.at, needs=needs)
            case actions.AddNote():
                return message("add_note")
            case actions.SetHandLimit(limit=0):
                return message("lift_hand_limit")
            case actions.Event(then=[Adjust(player=str(player)) as only]):
                return message("adjust", player=player, counter=only.counter, by=only.by)
            case actions.NextChapter() | actions.RetryChapter():
                return message(action.type, chapter=state.chapter)
        return super().headline(state, action)

    def settle(self, play: DungeonPlay) -> None:
        turns.settle(play)

    def outcome(self, state: DungeonState) -> Outcome | None:
        return chapters.outcome(state)

    def begin_turn(self, play: DungeonPlay, player: Player) -> None:
        play.state.actions_left = 1

    def places(self, state: DungeonState) -> Mapping[str, str]:
        return {room.name: room.name for room in state.map.rooms}

    def place(self, play: DungeonPlay, player: Player, at: str) -> None:
        chart = play.state.map
        player.at = chart.rooms[rooms.find(chart, at)].name

    def join(self, play: DungeonPlay, player: Player) -> None:
        player.at = play.state.map.rooms[0].name
        play.state.holds[player.id] = []

    def prompt(self, state: DungeonState) -> Message:
        player = state.player(state.turn or "")
        key = {0: "ask_card", 1: "ask_action"}.get(state.actions_left, "ask_actions")
        if key == "ask_action" and not state.map.explored:
            key = "ask_explore"
        return message(key, player=player.id, count=state.actions_left, at=player.at or "")

    def describe(self, state: DungeonState) -> Json:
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

    def describe_player(self, state: DungeonState, player: Player) -> Json:
        return {"holds": [thing.name for thing in state.holds[player.id]]}

    def scene(self, state: DungeonState, say: Say) -> Scene:
        return scene.scene(state, say)

    def dialogs(self, state: DungeonState) -> Dialogs:
        return Dialogs(state)

    def board_differences(self, before: DungeonState, after: DungeonState) -> Iterator[Message]:
        for one, other, keys in (
            (before, after, ("hide_rooms", "reopen_points", "take_things")),
            (after, before, ("show_rooms", "close_points", "return_things")),
        ):
            spots = {(room.x, room.y) for room in other.map.rooms}
            kept = self.places(other)
            only = [r.name for r in one.map.rooms if (r.x, r.y) not in spots and r.name not in kept]
            if only:
                yield message(keys[0], rooms=only)
            if points := _resolved(one) - _resolved(other):
                yield message(keys[1], points=list(points))
            for player, hand in one.holds.items():
                had = Tally(thing.name for thing in other.holds.get(player, []))
                if extra := Tally(thing.name for thing in hand) - had:
                    yield message(keys[2], things=list(extra.elements()), player=player)

    def check(self, state: DungeonState) -> None:
        chart, began = state.map, state.began
        names = self.places(state)
        require(len(set(map(fold, names))) == len(chart.rooms), "Two locations share a name")
        spots = {(room.x, room.y) for room in chart.rooms}
        require(len(spots) == len(chart.rooms), "Two locations are drawn in one place")
        require(state.fresh is None or state.fresh in chart.explored, "An unexplored room is new")
        require(state.holds.keys() == {each.id for each in state.players}, "A hand has no player")
        require(all(each.at for each in state.players), "A player is in no location")
        require(began.map[0], "The chapter began with no location")
        start = chart.model_copy(update={name: [*each] for name, each in vars(chart).items()})
        start.shrink_to(began.map)
        for each in (chart, start):
            named = [*each.explored, *(p.room for p in each.points), *map(max, each.passages)]
            require(max(named, default=0) < len(each.rooms), "The map names an unknown location")
            require(
                max(each.resolved, default=-1) < len(each.points), "An unknown point is resolved"
            )
        for player in began.players:
            require(player.at in start.names(range(len(start.rooms))), "A player began off the map")
            require(player.counters.keys() == {c.id for c in self.counters}, "A counter is missing")


def _resolved(state: DungeonState) -> Tally[str]:
    return Tally(state.map.points[index].name for index in state.map.resolved)
