"""A game in progress as the values that its screens show."""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from companion.engine import Aside, Counter, Player, Scene, Status, history
from companion.engine.effects import Effects, Message
from companion.engine.entries import effects, headline, line
from companion.engine.record import redoable
from companion.engine.steps import Step
from companion.engine.wording import Wording
from companion.snapshot import Table

LATEST_SHOWN = 4
STEPS_IN_HEADLINE = 2
ROUND_ONE_DEVICE = range(2, 7)


class Told(NamedTuple):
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
    main: bool
    folded: bool
    """It caps another counter, beside which its value shows, and a board needs the room."""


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
    won: bool
    dials: tuple[Dial, ...]
    aside: Aside
    kit: Hashable


class Prompt(NamedTuple):
    words: str
    turn: Piece | None
    icon: str
    """Of the result, once there is one."""


class Ending(NamedTuple):
    url: str
    finished: bool
    rematch: bool


class Undo(NamedTuple):
    entry: int
    words: str
    restores: tuple[tuple[str | None, str, int], ...]
    """Each counter as it would then be, for a phone to show while its undo is on the way."""
    burst: tuple[str | int, int] | None
    """With its total, which taps that are still on the way will add to."""


class View:
    """What the templates of a game in progress are given, as `t`."""

    def __init__(self, table: Table) -> None:
        self.table, self.game, self.state, self.say = table, table.game, table.state, table.say
        self.people = table.people
        self.url = f"/t/{table.code}"
        self._log = table.begun
        self.pieces = tuple(Piece(id_, seat.look, seat.name) for id_, seat in self.people.items())

    @cached_property
    def scene(self) -> Scene:
        return self.game.scene(self.state, self.say)

    @cached_property
    def dialogs(self) -> object:
        return self.game.dialogs(self.state)

    def _dials(self, player: Player | None) -> tuple[Dial, ...]:
        state, main = self.state, self.game.main
        counters = [each for each in self.game.counters if each.shared == (player is None)]
        folded = [each.max for each in counters] if self.scene.board else []
        return tuple(
            Dial(
                each,
                state.value(player, each.id),
                state.cap(player, each),
                each.id == main,
                each.id != main and each.id in folded,
            )
            for each in counters
        )

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        winners = self.state.outcome.winners if self.state.outcome else []
        return tuple(
            Card(
                player.id,
                self.people[player.id].name,
                self.people[player.id].look,
                self.game.status(player.status),
                player.id in winners,
                self._dials(player),
                self.scene.asides.get(player.id, Aside()),
                self.scene.kits.get(player.id),
            )
            for player in self.state.players
        )

    @property
    def fits_middle(self) -> bool:
        return len(self.state.players) in ROUND_ONE_DEVICE and self.game.main is not None

    @cached_property
    def table_dials(self) -> tuple[Dial, ...]:
        return self._dials(None)

    @property
    def prompt(self) -> Prompt:
        if outcome := self.state.outcome:
            return Prompt(self.say(outcome.reason), None, "trophy" if outcome.winners else "skull")
        turn = next((each for each in self.pieces if each.id == self.state.turn), None)
        return Prompt(self.say(self.game.prompt(self.state)), turn, "")

    @property
    def ending(self) -> Ending | None:
        if not self.state.outcome:
            return None
        return Ending(self.url, self.table.finished, bool(self.table.rematch))

    @cached_property
    def _stories(self) -> list[list[Step]]:
        return history.latest(self._log, LATEST_SHOWN)

    @cached_property
    def latest(self) -> Told:
        """There is one line for its headline, so of a long story it tells the end."""
        steps = self._stories[0]
        told = steps[-STEPS_IN_HEADLINE:] if steps[-1].answers else steps
        return Told.of(self.say, headline(told), effects(steps))

    @property
    def earlier(self) -> tuple[str, ...]:
        return tuple(self.say(headline(steps)) for steps in self._stories[1:])

    @property
    def stories(self) -> list[Told]:
        return [Told.of(self.say, headline(steps), effects(steps)) for steps in self._stories]

    @cached_property
    def undo(self) -> Undo | None:
        item = next(line(self._log))
        if item.seq == 1:
            return None
        before = {(c.player, c.counter): c.before for c in reversed(effects(item.steps).changes)}
        burst, total = item.last.burst, item.action.get("by")
        return Undo(
            item.seq,
            self.say(headline(item.steps)),
            tuple((*whose, value) for whose, value in before.items()),
            (burst, total) if burst is not None and isinstance(total, int) else None,
        )

    @property
    def redo(self) -> str:
        item = redoable(self._log)
        return self.say(headline(item.steps)) if item else ""

    @property
    def repeated(self) -> bool:
        return history.repeated(self._log)
