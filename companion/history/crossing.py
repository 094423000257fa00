"""Taps that waited on a phone while others were recorded, and whether their order matters."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pydantic import JsonValue

from companion.engine import Game, Join, Message, Refusal, copy
from companion.engine.consequences import Consequences
from companion.engine.definition import O, S
from companion.engine.errors import Problem
from companion.engine.steps import perform
from companion.history.amending import rework
from companion.history.differences import differences
from companion.history.line import Item, Log, line
from companion.history.requests import Insert, Mend, Request
from companion.history.stories import headline


class Crossing(NamedTuple):
    before: int
    """The entry before which the taps go, if they came first."""
    ours: Message
    theirs: Message
    if_first: Consequences
    """How the game would then differ."""


def crossing(
    game: Game[O, S], log: Log[S], device: int, waiting: Sequence[Request]
) -> Crossing | None:
    """None if the taps can simply come next."""
    ours = tuple(takewhile(lambda each: not isinstance(each.action, Mend | Join), waiting))
    theirs = _unseen(log, device, ours[0].seen) if ours else []
    if not theirs:
        return None
    insert = Insert.model_construct(before=theirs[0].first, replacement=[])
    try:
        if_first, _, inserted = rework(game, log, insert, Request(insert, instead=ours))
    except Problem:
        return None
    if_last = log.state(log.head.seq)
    try:
        for each in ours:
            stale = each.seen is not None and each.seen < log.head.links.opened
            action, entry = copy(each.action), log.head.seq + 1
            perform(game, if_last, action, waive=each.override, stale=stale, entry=entry)
    except Problem as problem:
        # Another phone has answered the same question, so this one's answer is a repeat.
        if isinstance(problem, Refusal) and problem.rule == "stale":
            return None
        if_last = log.state(log.head.seq)
    differs = differences(game, if_last, if_first)
    boards = [_unordered(game.describe(each)) for each in (if_last, if_first)]
    if differs == Consequences() and boards[0] == boards[1]:
        return None
    steps = [step for item in theirs for step in item.steps]
    return Crossing(insert.before, headline(inserted.steps), headline(steps), differs)


def _unseen(log: Log[S], device: int, seen: int | None) -> list[Item]:
    """What others have played since then, and since that device's last entry. Oldest first."""
    if seen is None:
        return []
    since = takewhile(lambda item: item.seq > seen and item.last.by.device != device, line(log))
    return [item for item in since if not item.last.amendment][::-1]


def _unordered(value: JsonValue) -> object:
    if isinstance(value, dict):
        return sorted((key, _unordered(each)) for key, each in value.items())
    if isinstance(value, list):
        return sorted(repr(_unordered(each)) for each in value)
    return value
