"""The sheets that come with the app, and how the home page groups them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

ANY_GAME = ("score_pad", "score_pad_lowest", "life_totals")
GROUPS = {
    "Any game": ANY_GAME,
    "Cards and dice": ("hearts", "spades", "oh_hell", "five_dice", "commander", "munchkin"),
    "Board games": ("catan", "wingspan", "terraforming_mars", "king_of_tokyo"),
    "Co-operative": (
        "pandemic", "forbidden_island", "haunted_house", "dungeon_crawler", "survival_crawl",
    ),
}  # fmt: skip
BUNDLED = tuple(game_id for group in GROUPS.values() for game_id in group)


class Cover(NamedTuple):
    id: str
    title: str
    blurb: str
    icon: str


@cache
def bundled_sheets() -> dict[str, str]:
    """The text of each, by its game's id."""
    folder = files(__name__)
    return {name: (folder / f"{name}.toml").read_text(encoding="utf-8") for name in BUNDLED}


@cache
def covers() -> dict[str, list[Cover]]:
    """From each sheet's first lines. Reading them all in full would hold up the first page."""

    def cover(game_id: str) -> Cover:
        top = tomllib.loads(bundled_sheets()[game_id].partition("\n\n")[0])
        return Cover(game_id, top["title"], top["about"], top["icon"])

    return {heading: [*map(cover, group)] for heading, group in GROUPS.items()}
