"""The game as it now stands: the line, with every mend on it carried out."""

from dataclasses import dataclass, field
from functools import cached_property

from companion.engine import Refusal, State
from companion.engine.steps import Step
from companion.history import revisions
from companion.history.entries import Amendment
from companion.history.line import Item, Log, line
from companion.history.revisions import Revised


@dataclass
class Slot:
    """A place in the game, and the item that fills it."""

    item: Item
    origin: int
    """The entry that first stood here, or just after an insertion."""
    recorded: list[Step]
    revised: Revised | None = None
    replaced: list["Slot"] = field(default_factory=list)
    overwrote: dict[int, Revised | None] = field(default_factory=dict)
    """For a mend, these two are what taking it back restores."""
    outdated: bool = False
    """It is a mend, or was replayed by one, so its stored state is not the one after it."""

    @cached_property
    def steps(self) -> list[Step]:
        """None if it is struck out or left out."""
        return revisions.applied(self.revised, self.recorded)


def slots_from(log: Log[State], entry: int) -> tuple[int, list[Slot]]:
    """From `entry` or earlier, and the entry whose state they start from.

    That is before whatever a later mend touches: no state stored since then holds good.
    """
    items: list[Item] = []
    cut = max(entry, 2)
    base = 1
    for item in line(log):
        if item.seq < cut:
            base = item.seq
            break
        items.append(item)
        cut = min(cut, item.last.amendment.origin if item.last.amendment else item.first)
    slots: list[Slot] = []
    for item in reversed(items):
        if item.last.amendment:
            carry_out(slots, item, item.last.amendment)
        else:
            slots.append(Slot(item, item.first, log.steps(item)))
    return base, slots


def carry_out(slots: list[Slot], item: Item, amendment: Amendment) -> None:
    start = find(slots, amendment.before or amendment.replaces[0])
    end = start if amendment.before else find(slots, amendment.replaces[-1]) + 1
    mend = Slot(item, amendment.origin, amendment.steps, replaced=slots[start:end])
    slots[start:end] = slots[start].replaced if amendment.reverts else [mend]
    for slot in slots[start:]:
        slot.outdated = True
    revised = revisions.by_entry(amendment)
    for slot in reversed(slots):
        if not revised:
            break
        if (seq := slot.item.seq) in revised:
            mend.overwrote[seq], slot.revised = slot.revised, revised.pop(seq)


def find(slots: list[Slot], entry: int) -> int:
    """Searched from the end, near which most mends are."""
    for index in reversed(range(len(slots))):
        if slots[index].item.holds(entry):
            return index
    if entry == 1:
        raise Refusal("history", "The start of the game cannot be changed.")
    text = "Entry {entry} does not stand: it was taken back or amended, or was never a move."
    raise Refusal("history", text, entry=entry)
