"""The rules of a turn, and the effects that an action lists."""

from collections.abc import Iterator

from companion.engine import Adjust, Malformed, Offer, Player, Refusal, dispatch, limits
from companion.games.dungeon import actions, rooms, things
from companion.games.dungeon.model import DungeonPlay, DungeonState, Point, Thing, opening

NOTES_KEPT = 3
NOTE_OPENING = 200


def _fallen(play: DungeonPlay, player: Player) -> bool:
    """A fallen player acts only if the table insists, and takes nobody's turn by it."""
    if player.status != "incapacitated":
        return False
    play.insist("incapacitation", "{player:name} is incapacitated.", player=player.id)
    return True


def spend_action(play: DungeonPlay, player_id: str) -> Player:
    state = play.state
    player = state.player(player_id)
    play.refuse_if_stale()
    if not _fallen(play, player):
        play.take_turn(player.id)
        if not state.actions_left:
            play.insist("action", "{player:name} has used this turn’s action.", player=player.id)
        state.actions_left = max(0, state.actions_left - 1)
    state.fresh = None
    return player


def move(play: DungeonPlay, action: actions.Move) -> None:
    chart, player = play.state.map, spend_action(play, action.player)
    origin, target = rooms.where(chart, player), rooms.find(chart, action.to)
    action.to = chart.rooms[target].name
    if origin == target:
        raise Refusal("moving", "{player:name} is already there.", player=player.id)
    if target not in chart.neighbours(origin):
        play.insist("moving", "No passage joins {at} and {to}.", at=player.at, to=action.to)
    player.at = action.to
    rooms.explore(play, target)


def explore(play: DungeonPlay, action: actions.Explore) -> None:
    rooms.explore(play, rooms.where(play.state.map, spend_action(play, action.player)))
    apply_effects(play, action)


def resolve(play: DungeonPlay, action: actions.Resolve) -> None:
    chart, player = play.state.map, spend_action(play, action.player)
    index = rooms.find_point(chart, rooms.where(chart, player), action.poi)
    point = chart.points[index]
    action.poi = point.name
    if index in chart.resolved:
        raise Refusal("points", "{name} is already resolved.", name=point.name)
    if point.needs and (key := things.held(play.state, player.id, point.needs)):
        things.use_up(play, player, key)
    elif point.needs:
        text = "{name} needs {needs}, which {player:name} does not hold."
        play.insist("points", text, name=point.name, needs=point.needs, player=player.id)
    chart.resolved.append(index)
    rooms.explore(play, point.room)
    apply_effects(play, action)


def use(play: DungeonPlay, action: actions.Use) -> None:
    player = spend_action(play, action.player)
    _wield(play, player, things.find(play.state, player.id, action.name, "item"), action)


def play_card(play: DungeonPlay, action: actions.PlayCard) -> None:
    player = play.state.player(action.player)
    card = things.find(play.state, player.id, action.name, "card")
    things.refuse_retired(play.state, player)
    if not card.any_time:
        play.refuse_if_stale()
    if not _fallen(play, player) and not card.any_time and play.state.turn != player.id:
        play.insist("things", "{name} is played on one’s own turn only.", name=card.name)
    _wield(play, player, card, action)


def _wield(
    play: DungeonPlay, player: Player, thing: Thing, action: actions.Use | actions.PlayCard
) -> None:
    action.name = thing.name
    things.use_up(play, player, thing)
    apply_effects(play, action)
    things.remember(play.state, thing, player.id, action.then)


def grant_actions(play: DungeonPlay, count: int) -> None:
    if play.state.turn is None:
        raise Refusal("action", "It is nobody’s turn.")
    play.state.actions_left = min(play.state.actions_left + count, limits.NUMBER)


def note(play: DungeonPlay, text: str) -> None:
    play.state.notes = [opening(text, NOTE_OPENING), *play.state.notes][:NOTES_KEPT]
    play.say("note", text=text)


def apply_effects(play: DungeonPlay, action: actions.WithEffects) -> None:
    for number, effect in enumerate(action.then, 1):
        try:
            _apply_effect(play, effect)
        except Malformed as fault:
            raise fault.within(f"Effect {number}") from None
        except Refusal as why:
            text = "Effect {number} ({effect:term}) is refused, so nothing was recorded. {why}"
            refusal = Refusal(why.rule, text, number=number, effect=effect.type, why=why)
            refusal.overridable = why.overridable
            raise refusal from None


def _apply_effect(play: DungeonPlay, effect: actions.Effect) -> None:
    if isinstance(effect, actions.Reveal):
        rooms.reveal(play, effect, anywhere=True)
        said = play.game.headline(play.state, effect)
    else:
        said = dispatch(play, effect)
    if not isinstance(effect, Adjust | actions.AddNote):
        play.effects.events.append(said)


def settle(play: DungeonPlay) -> None:
    state = play.state
    for player in state.party:
        play.set_status(player, "active" if player.counters["health"] else "incapacitated")
    if state.turn and not state.actions_left and not _names(state, state.turn, "card"):
        play.end_turn()


def _names(state: DungeonState, player_id: str, *kinds: str) -> list[str]:
    return list(dict.fromkeys(each.name for each in state.holds[player_id] if each.kind in kinds))


def can_resolve(state: DungeonState, player_id: str, point: Point) -> bool:
    return not point.needs or things.held(state, player_id, point.needs) is not None


def adjust_all(play: DungeonPlay, by: int) -> None:
    for player in play.state.party:
        play.change(player, "health", by)


def offers(state: DungeonState) -> Iterator[Offer]:
    """Those of a chapter under way. An offer with nothing to choose from is left out."""
    return (each for each in _candidates(state) if all(each.choices.values()))


def _candidates(state: DungeonState) -> Iterator[Offer]:
    chart, player = state.map, state.player(state.turn or "")
    here = rooms.where(chart, player)
    if state.actions_left:
        points = [each for each in chart.open_points() if each.room == here]
        ready = [each.name for each in points if can_resolve(state, player.id, each)]
        yield Offer("move", player.id, {"to": chart.names(chart.neighbours(here))})
        yield Offer("explore", player.id)
        yield Offer("resolve", player.id, {"poi": ready})
        yield Offer("use", player.id, {"name": _names(state, player.id, "item")})
    yield Offer("play", player.id, {"name": _names(state, player.id, "card")})
    yield Offer("end_turn", player.id)
    for each in state.party:
        names = _names(state, each.id, "item", "card")
        near = [other for other in state.party if other.at == each.at and other is not each]
        takers = [other.id for other in near if things.has_room(state, other)]
        if each is not player and each.status == "active":
            cards = [things.find(state, each.id, n, "card") for n in _names(state, each.id, "card")]
            yield Offer("play", each.id, {"name": [card.name for card in cards if card.any_time]})
        if things.has_room(state, each):
            yield Offer("gain", each.id, {"kind": ["item", "card"], "single_use": [False, True]})
        yield Offer("give", each.id, {"name": names, "to": takers})
        yield Offer("discard", each.id, {"name": names})
    if len(chart.rooms) < limits.LOCATIONS:
        yield Offer("reveal", choices={"next_to": chart.names(chart.explored)})
    yield Offer("add_poi", choices={"at": [room.name for room in chart.rooms]})
    yield Offer("adjust_all", choices={"by": [-1, 1]})
    yield Offer("win_chapter")
