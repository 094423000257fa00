"""The live part of a table's page. It is the same for every seat, and drawn once a language."""

import json
import secrets
import threading
from collections import deque
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from jinja2 import Environment
from markupsafe import Markup

from companion.history.timing import BREAK_SECONDS
from companion.reports.turn_times import Timekeeper
from companion.tables.cache import CACHED_TABLES
from companion.tables.table import Table
from companion.text.locales import Locale, viewer
from companion.web.live import parts
from companion.web.live.view import View
from companion.web.serving import assets

PANELS_KEPT = 300
"""Of all tables together. A page that shows an older one is sent everything."""

_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
Facts = dict[str, object]


class Panel:
    """The parts, and the facts by which a phone fits them to its own seat."""

    def __init__(self, stamp: str, seq: int, facts: Facts, root: parts.Part) -> None:
        self.stamp, self.seq, self.root = stamp, seq, root
        self.facts = {"stamp": stamp, "seq": seq, **facts}
        self._last: tuple[str | None, str] = ("", "")

    @property
    def html(self) -> Markup:
        return Markup(self.root.html)

    def update(self, old: "Panel | None") -> str:
        """What a page that shows `old` needs, as one line of JSON. Most pages show the same."""
        since, (last_since, update) = old.stamp if old else None, self._last
        if since != last_since:
            changed = [*self.root.changed_since(old.root if old else None)]
            html = [each.html for each in changed if isinstance(each, parts.Part)]
            texts = [each for each in changed if isinstance(each, parts.PlainText)]
            update = _encode({"facts": self.facts, "since": since, "parts": html, "texts": texts})
            self._last = since, update
        return update


class Panels:
    def __init__(self, environment: Environment, drawn: parts.PartCache) -> None:
        self._environment, self._parts = environment, drawn
        self._modules: dict[str, Any] = {}
        self._drawn: WeakKeyDictionary[Table, dict[Locale, Panel]] = WeakKeyDictionary()
        self._recent: deque[tuple[int, Panel]] = deque(maxlen=PANELS_KEPT)
        self._lock = threading.Lock()
        self._boot = secrets.token_hex(3)
        self.timekeeper = lru_cache(CACHED_TABLES)(lambda code: Timekeeper())

    def _macros(self, template: str) -> Any:
        if template not in self._modules:
            self._modules[template] = self._environment.get_template(f"{template}.html").module
        return self._modules[template]

    def of(self, table: Table) -> Panel:
        """A table's panel, for the present viewer."""
        drawn, locale = self._drawn.setdefault(table, {}), viewer.get()
        if (panel := drawn.get(locale)) is None:
            panel = drawn[locale] = self._draw(table)
            with self._lock:
                self._recent.append((table.id, panel))
        return panel

    def shown(self, table: Table, stamp: str | None) -> Panel | None:
        """The panel that a page says it has, if it is still known."""
        if stamp == self.of(table).stamp:
            return self.of(table)
        with self._lock:
            ours = (panel for table_id, panel in reversed(self._recent) if table_id == table.id)
            return next((panel for panel in ours if panel.stamp == stamp), None)

    def _draw(self, table: Table) -> Panel:
        facts: Facts = {
            "release": assets.version(),
            "title": table.title,
            "taps": dict(table.taps.values()),
            "phones": [*table.phones],
        }
        if table.log:
            view, state = View(table), table.state
            facts |= {"turn": state.turn, "turns": state.turns, "waiting": [*view.scene.waiting]}
            facts |= {"over": bool(state.outcome), "time": int(table.log.head.time.timestamp())}
            facts |= {"undo": view.undo, "unsent": bool(table.unsent)}
            parts.of_shelf.set(bool(table.game.shelf_words))
            root = self._game(view)
        else:
            root = parts.draw(self._macros("live/lobby").panel, table)
        # The stamp orders panels within one run of the server, and tells one run from the next.
        # No update builds on a panel in another language.
        return Panel(f"{self._boot}{viewer.get().code}.{table.revision}", table.seq, facts, root)

    def _game(self, view: View) -> parts.Part:
        zones, players = self._macros("live/panel"), self._macros("live/players")
        own, part = self._macros(f"games/{view.game.template}"), self._parts.get
        scene, cards, told = view.scene, view.cards, view.latest
        shared = view.table_dials if any(each.shown for each in view.table_dials) else ()
        has = {"boarded": scene.board, "footed": scene.foot is not None, "bare": scene.bare}
        podium = view.podium
        has |= {"alike": scene.alike, "ranked": bool(podium), "crowded": scene.crowded}
        kind, figures = " ".join(filter(has.get, has)), view.figures
        # A game with kinds of figure has a place for them on its stage.
        staged = bool(view.game.figure_kinds)
        others, everyone = cards if staged else cards + figures, cards + figures
        counts, timed = (len(others), len(everyone)), view.table.clock
        frame = part(zones.frame, view.url, kind, view.fits_middle, timed, bool(shared), *counts)
        kit = getattr(own, "kit", None)
        return frame.holding(
            self._prompt(view),
            part(own.stage, scene.stage, view.pieces, *([figures] if staged else [])),
            part(zones.ending, view.ending),
            part(
                zones.latest,
                told.headline,
                (*told.hands,),
                (*told.lines,),
                view.earlier,
                view.repeat,
            ),
            *([part(players.table, shared)] if shared else []),
            *[part(players.other, card) for card in others],
            *([part(zones.podium, podium)] if podium else []),
            *([] if scene.foot is None else [part(own.foot, scene.foot)]),
            *[part(players.card, card, kit) for card in everyone],
            part(zones.redo, view.redo),
        )

    def _prompt(self, view: View) -> parts.Part:
        zones, table = self._macros("live/panel"), view.table
        if not table.clock or table.state.outcome:
            return self._parts.get(zones.prompt, view.prompt, False)
        reading = self.timekeeper(table.code).read(table.begun, table.state)
        # No two are alike, so it is not kept.
        clock = parts.draw(self._macros("live/clock").clock, reading, BREAK_SECONDS)
        return self._parts.get(zones.prompt, view.prompt, True).holding(clock)
