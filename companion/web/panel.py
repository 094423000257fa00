"""The live part of a table's page. It is the same for every seat, and rendered once a change."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from jinja2 import Environment
from markupsafe import Markup

from companion.engine import Counter, Player, Status, history
from companion.engine.effects import Effects, Message
from companion.engine.entries import Item, effects, headline, line
from companion.engine.record import redoable
from companion.engine.steps import Step
from companion.engine.wording import Wording
from companion.snapshot import Table
from companion.web import assets

LATEST_SHOWN = 4


@dataclass(frozen=True)
class Told:
    """Something that happened, in words."""

    headline: str
    lines: list[str]
    hands: list[str]

    @classmethod
    def of(cls, say: Wording, what: Message, done: Effects) -> "Told":
        lines = [*say.changes(done.changes), *map(say, done.events)]
        return cls(say(what), lines, list(map(say, done.hands)))


class Dial(NamedTuple):
    """A counter as it stands."""

    counter: Counter
    value: int
    cap: int | None
    caps_another: bool
    """Its value shows beside that other counter, so a folded card leaves it out."""


class Piece(NamedTuple):
    id: str
    look: int
    name: str


class Card(NamedTuple):
    """A player as every screen shows them."""

    id: str
    name: str
    look: int
    status: Status
    in_turn: bool
    won: bool
    dials: tuple[Dial, ...]


class View:
    """What the templates of a game in progress are given, as `t`."""

    def __init__(self, table: Table) -> None:
        self.table, self.game, self.state, self.say = table, table.game, table.state, table.say
        self.people = table.people
        self.url = f"/t/{table.code}"
        self._log = table.begun
        self._counters = [each for each in self.game.counters if not each.shared]
        self.pieces = tuple(Piece(id_, seat.look, seat.name) for id_, seat in self.people.items())

    def _dials(self, player: Player | None, counters: list[Counter]) -> tuple[Dial, ...]:
        state, caps = self.state, [each.max for each in counters]
        return tuple(
            Dial(each, state.value(player, each.id), state.cap(player, each), each.id in caps)
            for each in counters
        )

    @cached_property
    def scene(self) -> object:
        return self.game.scene(self.state)

    @cached_property
    def cards(self) -> list[Card]:
        winners = self.state.outcome.winners if self.state.outcome else []
        return [
            Card(
                player.id,
                self.people[player.id].name,
                self.people[player.id].look,
                self.game.status(player.status),
                player.id == self.state.turn,
                player.id in winners,
                self._dials(player, self._counters),
            )
            for player in self.state.players
        ]

    @cached_property
    def table_dials(self) -> tuple[Dial, ...]:
        return self._dials(None, [each for each in self.game.counters if each.shared])

    @property
    def prompt(self) -> str:
        outcome = self.state.outcome
        return self.say(outcome.reason if outcome else self.game.prompt(self.state))

    @cached_property
    def _stories(self) -> list[list[Step]]:
        return history.latest(self._log, LATEST_SHOWN)

    @cached_property
    def latest(self) -> Told:
        return Told.of(self.say, headline(self._stories[0]), effects(self._stories[0]))

    @property
    def earlier(self) -> list[str]:
        return [self.say(headline(steps)) for steps in self._stories[1:]]

    @cached_property
    def undo(self) -> Item | None:
        item = next(line(self._log))
        return item if item.seq > 1 else None

    @cached_property
    def redo(self) -> Item | None:
        return redoable(self._log)

    @property
    def repeated(self) -> bool:
        return history.repeated(self._log)

    def words(self, item: Item) -> str:
        return self.say(headline(item.steps))


class Panels:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rendered: WeakKeyDictionary[Table, Markup] = WeakKeyDictionary()
        self._boot = secrets.token_hex(4)

    @cached_property
    def _module(self) -> Any:
        return self._environment.get_template("panel.html").module

    def stamp(self, table: Table) -> str:
        """Orders panels within one run of the server, and tells one run from the next."""
        return f"{self._boot}.{table.revision}"

    def html(self, table: Table) -> Markup:
        if (found := self._rendered.get(table)) is None:
            view, taps = View(table) if table.log else None, dict(table.taps.values())
            draw = self._module.panel
            found = self._rendered[table] = draw(
                table, view, self.stamp(table), assets.version(), taps
            )
        return found
