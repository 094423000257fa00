"""What a sheet's parts mean in play."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from companion.engine import Malformed, Offer, Outcome, Player, Refusal, index_of, leaders, message
from companion.games.sheet import model, names
from companion.games.sheet.format import ButtonPart
from companion.games.sheet.model import SheetPlay, SheetState
from companion.games.sheet.reading import Sheet

Part = TypeVar("Part")


def holds(sheet: Sheet, state: SheetState, player: Player, when: str) -> bool:
    def value(name: str) -> int:
        if name in sheet.file.counters:
            return state.value(player, name)
        return len(state.ticked[name]) if name in state.ticked else state.round

    return sheet.conditions[when].holds(value)


def statuses_of(sheet: Sheet, state: SheetState, player: Player) -> list[str]:
    """All that apply, those that block first."""
    statuses = sheet.file.statuses
    found = [name for name, each in statuses.items() if holds(sheet, state, player, each.when)]
    return sorted(found, key=lambda name: not statuses[name].blocks)


def blocked(sheet: Sheet, player: Player) -> bool:
    return player.status in sheet.file.statuses and sheet.file.statuses[player.status].blocks


def _named(field: str, name: str, parts: Mapping[str, Part]) -> Part:
    if names.key(name) not in parts:
        raise Malformed(f"“{field}”: {names.no_such(field, name, parts)}")
    return parts[names.key(name)]


def _at_table(play: SheetPlay, player_id: str) -> Player:
    player = play.state.player(player_id)
    if player.status == "retired":
        raise Refusal("players", "{player:name} has left the table.", player=player.id)
    return player


def lacks(sheet: Sheet, state: SheetState, player: Player, button: ButtonPart) -> str | None:
    """Why the button does not work for this player now."""
    if button.when and not holds(sheet, state, player, button.when):
        return f"works only when {sheet.in_words(button.when)}"
    counters = [(name, sheet.file.counters[name]) for name in button.spend]
    spare = (state.value(player, n) > (0 if c.min == "none" else c.min) for n, c in counters)
    if counters and not any(spare):
        return f"needs {' or '.join(each.label for _, each in counters)}"
    return None


def press(sheet: Sheet, play: SheetPlay, action: model.Press) -> None:
    button, player = (
        _named("button", action.button, sheet.file.buttons),
        _at_table(play, action.player),
    )
    action.button = names.key(action.button)
    if blocked(sheet, player):
        text = "{player:name} is {status:status}, and may press nothing."
        play.insist("statuses", text, player=player.id, status=player.status)
    elif sheet.file.turns and not button.any_time:
        play.take_turn(player.id)
    if why := lacks(sheet, play.state, player, button):
        play.insist("buttons", "{button} {why}.", button=button.label, why=why)
    cause = message("button", label=button.label)
    play.spend(player, button.spend, cause)
    # A cap moves before what it caps, so that one button can raise both.
    caps = {each.max for each in sheet.file.counters.values()}
    for counter in sorted(button.change, key=lambda name: name not in caps):
        play.change(player, counter, button.change[counter], cause)
    if button.ends_turn and play.state.turn == player.id:
        play.end_turn()


def end_turn(sheet: Sheet, play: SheetPlay, player_id: str) -> None:
    if not sheet.file.turns:
        raise Refusal("turn", "This sheet has no turns.")
    play.take_turn(player_id)
    play.end_turn()


def pass_turn(sheet: Sheet, play: SheetPlay) -> None:
    """A round ends when the turn goes past whoever went first."""
    state, before = play.state, play.state.last_turn
    play.next_in_seating_order()
    order = [player.id for player in state.seated_from(state.first)]
    if sheet.file.rounds and before and order.index(state.turn or before) <= order.index(before):
        state.round += 1


def next_round(sheet: Sheet, play: SheetPlay) -> None:
    if not sheet.file.rounds or sheet.file.turns:
        raise Refusal("sheet", "This sheet’s rounds are not advanced by hand.")
    play.refuse_if_stale()
    play.state.round += 1
    # Each round is a new moment, so two phones that both tap advance it once.
    play.state.turns += 1


def tick(sheet: Sheet, play: SheetPlay, action: model.Tick) -> None:
    entries = _named("checklist", action.checklist, sheet.file.checklists).entries
    if (index := index_of(action.name, entries)) is None:
        raise Malformed(f"“name”: that checklist has no entry “{action.name}”.")
    action.checklist, action.name = names.key(action.checklist), entries[index]
    ticked = set(play.state.ticked[action.checklist])
    if action.done == (index in ticked):
        text = "{name} is already ticked." if action.done else "{name} is not ticked."
        raise Refusal("sheet", text, name=action.name)
    play.state.ticked[action.checklist] = sorted(ticked ^ {index})


def gain(sheet: Sheet, play: SheetPlay, player_id: str, name: str) -> None:
    if not sheet.file.items:
        raise Refusal("sheet", "This sheet has no items.")
    play.state.holds[_at_table(play, player_id).id].append(name)


def discard(play: SheetPlay, action: model.Give | model.Discard) -> None:
    hand = play.state.holds[play.state.player(action.player).id]
    if (index := index_of(action.name, hand)) is None:
        text = "{player:name} holds no {name}."
        raise Refusal("sheet", text, player=action.player, name=action.name)
    action.name = hand.pop(index)


def settle(sheet: Sheet, play: SheetPlay) -> None:
    for player in play.state.present:
        play.set_status(player, next(iter(statuses_of(sheet, play.state, player)), "active"))


def _is_over(sheet: Sheet, state: SheetState) -> bool:
    end, players = sheet.end, state.present

    def each(when: str) -> Iterator[bool]:
        return (holds(sheet, state, player, when) for player in players)

    standing = sum(not blocked(sheet, player) for player in players)
    return bool(
        state.called
        or not players
        or (end.when and any(each(end.when)))
        or (end.when_any and any(each(sheet.file.statuses[end.when_any].when)))
        or (end.when_all and all(each(sheet.file.statuses[end.when_all].when)))
        or (end.after_rounds and state.round > end.after_rounds)
        or (sheet.winner == "last standing" and standing < min(2, len(state.players)))
    )


def outcome(sheet: Sheet, state: SheetState) -> Outcome | None:
    if not _is_over(sheet, state):
        return None
    players = state.present
    if sheet.score and players:
        winners = leaders(players, sheet.score, fewest=sheet.winner == "fewest")
        why = message(
            sheet.winner, counter=sheet.score, n=state.player(winners[0]).counters[sheet.score]
        )
    else:
        standing = [player.id for player in players if not blocked(sheet, player)]
        everyone = [player.id for player in players] if standing else []
        winners = {"last standing": standing, "everyone": everyone}.get(sheet.winner, [])
        why = message("standing" if sheet.winner == "last standing" else "together")
    key = "over" if not winners else "won" if len(winners) == 1 else "shared_win"
    return Outcome(winners=winners, reason=message(key, players=winners, why=why))


def offers(sheet: Sheet, state: SheetState) -> Iterator[Offer]:
    file, players = sheet.file, state.present
    for player in players:
        in_turn = not file.turns or state.turn == player.id
        buttons = [
            name
            for name, each in file.buttons.items()
            if (in_turn or each.any_time) and not lacks(sheet, state, player, each)
        ]
        if buttons and not blocked(sheet, player):
            yield Offer("press", player.id, {"button": buttons})
        if file.usual_items:
            yield Offer("gain", player.id, {"name": file.usual_items})
        if held := list(dict.fromkeys(state.holds[player.id])):
            yield Offer("discard", player.id, {"name": held})
            if others := [other.id for other in players if other is not player]:
                yield Offer("give", player.id, {"name": held, "to": others})
    for name, checklist in file.checklists.items():
        ticked = set(state.ticked[name])
        for done in (True, False):
            if some := [each for n, each in enumerate(checklist.entries) if (n in ticked) != done]:
                yield Offer("tick", choices={"checklist": [name], "name": some, "done": [done]})
    if state.turn:
        yield Offer("end_turn", state.turn)
    elif file.rounds and not file.turns:
        yield Offer("next_round")
    yield Offer("finish")
