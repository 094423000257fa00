"""From a request to the next entry. Undo restores an earlier state; it never subtracts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal

from pydantic import AwareDatetime

from companion.engine import limits
from companion.engine.actions import Action
from companion.engine.amend import Amend, amend
from companion.engine.differences import differences
from companion.engine.effects import message
from companion.engine.entries import (
    Amendment,
    Entry,
    Item,
    Links,
    Log,
    Recorder,
    Request,
    headline,
    line,
)
from companion.engine.errors import Refusal
from companion.engine.game import Game, O, S
from companion.engine.state import State
from companion.engine.steps import Step, begin, perform
from companion.engine.values import Seq, parse


class Undo(Action):
    type: Literal["undo"] = "undo"
    entry: Seq | None = None


class Rewind(Action):
    type: Literal["rewind"] = "rewind"
    entry: Seq


class Redo(Action):
    type: Literal["redo"] = "redo"


@dataclass(frozen=True)
class Stamp:
    time: AwareDatetime
    by: Recorder


@dataclass(frozen=True)
class Recorded(Generic[S]):
    entry: Entry
    state: S

    @cached_property
    def state_json(self) -> bytes:
        return self.state.model_dump_json().encode()


def first_entry(game: Game[O, S], players: int, stamp: Stamp, *, override: bool) -> Recorded[S]:
    state, step = begin(game, players, override=override)
    links = Links(first=1, top=1, opened=1)
    entry = Entry(
        seq=1, time=stamp.time, by=stamp.by, step=step, links=links, rules=game.rules_version
    )
    return Recorded(entry, state)


def next_entry(game: Game[O, S], log: Log[S], request: Request, stamp: Stamp) -> Recorded[S]:
    head, kind = log.head, request.action.get("type")
    seq = head.seq + 1
    state = log.state(head.seq)
    moment = _moment(state)
    amendment: Amendment | None = None
    burst = None
    if kind in ("redo", "rewind", "amend") and request.seen not in (None, head.seq):
        raise Refusal("stale", "Something was recorded in the meantime. Look again first.")
    if head.seq >= limits.ENTRIES and kind not in ("undo", "rewind"):
        text = "This table is full, at {most} entries. Undo and export still work."
        raise Refusal("history", text, most=limits.ENTRIES)

    if kind in ("undo", "rewind", "redo"):
        action, item, links = _mend(log, request)
        now, state = state, log.state(links.top)
        step = Step(
            action=action.as_json(),
            headline=message(action.type, what=headline(item.steps)),
            effects=differences(game, now, state),
            turn=now.turn,
            turns=now.turns,
        )
    else:
        if kind == "amend":
            change = parse(Amend, request.action)
            state, step, amendment = amend(game, log, change, override=request.override)
        else:
            stale = request.seen is not None and request.seen < head.links.opened
            step = perform(game, state, request.action, waive=request.override, stale=stale)
            burst = request.burst
        links = links_on_line(head, burst)
    links.opened = head.links.opened if _moment(state) == moment else seq
    entry = Entry(
        seq=seq,
        time=stamp.time,
        by=stamp.by,
        step=step,
        links=links,
        burst=burst,
        amendment=amendment,
        rules=game.rules_version,
    )
    return Recorded(entry, state)


def _moment(state: State) -> tuple[int, str | None, str | None]:
    return state.turns, state.turn, state.question


def links_on_line(head: Entry, burst: str | int | None) -> Links:
    seq = head.seq + 1
    if burst is not None and burst == head.burst:
        return Links(first=head.links.first, parent=head.links.parent, top=seq, opened=seq)
    return Links(first=seq, parent=head.links.top, top=seq, opened=seq)


def links_of_mend(log: Log[State], request: Request) -> Links:
    return _mend(log, request)[2]


def _mend(log: Log[State], request: Request) -> tuple[Action, Item, Links]:
    """An undo, rewind or redo: the action as resolved, the item it is about, and its links."""
    seq = log.head.seq + 1
    if request.action["type"] == "redo":
        redo = parse(Redo, request.action)
        item = redoable(log)
        if item is None:
            raise Refusal("history", "There is nothing to redo.")
        before = log.entry(log.head.links.redo - 1).links
        return redo, item, Links(top=before.top, redo=before.redo, opened=seq)
    action: Undo | Rewind
    if request.action["type"] == "undo":
        action, item = parse(Undo, request.action), next(line(log))
        if action.entry is not None and not item.holds(action.entry):
            raise Refusal("history", "That is no longer the latest entry, so nothing was undone.")
    else:
        action = parse(Rewind, request.action)
        item = _on_line(log, action.entry)
    if item.seq == 1:
        raise Refusal("history", "The start of the game cannot be undone.")
    action.entry = item.seq
    return action, item, Links(top=item.last.links.parent, redo=seq, opened=seq)


def _on_line(log: Log[State], entry: int) -> Item:
    item = next((each for each in line(log) if each.first <= entry), None)
    if item is None or not item.holds(entry):
        text = "Entry {entry} does not stand: it was taken back, or was never a move."
        raise Refusal("history", text, entry=entry)
    return item


def redoable(log: Log[State]) -> Item | None:
    """The first item that a redo would put back."""
    if not log.head.links.redo:
        return None
    taken = log.entry(log.head.links.redo).step.action["entry"]
    assert isinstance(taken, int)
    return Item.ending_at(log, taken)
