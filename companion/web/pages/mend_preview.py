"""What a mend would do, in words: to the other entries, to the result and to the real table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.engine import Text
from companion.engine.steps import Step
from companion.history import revisions
from companion.history.amending import newly_waived
from companion.history.entries import Amendment
from companion.history.line import line
from companion.history.reading import HistoryRow
from companion.history.remnants import remnants
from companion.history.slots import is_left_out, slots_from
from companion.history.summaries import consequences, headline
from companion.tables.table import Table
from companion.web.live.view import Told

LISTED_APART = ("kept_as_played", "entries_left_out")


@dataclass
class Later:
    """What it does to the other entries."""

    lost: list[Told] = field(default_factory=list)
    """They could not have happened, or a rewind takes them."""
    have_effects: bool = False
    """Some of those have effects that could be kept."""
    needless: list[str] = field(default_factory=list)
    waiving: list[tuple[str, list[Text]]] = field(default_factory=list)
    """Each with the titles of the rules that it now breaks."""
    different: list[str] = field(default_factory=list)


class OldAndNew(NamedTuple):
    old: list[str]
    new: list[str]


class Preview(NamedTuple):
    told: Told
    same: bool
    becomes: str
    later: Later
    results: OldAndNew | None
    """Only if the winners change."""
    notes: OldAndNew | None


def preview(table: Table, after: Table, mended: HistoryRow) -> Preview:
    step, amendment = after.begun.head.step, after.begun.head.amendment
    events = [each for each in step.consequences.events if each.key not in LISTED_APART]
    if results := _results(table, after):
        reason = after.state.outcome and after.game.end_event(after.state)
        events = [each for each in events if each != reason and each.key != "reopened"]
    entry = mended.item.seq
    return Preview(
        Told.of(after.say, step.headline, step.consequences.model_copy(update={"events": events})),
        after.state == table.state,
        after.say(headline(amendment.steps)) if amendment and amendment.steps else "",
        _replayed(table, after, entry, amendment) if amendment else _rewound(table, entry),
        results,
        _notes(table, mended, amendment) if amendment else None,
    )


def _results(table: Table, after: Table) -> OldAndNew | None:
    def winners(each: Table) -> set[str] | None:
        return set(each.state.outcome.winners) if each.state.outcome else None

    def result(each: Table) -> list[str]:
        return [each.say(each.game.result(each.state))] if each.state.outcome else []

    return None if winners(table) == winners(after) else OldAndNew(result(table), result(after))


def _notes(table: Table, mended: HistoryRow, amendment: Amendment) -> OldAndNew | None:
    """The text of notes and items is in no headline."""
    old = mended.instead if mended.item.last.amendment else mended.steps
    new = amendment.steps
    if amendment.before:
        old = []
    elif amendment.reverts:
        slots = slots_from(table.begun, mended.item.seq)[1]
        replaced = next(each.replaced for each in slots if each.item.seq == mended.item.seq)
        new = [step for each in replaced for step in each.steps]
    texts = OldAndNew(*([text for s in steps for text in s.typed("text")] for steps in (old, new)))
    return texts if texts.old != texts.new else None


def _told(table: Table, steps: list[Step]) -> Told:
    return Told.of(table.say, headline(steps), consequences(steps))


def _rewound(table: Table, entry: int) -> Later:
    items = [item for item in line(table.begun) if item.first > entry]
    return Later(lost=[_told(table, item.steps) for item in reversed(items)])


class _Revised(NamedTuple):
    entry: int
    before: list[Step]
    now: list[Step]
    left_out: bool


def _revised(table: Table, entry: int, amendment: Amendment) -> Iterator[_Revised]:
    slots, revised = slots_from(table.begun, entry)[1], revisions.by_entry(amendment)
    for slot in (each for one in slots for each in (*one.replaced, one)):
        if slot.item.seq in revised:
            now = revisions.applied(revised[slot.item.seq], slot.recorded)
            yield _Revised(slot.item.seq, slot.steps, now, is_left_out(slot.recorded, now))


def _replayed(table: Table, after: Table, entry: int, amendment: Amendment) -> Later:
    later, game = Later(), table.game
    dropped = after.begun.head.step.action.get("drop")
    for seq, before, now, left_out in _revised(table, entry, amendment):
        if isinstance(dropped, list) and seq in dropped:
            later.lost.append(_told(table, before))
            later.have_effects |= any(remnants(game, table.state, step) for step in before)
        elif not now:
            later.needless += [table.say(headline(before))] if before else []
        elif not left_out and (rules := newly_waived(before, now)):
            titles = [game.rule_titles[each] for each in rules]
            later.waiving.append((after.say(headline(now)), titles))
        elif _told(after, now) != _told(after, before):
            later.different.append(after.say(headline(now)))
    return later
