"""Checklists, and the items that pieces hold."""

from companion.engine import Malformed, Message, Needless, Refusal, index_of, message
from companion.sheets import names
from companion.sheets.format.keys import ChecklistSection
from companion.sheets.rules.actions import Discard, Gain, Give, OfEntry
from companion.sheets.rules.model import SheetPlay
from companion.sheets.rules.scope import at_table


def tick(play: SheetPlay, action: OfEntry) -> Message:
    state, checklists = play.state, play.options.sheet.file.checklists
    action.checklist, part = names.find("checklist", action.checklist, checklists)
    if (index := index_of(action.name, part.entries)) is None:
        raise Malformed(f"“name”: that checklist has no entry “{action.name}”.")
    action.name, ticked = part.entries[index], set(state.ticked[action.checklist])
    level = _level(part, action)
    if action.state is None and action.done == (index in ticked):
        text = "{name} is already ticked." if action.done else "{name} is not ticked."
        raise Needless("sheet", text, name=action.name)
    state.ticked[action.checklist] = sorted(ticked | {index} if level else ticked - {index})
    if not part.states:
        return message("tick" if level else "untick", label=part.label, name=action.name)
    levels, now = state.levels[action.checklist], part.states[level]
    if levels[index] == level:
        raise Needless("sheet", "{name} is already {state}.", name=action.name, state=now)
    levels[index] = level
    return message("tick_state", label=part.label, name=action.name, state=now)


def _level(part: ChecklistSection, action: OfEntry) -> int:
    """The position of the state that it asks for. A plain tick is the second."""
    if action.state is None:
        return int(action.done)
    known = {names.key(each): number for number, each in enumerate(part.states)}
    _, level = names.find("state", action.state, known)
    action.state = part.states[level]
    return level


def gain(play: SheetPlay, action: Gain) -> Message:
    return action.said(player=_receive(play, action.player, action.name))


def give(play: SheetPlay, action: Give) -> Message:
    giver = _part_with(play, action)
    return action.said(player=giver, to=_receive(play, action.to, action.name))


def discard(play: SheetPlay, action: Discard) -> Message:
    return action.said(player=_part_with(play, action))


def _receive(play: SheetPlay, player_id: str, name: str) -> str | Message:
    if not play.options.sheet.file.items:
        raise Refusal("sheet", "This sheet has no items.")
    piece = at_table(play.state, player_id)
    play.state.holds[piece.id].append(name)
    return piece.mention


def _part_with(play: SheetPlay, action: Give | Discard) -> str | Message:
    piece = play.state.player(action.player)
    hand = play.state.holds[piece.id]
    if (index := play.look_up("thing", action.name, hand)) is None:
        text = "{player:name} holds no {name}."
        kind = Needless if isinstance(action, Discard) or _has_arrived(play, action) else Refusal
        raise kind("sheet", text, player=action.player, name=action.name)
    action.name = hand.pop(index)
    return piece.mention


def _has_arrived(play: SheetPlay, action: Give) -> bool:
    hand = play.state.holds[play.state.player(action.to).id]
    return play.look_up("thing", action.name, hand) is not None
