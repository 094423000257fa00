"""What a game must tell the engine. An instance is one table's rules: a game with its options."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from companion.engine import chapters
from companion.engine.actions import Action, Effect, Offer, by_type, type_of
from companion.engine.contents import Content, Happened
from companion.engine.corrections import CORRECTIONS
from companion.engine.definition import Definition, O, S
from companion.engine.messages import Message, message
from companion.engine.phrases import Text
from companion.engine.play import Play
from companion.engine.renames import Named
from companion.engine.scene import Say, Scene
from companion.engine.state import Outcome, Player
from companion.engine.values import Json
from companion.engine.waits import Moves, Wait

Query = Mapping[str, str]
ReadNumber = Callable[[str, str], int | None]
"""From a field's name and its text, to the number in it. None if it is empty."""


class Game(Definition[O, S]):
    moves: Moves[O, S]
    """All that can be recorded, but for answers to questions and the common corrections."""
    questions: Sequence[Wait[O, S]] = ()
    afterwards: Callable[[O, S], Iterable[Offer]] | None = None
    """What is on offer after the end. While anything is, the table is one to continue."""
    effects: Sequence[type[Effect]] = ()
    """Those that "What happened?" offers to add, besides changes to counters."""
    forms: Mapping[str, Callable[[Any, S, Query], object]] = {}
    """For each dialog of its own: from the game, the state and a query, to what it shows."""

    # What every game decides.

    @abstractmethod
    def set_up(self, players: list[Player]) -> S:
        """The first state. The engine adds the table's counters and begins the first turn."""

    @abstractmethod
    def waits_for(self, state: S) -> Wait[O, S]:
        """What the game waits for while no question is open. That always has an offer."""

    @abstractmethod
    def describe(self, state: S) -> Json:
        """`board` in the JSON view."""

    @abstractmethod
    def scene(self, state: S, say: Say) -> Scene:
        """All that the play screen needs, worked out."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise `Malformed` if an imported board is one that these rules cannot go on from."""

    # What follows an entry. A game gives these two, or else the next two.

    def settle(self, play: Play[O, S]) -> None:
        """Draw the consequences of any entry, a correction too: statuses, a turn that is spent."""

    def outcome(self, state: S) -> Outcome | None:
        return None

    def judge(self, play: Play[O, S]) -> Outcome | None:
        """Runs `settle` and gives the `outcome`, and passes no turn."""
        self.settle(play)
        return self.outcome(play.state)

    def carry_on(self, play: Play[O, S]) -> None:
        """Bring statuses, the outcome and the turn into line with what has just changed."""
        state = play.state
        was_over = state.outcome is not None
        while True:
            state.outcome = self.judge(play)
            if state.outcome or state.setting_out or not self.takes_turns:
                play.end_turn()
                return
            if state.turn and self.plays(state.in_turn):
                return
            play.end_turn()
            if not any(map(self.plays, state.players)):
                return
            if was_over and state.last_turn:
                # A reopened game goes on with whoever was revived, or else where it stopped.
                was_over = False
                play.begin_turn(play.revived or state.player(state.last_turn))
            else:
                self.pass_turn(play)

    # What a game may leave as it is.

    def pass_turn(self, play: Play[O, S]) -> None:
        play.next_in_seating_order()

    def between_rounds(self, state: S) -> bool:
        """Whether it waits for the table to begin the next, so that it is nobody's turn."""
        return False

    def named(self, state: S) -> Iterable[Named]:
        """All that its actions call by name, for later entries to follow after a mend."""
        return ()

    def outlasts_end(self, state: S, action: Action) -> bool:
        """Whether a move stays as it was played, though a mend has ended the game before it."""
        return False

    def naming_winners(self, winners: Sequence[str]) -> Action | None:
        """The action with which a table says that these have won, if the game has one."""
        return None

    def result(self, state: S) -> Message:
        """The outcome as a screen announces it."""
        assert state.outcome
        return state.outcome.reason

    def end_event(self, state: S) -> Message:
        """The outcome as the history tells it."""
        assert state.outcome
        return self.result(state) if self.is_for_score(state) else state.outcome.reason

    def decided_by(self, outcome: Outcome) -> str | None:
        """The counter that picked the winners, if one did."""
        return self.score if outcome.winners and not self.cooperative else None

    def is_for_score(self, state: S) -> bool:
        """Whether it was played alone with no way to lose, so that winning it says nothing."""
        return False

    def shown_as_winners(self, state: S) -> list[str]:
        """Those whom a screen marks as winners. Playing alone for a score beats nobody."""
        return state.outcome.winners if state.outcome and not self.is_for_score(state) else []

    def tie_breaks(self, state: S, player: Player) -> tuple[int, ...]:
        """What places those who have the same score, the lowest first."""
        return ()

    def has_score(self, state: S, player: Player) -> bool:
        """False if nobody wrote theirs down."""
        return True

    def score_of(self, state: S, player: Player) -> int | None:
        """What a result keeps for them."""
        if self.score is None or not self.has_score(state, player):
            return None
        return (state.counters | player.counters).get(self.score)

    def role_of(self, state: S, player: Player) -> str:
        return ""

    def categories_of(self, state: S, player: Player) -> tuple[tuple[str, int], ...]:
        """The parts of their score that a result keeps, by their labels."""
        return ()

    def has_named_winners(self, state: S) -> bool:
        """The table itself has said who won."""
        return False

    def has_result(self, state: S) -> bool:
        """Whether its outcome is one to keep, and not only that of a leg in a match."""
        return state.outcome is not None

    def plays_like(self, state: S, other: S) -> bool:
        """Whether two states are the same, in all that the rules go by."""
        return state == other

    def chapter_before(self, headline: Message) -> Message | None:
        """If that step began a chapter, the heading for the entries before it."""
        return chapters.heading_before(headline)

    def describe_players(self, state: S) -> Mapping[str, Json]:
        """More fields for players and figures in the JSON view, by their ids."""
        return {}

    def blank_choices(self, state: S) -> Mapping[str, Iterable[tuple[str, Text]]]:
        """Values and their words, for the kinds of `Blank` that only the game can fill."""
        return {}

    def read_set_up(self, typed: Query, number: ReadNumber) -> Json:
        """The options that its part of the set-up form spreads over several fields."""
        return {}

    def suggestions(self, state: S, kind: type[Action]) -> list[Json]:
        """Ways to fill in that effect with one tap, each with a `name`."""
        return []

    def turned_up(self, state: S, happened: Happened) -> Iterable[Content]:
        """For the playtest report: each of its cards or the like, up to that last state."""
        return ()

    def how_it_ended(self, state: S) -> Text | None:
        """For the playtest report: the kind of ending, naming nobody, if the outcome lacks it."""
        return None

    # What follows from those.

    @cached_property
    def unasked(self) -> Moves[O, S]:
        return {**CORRECTIONS, **self.moves}

    @cached_property
    def asked(self) -> dict[str, Wait[O, S]]:
        return {each.question: each for each in self.questions}

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        answers = (kind for each in self.questions for kind in each.answers)
        own = by_type([*self.moves, *answers])
        return own | {name: kind for name, kind in by_type(CORRECTIONS).items() if name not in own}

    def chapter(self, state: S) -> Message | None:
        """The history's heading for its newest entries, if the game comes in chapters."""
        if self.chapters and isinstance(state, chapters.WithChapters):
            return chapters.heading(state.chapter, self.chapters.label)
        return None

    def campaign_chapter(self, state: S) -> Message | None:
        """As `chapter`, where each has a result of its own."""
        return None if self.is_match else self.chapter(state)

    def waiting(self, state: S) -> Wait[O, S]:
        return self.asked[state.question] if state.question else self.waits_for(state)

    def prompt(self, state: S) -> Message:
        prompt = self.waiting(state).prompt
        if not isinstance(prompt, str):
            return prompt(self.options, state)
        if state.turn is None:
            return message(prompt)
        at = state.in_turn.at
        return message(prompt, player=state.turn, at=self.mention(state, at) if at else "")

    def offers(self, state: S) -> Iterable[Offer]:
        """What may be recorded now without insisting."""
        if state.outcome:
            return self.afterwards(self.options, state) if self.afterwards else ()
        wait = self.waiting(state)
        if wait.offers:
            return wait.offers(self.options, state)
        return [Offer(type_of(kind), state.turn) for kind in wait.answers]


AnyGame = Game[Any, Any]
