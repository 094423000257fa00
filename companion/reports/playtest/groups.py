"""The games, set side by side by one of their settings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.reports.playtest import settings
from companion.reports.playtest.digest import GameDigest, ResultDigest
from companion.reports.playtest.sample import Sitting
from companion.reports.playtest.settings import Details, Setting

LETTERS = "ABCDEF"


@dataclass(frozen=True, eq=False)
class Group:
    sittings: Sequence[Sitting]
    letter: str = ""
    """There is none if nothing is compared."""
    name: str = ""
    details: Sequence[str] = ()

    @cached_property
    def games(self) -> list[GameDigest]:
        return [each.played for each in self.sittings]

    @cached_property
    def finished(self) -> list[tuple[GameDigest, ResultDigest]]:
        return [(each, each.result) for each in self.games if each.result]


def differing(games: Sequence[GameDigest]) -> dict[str, Setting]:
    """The settings that are not the same in all of them."""
    latest: Mapping[str, Setting] = games[-1].settings if games else {}
    return {
        key: setting
        for key, setting in latest.items()
        if any(each.settings[key].value != setting.value for each in games)
    }


def split(sittings: Sequence[Sitting], by: str) -> list[Group]:
    """Where there are more groups than letters, the most recently played."""
    alike: dict[str | Details, list[Sitting]] = {}
    names: dict[str | Details, str] = {}
    numbered = 0
    for each in sittings:
        setting = each.played.settings[by]
        if (value := setting.value) not in names:
            numbered += bool(setting.numbered)
            names[value] = f"{setting.numbered} {numbered}" if setting.numbered else str(value)
        alike[value] = alike.pop(value, [])
        alike[value].append(each)
    kept = sorted([*alike][-len(LETTERS) :], key=lambda value: _in_order(names[value]))
    listed = zip(kept, LETTERS, settings.differences(kept), strict=False)
    return [Group(alike[value], letter, names[value], lines) for value, letter, lines in listed]


def _in_order(name: str) -> tuple[bool, str]:
    """The usual comes first, and 9 before 10."""
    return name != settings.USUAL, re.sub(r"\d+", lambda n: n[0].zfill(12), name.replace(",", ""))
