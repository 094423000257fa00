"""What a mend made of the other entries, kept as the difference from what each recorded.

Striking out an early +1 changes every later entry on that counter, and all in the same way. So
the difference is kept once, with the numbers of the entries that share it.
"""

from collections import defaultdict
from itertools import accumulate, pairwise

from pydantic_core import from_json, to_json

from companion.engine.steps import Step
from companion.history import patch
from companion.history.entries import STEPS, Amendment, Revision

Revised = Revision | list[Step] | bytes
"""What has become of an entry's steps: the difference, or the steps themselves, perhaps unread."""


class GatheredRevisions:
    def __init__(self) -> None:
        self._alike: defaultdict[bytes, list[int]] = defaultdict(list)

    def add(self, seq: int, recorded: list[Step], now: list[Step]) -> None:
        old, new = (STEPS.dump_python(each, by_alias=True) for each in (recorded, now))
        self._alike[to_json(patch.between(old, new, by_adding=True))].append(seq)

    def condensed(self) -> list[Revision]:
        return [
            Revision(gaps=[b - a for a, b in pairwise([0, *sorted(seqs)])], edits=from_json(edits))
            for edits, seqs in self._alike.items()
        ]


def by_entry(amendment: Amendment) -> dict[int, Revised]:
    shared = {seq: each for each in amendment.revisions for seq in accumulate(each.gaps)}
    return {**amendment.revised, **shared}


def applied(revised: Revised | None, recorded: list[Step]) -> list[Step]:
    if isinstance(revised, bytes):
        return STEPS.validate_json(revised)
    if not isinstance(revised, Revision):
        return recorded if revised is None else revised
    steps = STEPS.dump_python(recorded, by_alias=True)
    return STEPS.validate_python(patch.apply(steps, from_json(to_json(revised.edits))))
