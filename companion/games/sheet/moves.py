"""What a table can record in a sheet’s game."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from companion.engine import (
    Adjust,
    EndTurn,
    Malformed,
    Message,
    Offer,
    Player,
    Refusal,
    effects,
    end_turn,
    index_of,
    message,
)
from companion.games.sheet import model, names
from companion.games.sheet.model import SheetOptions, SheetPlay, SheetState, SheetWait
from companion.games.sheet.reading import Sheet
from companion.games.sheet.standing import affords, allows, blocked

Part = TypeVar("Part")


def _named(field: str, name: str, parts: Mapping[str, Part]) -> Part:
    if names.key(name) not in parts:
        raise Malformed(f"“{field}”: {names.no_such(field, name, parts)}")
    return parts[names.key(name)]


def _at_table(play: SheetPlay, player_id: str) -> Player:
    player = play.state.player(player_id)
    if player.status == "retired":
        raise Refusal("players", "{player:name} has left the table.", player=player.id)
    return player


def press(play: SheetPlay, action: model.Press) -> Message:
    sheet = play.options.sheet
    button = _named("button", action.button, sheet.file.buttons)
    player = _at_table(play, action.player)
    action.button = names.key(action.button)
    if blocked(sheet, player):
        text = "{player:name} is {status:status}, and may press nothing."
        play.insist("statuses", text, player=player.id, status=player.status)
    elif sheet.file.turns and not button.any_time:
        play.take_turn(player.id)
    if button.when and not allows(sheet, play.state, player, button):
        when = sheet.in_words(button.when)
        play.insist("buttons", "{button} works only when {when}.", button=button.label, when=when)
    if not affords(sheet, play.state, player, button):
        spent = [sheet.file.counters[name].label for name in button.spend]
        play.insist("buttons", "{button} needs {spent:or}.", button=button.label, spent=spent)
    cause = message("button", label=button.label)
    play.spend(player, button.spend, cause)
    changes = [Adjust(player=player.id, counter=name, by=by) for name, by in button.change.items()]
    effects.apply(play, changes, {}, cause, at_once=True)
    if button.ends_turn and play.state.turn == player.id:
        play.end_turn()
    return message("press", player=player.id, label=button.label)


def end_turn_if_any(play: SheetPlay, action: EndTurn) -> None:
    if not play.options.sheet.file.turns:
        raise Refusal("turn", "This sheet has no turns.")
    end_turn(play, action)


def pass_turn(play: SheetPlay) -> None:
    """A round ends when the turn goes past whoever went first."""
    sheet, state, before = play.options.sheet, play.state, play.state.last_turn
    play.next_in_seating_order()
    order = [player.id for player in state.seated_from(state.first)]
    if sheet.file.rounds and before and order.index(state.turn or before) <= order.index(before):
        state.round += 1


def by_hand(sheet: Sheet) -> bool:
    """With no turns to count them by, the table says when a round is over."""
    return sheet.file.rounds and not sheet.file.turns


def next_round(play: SheetPlay, action: model.NextRound) -> Message:
    sheet = play.options.sheet
    if not by_hand(sheet):
        raise Refusal("sheet", "This sheet’s rounds are not advanced by hand.")
    play.refuse_if_stale()
    play.state.round += 1
    # Each round is a new moment, so two phones that both tap advance it once.
    play.state.turns += 1
    return action.said(round=play.state.round - 1)


def tick(play: SheetPlay, action: model.Tick) -> Message:
    checklist = _named("checklist", action.checklist, play.options.sheet.file.checklists)
    entries = checklist.entries
    if (index := index_of(action.name, entries)) is None:
        raise Malformed(f"“name”: that checklist has no entry “{action.name}”.")
    action.checklist, action.name = names.key(action.checklist), entries[index]
    ticked = set(play.state.ticked[action.checklist])
    if action.done == (index in ticked):
        text = "{name} is already ticked." if action.done else "{name} is not ticked."
        raise Refusal("sheet", text, name=action.name)
    play.state.ticked[action.checklist] = sorted(ticked ^ {index})
    return message("tick" if action.done else "untick", label=checklist.label, name=action.name)


def gain(play: SheetPlay, action: model.Gain) -> None:
    _receive(play, action.player, action.name)


def give(play: SheetPlay, action: model.Give) -> None:
    discard(play, action)
    _receive(play, action.to, action.name)


def _receive(play: SheetPlay, player_id: str, name: str) -> None:
    if not play.options.sheet.file.items:
        raise Refusal("sheet", "This sheet has no items.")
    play.state.holds[_at_table(play, player_id).id].append(name)


def discard(play: SheetPlay, action: model.Give | model.Discard) -> None:
    hand = play.state.holds[play.state.player(action.player).id]
    if (index := index_of(action.name, hand)) is None:
        text = "{player:name} holds no {name}."
        raise Refusal("sheet", text, player=action.player, name=action.name)
    action.name = hand.pop(index)


def finish(play: SheetPlay, action: model.Finish) -> None:
    play.state.called = True


def welcome(play: SheetPlay, player: Player) -> None:
    play.state.holds[player.id] = []


def prompt(options: SheetOptions, state: SheetState) -> Message:
    ask = message("ask_turn", player=state.turn) if state.turn else message("ask_anyone")
    if rounds := options.sheet.end.after_rounds:
        return message("ask_in_round_of", round=state.round, rounds=rounds, ask=ask)
    return message("ask_in_round", round=state.round, ask=ask) if options.sheet.file.rounds else ask


def working(sheet: Sheet, state: SheetState, player: Player) -> list[str]:
    """The buttons that this player may press now."""
    if player.status == "retired" or blocked(sheet, player) or state.outcome:
        return []
    in_turn = not sheet.file.turns or state.turn == player.id
    return [
        name
        for name, each in sheet.file.buttons.items()
        if (in_turn or each.any_time)
        and allows(sheet, state, player, each)
        and affords(sheet, state, player, each)
    ]


def offers(options: SheetOptions, state: SheetState) -> Iterator[Offer]:
    sheet, file, players = options.sheet, options.sheet.file, state.present
    for player in players:
        if buttons := working(sheet, state, player):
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
    elif by_hand(sheet):
        yield Offer("next_round")
    yield Offer("finish")


ANYTHING = SheetWait(
    prompt=prompt,
    offers=offers,
    answers={
        model.Press: press,
        model.NextRound: next_round,
        model.Tick: tick,
        model.Gain: gain,
        model.Give: give,
        model.Discard: discard,
        model.Finish: finish,
        EndTurn: end_turn_if_any,
    },
)
