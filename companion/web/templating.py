"""The Jinja environment, and the few functions that every template may call."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, SupportsFloat

from flask import Flask
from jinja2 import Environment, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from markupsafe import Markup, escape

from companion.engine import AnyGame, Text, limits, listed, phrase
from companion.store.play import UNDATED
from companion.store.results import MOST_LATELY
from companion.tables import codes
from companion.text.locales import available, viewer
from companion.text.wording import translated, words
from companion.web import sentences
from companion.web.live.parts import SLOT, PartCache, place_plain
from companion.web.serving import assets, membership


@lru_cache(maxsize=512)
def icon(name: str) -> Markup:
    return Markup('<svg class="i"><use href="#i-{}"/></svg>').format(name)


def piece(look: int, name: Text = "") -> Markup:
    """A player's colour and shape. Give the name unless it is written beside the piece."""
    label = Markup(' role="img" aria-label="{}"').format(words(name)) if name else ""
    return Markup('<svg class="piece l{0}"{1}><use href="#s{0}"/></svg>').format(look, label)


def bold(text: Text) -> Markup:
    """For a blank in a sentence, since no sentence holds markup of its own."""
    return Markup("<b>{}</b>").format(words(text))


def bdi(text: str) -> Markup:
    return Markup("<bdi>{}</bdi>").format(translated(text))


_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=words).encode


def attribute(name: str, value: object) -> Markup:
    """JSON in an attribute. Single quotes spare it an entity for each double quote."""
    return Markup(f"{name}='{str(escape(_encode(value))).replace('&#34;', chr(34))}'")


def in_words(choices: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    """For a script to show. JSON has a sheet's words as they are written."""
    return [(translated(said), value) for said, value in choices]


def number(value: SupportsFloat, places: int = 1, *, signed: bool = False) -> str:
    return viewer.get().number(float(value), signed=signed, places=places)


def act(base: dict[str, Any] | None = None, /, **fields: object) -> Markup:
    """Makes a button send an action: these fields, over those that its ancestors `share`."""
    return attribute("data-act", {**(base or {}), **fields})


def play(base: dict[str, Any] | None = None, /, **fields: object) -> Markup:
    """As `act`, for whoever is asked. The phone names them, if it may play for them."""
    return act(base, **fields) + Markup(" data-asked")


def share(base: dict[str, Any] | None = None, /, **fields: object) -> Markup:
    """Fields for every action within this element. A form that has them sends an action."""
    return attribute("data-with", {**(base or {}), **fields})


def macros(environment: Environment, game: AnyGame) -> Any:
    """The macros in a game's own template; `docs/adding-a-game.md` lists them."""
    return environment.get_template(f"games/{game.template}.html").module


class Compiled(FileSystemBytecodeCache):
    """Keeps compiled templates in the user's temporary folder, if it can, for a quicker start."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def install(app: Flask, parts: PartCache) -> None:
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": sentences.finalize,
    }
    environment = app.jinja_env
    with suppress(OSError, RuntimeError):
        # Jinja notices a changed template, but not changed options.
        environment.bytecode_cache = Compiled(pattern=f"companion-{'-'.join(app.jinja_options)}-%s")
    environment.filters.update(
        code=codes.shown,
        number=number,
        moment=lambda seconds: datetime.fromtimestamp(seconds, UTC),
        score=lambda value: number(value, places=3),
        percent=lambda share: viewer.get().percent(share),
        day=lambda day, *parts: (
            phrase("No date") if day == UNDATED else viewer.get().date(day, *parts)
        ),
        listed=listed,
        words=words,
        in_words=in_words,
        as_written=str,
        in_sentence=lambda label: words.value(label, "lower"),
    )
    environment.globals.update(
        icon=icon,
        piece=piece,
        bold=bold,
        bdi=bdi,
        _=sentences.one,
        plural=sentences.counting,
        viewer=viewer.get,
        languages=available,
        act=act,
        play=play,
        share=share,
        attribute=attribute,
        part=parts.place,
        plain=place_plain,
        slot=SLOT,
        macros=lambda game: macros(environment, game),
        scoped=membership.scoped,
        scope=membership.scope,
        for_the_same_people=membership.for_the_same_people,
        assets=assets,
        limits=limits,
        most_tonight=MOST_LATELY,
    )
