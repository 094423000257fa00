"""A game in progress as the values that its screens show."""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple, TypedDict

from companion.engine import (
    ACTIVE,
    Aside,
    Counter,
    Figure,
    Message,
    Player,
    Query,
    Scene,
    Status,
    Tag,
    Text,
    corrections,
    numeral,
    phrase,
)
from companion.engine.consequences import Consequences
from companion.engine.standings import Standing, standings
from companion.engine.steps import Step
from companion.history import reading as history
from companion.history.line import line
from companion.history.restoring import redoable
from companion.history.summaries import consequences, headline
from companion.tables.seating import LOOKS
from companion.tables.table import Table
from companion.text.table_wording import TableWording

LATEST_SHOWN = 4
STEPS_IN_HEADLINE = 2
FIGURES_LOOK = LOOKS
"""The colour and shape after the last that a seat can have."""
LONGEST_NAME = 12
"""In the lines that have fixed room, where the rest of the sentence matters more."""
CAME_LATE = Tag("hourglass", phrase("Came late"))
ROUND_ONE_DEVICE = range(2, 7)


class Told(NamedTuple):
    """Something that happened, in words."""

    headline: str
    lines: list[str]
    hands: list[str]

    @classmethod
    def of(cls, say: TableWording, what: Message, done: Consequences) -> "Told":
        lines = [*say.changes(done.changes), *map(say, done.events)]
        return cls(say(what), lines, list(map(say, done.hands)))


class PieceView(NamedTuple):
    id: str
    look: int
    name: Text


class Dial(NamedTuple):
    """A counter as it stands, with its own id and labels for this holder."""

    counter: Counter
    value: int
    cap: int | None
    main: bool
    folded: bool
    """It caps another counter, beside which its value shows, and a board needs the room."""
    rival: PieceView | None = None
    """For whom an opponent counter is kept."""

    @property
    def shown(self) -> bool:
        size = self.counter.size
        return not self.folded and size != "hidden" and (size != "rare" or self.value != 0)

    @property
    def text(self) -> Text:
        return self.counter.word_for(self.value) or numeral(self.value)


class PlayerCard(NamedTuple):
    """A player or a figure, as every screen shows them."""

    id: str
    name: Text
    look: int
    status: Status
    won: bool
    tags: tuple[Tag, ...]
    dials: tuple[Dial, ...]
    aside: Aside
    kit: Hashable


class Prompt(NamedTuple):
    words: str
    turn: PieceView | None
    icon: str
    """Of the result, once there is one."""


class EndingView(NamedTuple):
    url: str
    over: bool
    """Otherwise its people have left it for another game."""
    next_chapter: Text
    leads_on: bool


class Placed(NamedTuple):
    """A player, or a team, in the standings at the end."""

    members: tuple[PieceView, ...]
    place: int | None
    won: bool
    score: float | None
    note: Text


class UndoView(TypedDict):
    entry: int
    words: str
    restores: tuple[tuple[str | None, str, int], ...]
    """Each counter as it would then be, for a phone to show while its undo is on the way."""
    burst: tuple[str | int, int] | None
    """With its total, which taps that are still on the way will add to."""


class Fixes(NamedTuple):
    """The corrections that are open for one player."""

    at: str | None
    turn: bool
    statuses: list[Status]
    retire: bool


class View:
    """What the templates of a game in progress are given, as `t`. They never see the state."""

    def __init__(self, table: Table, *, staged: bool = True) -> None:
        """Without `staged`, cards have even the counters that the stage shows."""
        self._staged = staged
        self.table, self.game, self._state, self.say = table, table.game, table.state, table.say
        self.people = {
            id_: PieceView(id_, seat.look, seat.name) for id_, seat in table.people.items()
        }
        for each in self._state.pieces:
            if isinstance(each, Figure):
                self.people[each.id] = PieceView(each.id, FIGURES_LOOK, each.name)
        self.url = f"/t/{table.code}"
        self._log = table.begun
        self.pieces = tuple(self.people[each.id] for each in self._state.pieces)

    @cached_property
    def scene(self) -> Scene:
        return self.game.scene(self._state, self.say)

    @cached_property
    def _briefly(self) -> TableWording:
        if all(len(name) <= LONGEST_NAME for name in self.say.names.values()):
            return self.say
        return TableWording(self.game, self.say.names, self._state, longest_name=LONGEST_NAME)

    @property
    def result(self) -> str:
        return self.say(self.game.result(self._state))

    def form(self, name: str, query: Query | None = None) -> object:
        """What one of the game's own dialogs shows."""
        work_out = self.game.forms.get(name)
        return work_out(self.game, self._state, query or {}) if work_out else None

    @cached_property
    def places(self) -> dict[str, str]:
        """Wherever a piece can be put: what an action calls it, and what a player does."""
        game, state = self.game, self._state
        return {
            name: self.say.value(game.mention(state, at)) for at, name in game.places(state).items()
        }

    def fixes(self, player_id: str) -> Fixes:
        player = self._state.player(player_id)
        offers = {each.type: each.choices for each in corrections.offers(self.game, player)}
        statuses = offers.get("set_status", {}).get("status", ())
        return Fixes(
            self.game.places(self._state).get(player.at or ""),
            "set_turn" in offers,
            [self.game.status(str(each)) for each in statuses],
            "retire" in offers,
        )

    @property
    def setting_out(self) -> bool:
        return self._state.setting_out

    @cached_property
    def _main(self) -> str | None:
        """The number that is shown of everyone. At the end, it is the one that decided."""
        game, outcome = self.game, self._state.outcome
        decider = game.decided_by(outcome) if outcome else None
        if decider is None or decider in self.scene.staged:
            return game.main
        counter = game.counter(decider)
        return game.main if counter.shared or counter.size == "hidden" else decider

    def _dials(self, player: Player | None) -> tuple[Dial, ...]:
        game, state = self.game, self._state
        values = player.counters if player else state.counters
        staged = self.scene.staged if self._staged and player in (None, *state.players) else ()
        held = [(c, ids) for c in game.counters if c.id not in staged and (ids := c.ids_in(values))]
        counters = [each for each, _ in held]
        shown = (c.id for c in counters if c.size not in ("hidden", "rare") and not c.opponent)
        # A figure may lack the game's main counter.
        main = self._main if self._main in values or not player else next(shown, None)
        folded = [each.max for each in counters] if self.scene.board else []
        dials = []
        for each, ids in held:
            cap = game.cap(state, player, each)
            for key in ids:
                dials.append(
                    Dial(
                        game.held_by(state, player, key),
                        values[key],
                        cap,
                        key == main,
                        key != main and key in folded and each.size == "usual",
                        self.people[key.rpartition(":")[2]] if each.opponent else None,
                    )
                )
        return tuple(dials)

    def _card(self, player: Player) -> PlayerCard:
        scene, status = self.scene, self.game.status(player.status)
        tag = Tag(status.icon, status.label, blocks=status.in_game and not status.plays)
        tags = scene.tags.get(player.id, () if status is ACTIVE else (tag,))
        return PlayerCard(
            player.id,
            self.people[player.id].name,
            self.people[player.id].look,
            status,
            player.id in self.game.shown_as_winners(self._state),
            (*tags, CAME_LATE) if player.id in self._state.latecomers else tags,
            self._dials(player),
            scene.asides.get(player.id, Aside()),
            scene.kits.get(player.id),
        )

    @cached_property
    def cards(self) -> tuple[PlayerCard, ...]:
        return tuple(map(self._card, self._state.players))

    @property
    def contestants(self) -> tuple[PlayerCard, ...]:
        """Everyone but those who came after the end."""
        return tuple(card for card in self.cards if card.id not in self._state.latecomers)

    @cached_property
    def figures(self) -> tuple[PlayerCard, ...]:
        return tuple(map(self._card, self._state.pieces[len(self._state.players) :]))

    @property
    def fits_middle(self) -> bool:
        fits = len(self._state.players) in ROUND_ONE_DEVICE and not self.game.figure_kinds
        return fits and self.game.main is not None and not self.scene.bare

    @cached_property
    def table_dials(self) -> tuple[Dial, ...]:
        return self._dials(None)

    @property
    def prompt(self) -> Prompt:
        if outcome := self._state.outcome:
            return Prompt(
                self._briefly(self.game.result(self._state)),
                None,
                "trophy" if outcome.winners else "skull",
            )
        turn = next((each for each in self.pieces if each.id == self._state.turn), None)
        return Prompt(self._briefly(self.game.prompt(self._state)), turn, "")

    @property
    def ending(self) -> EndingView | None:
        over, leads_on = bool(self._state.outcome), self.table.leads_on
        return (
            EndingView(self.url, over, self.scene.next_chapter, leads_on)
            if over or leads_on
            else None
        )

    @property
    def podium(self) -> tuple[Placed, ...]:
        """The standings at the end, if they set anyone apart. Between legs, the match's."""
        game, state = self.game, self._state
        if not (state.outcome and self.scene.ranked):
            return ()
        sides: dict[tuple[str, int | None, float | None], list[Standing]] = {}
        for each in standings(game, state, history.newest_steps(self._log)):
            sides.setdefault((each.team, each.place, each.score), []).append(each)
        firsts = [members[0] for members in sides.values()]
        tally = phrase("Wins") if game.is_match and game.score is None else ""
        placed = [
            Placed(
                tuple(self.people[each.player] for each in (first, *rest)),
                # A team takes one place, however many it has.
                first.place and 1 + sum((each.place or 0) < first.place for each in firsts),
                first.won,
                first.score,
                (tally or ("" if rest else first.role))
                if first.contends
                else game.status(state.player(first.player).status).label,
            )
            for first, *rest in sides.values()
        ]
        is_level = placed and placed[0].place is None and not game.is_match
        return () if len(placed) < 2 or is_level else (*sorted(placed, key=lambda p: p.place or 0),)

    @cached_property
    def _stories(self) -> list[list[Step]]:
        return history.latest(self._log, LATEST_SHOWN)

    @cached_property
    def latest(self) -> Told:
        """There is one line for its headline, so of a long story it tells the end."""
        steps = self._stories[0]
        told = steps[-STEPS_IN_HEADLINE:] if steps[-1].answers else steps
        return Told.of(self._briefly, headline(told), consequences(steps))

    @property
    def earlier(self) -> tuple[str, ...]:
        return tuple(self.say(headline(steps)) for steps in self._stories[1:])

    @property
    def stories(self) -> list[Told]:
        return [Told.of(self.say, headline(steps), consequences(steps)) for steps in self._stories]

    @property
    def undo(self) -> UndoView | None:
        item = next(line(self._log))
        if item.seq == 1:
            return None
        before = {
            (c.player, c.counter): c.before for c in reversed(consequences(item.steps).changes)
        }
        burst, total = item.last.burst, item.action.get("by")
        return UndoView(
            entry=item.seq,
            words=self._briefly(headline(item.steps)),
            restores=tuple((*whose, value) for whose, value in before.items()),
            burst=(burst, total) if burst is not None and isinstance(total, int) else None,
        )

    @property
    def redo(self) -> str:
        item = redoable(self._log)
        return self.say(headline(item.steps)) if item else ""

    @property
    def repeat(self) -> int:
        """The newest entry, if another phone had just recorded the same. Else 0."""
        return self._log.head.seq if history.repeated(self._log) else 0
