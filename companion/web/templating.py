"""The Jinja environment, and the few functions that every template may call."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any, SupportsFloat

from flask import Flask
from jinja2 import Environment, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from markupsafe import Markup, escape

from companion.engine import AnyGame, limits
from companion.engine.wording import listed, number
from companion.tables import codes
from companion.web.live.parts import SLOT, PartCache
from companion.web.serving import assets


@lru_cache(maxsize=512)
def icon(name: str) -> Markup:
    return Markup('<svg class="i"><use href="#i-{}"/></svg>').format(name)


@lru_cache(maxsize=512)
def piece(look: int, name: str = "") -> Markup:
    """A player's colour and shape. Give the name unless it is written beside the piece."""
    label = Markup(' role="img" aria-label="{}"').format(name) if name else ""
    return Markup('<svg class="piece l{0}"{1}><use href="#s{0}"/></svg>').format(look, label)


_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def attribute(name: str, value: object) -> Markup:
    """JSON in an attribute. Single quotes spare it an entity for each double quote."""
    return Markup(f"{name}='{str(escape(_encode(value))).replace('&#34;', chr(34))}'")


def figure(value: SupportsFloat, places: int = 1) -> str:
    """Without a needless ".0"."""
    rounded = round(float(value), places) + 0.0
    return f"{rounded:,.{places}f}".rstrip("0").rstrip(".").replace("-", "\N{MINUS SIGN}")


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
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    environment = app.jinja_env
    with suppress(OSError, RuntimeError):
        # Jinja notices a changed template, but not changed options.
        environment.bytecode_cache = Compiled(pattern=f"companion-{'-'.join(app.jinja_options)}-%s")
    environment.filters.update(code=codes.shown, number=number, listed=listed)
    environment.globals.update(
        icon=icon,
        piece=piece,
        figure=figure,
        act=act,
        play=play,
        share=share,
        attribute=attribute,
        part=parts.place,
        slot=SLOT,
        macros=lambda game: macros(environment, game),
        assets=assets,
        limits=limits,
    )
