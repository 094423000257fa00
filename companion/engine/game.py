"""What a game must tell the engine. An instance is one table's rules: a game with its options."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.engine.actions import Action, Offer
from companion.engine.effects import Message, message
from companion.engine.errors import Malformed, Refusal
from companion.engine.options import Options
from companion.engine.rules import Rule
from companion.engine.scene import Say, Scene
from companion.engine.state import Counter, Outcome, Player, State, Status
from companion.engine.values import Json

if TYPE_CHECKING:
    from companion.engine.play import Play

O = TypeVar("O", bound=Options)  # noqa: E741
S = TypeVar("S", bound=State)


class Game(ABC, Generic[O, S]):
    id: str
    title: str
    blurb: str
    icon: str
    template: str
    """Its board is drawn by `templates/games/<template>.html`."""
    origin: str = ""
    """Where the game comes from, for the rules page."""
    who_starts: str = ""
    """How the real table picks the first player, if the rules say."""

    players: tuple[int, int]
    """The fewest and the most."""
    players_if_insisted: tuple[int, int] | None = None
    main: str | None = None
    """The counter that every screen shows for every player."""
    score: str | None = None
    """The counter that orders the standings after the winners, the most first."""
    fewest_wins: bool = False
    takes_turns: bool = True
    takes_latecomers: bool = False
    keeps_notes: bool = False
    """Some entries have the event `note`, so the history offers to show those alone."""

    options_type: type[O]
    state_type: type[S]
    actions: Sequence[type[Action]]
    counters: Sequence[Counter]
    statuses: Sequence[Status]
    rules: Sequence[Rule]
    messages: Mapping[str, str]
    """Templates by key; see `Wording`. Saves refer to the keys, so none is ever removed."""
    terms: Mapping[str, str] = {}
    """The players' words for ids such as a card's."""
    term_icons: Mapping[str, str] = {}

    rules_version: int = 1
    upgrades: Sequence[Callable[[Json], Json]] = ()
    """Each turns a stored state of one format into the next, beginning with format 1."""

    def __init__(self, options: O) -> None:
        self.options = options

    # What every game decides.

    @abstractmethod
    def set_up(self, players: list[Player]) -> S:
        """The first state. The engine adds the table's counters and begins the first turn."""

    @abstractmethod
    def offers(self, state: S) -> Iterable[Offer]:
        """What may be recorded now without insisting. Never empty until the game is over.

        A finished game that still has offers, as between chapters, is listed as one to continue.
        """

    @abstractmethod
    def apply(self, play: Play[O, S], action: Action) -> None:
        """Carry out one of `actions`, or raise `Refusal`.

        Write into the action whatever was left open, such as a made-up name: it is stored so.
        """

    @abstractmethod
    def settle(self, play: Play[O, S]) -> None:
        """Draw the consequences of any entry, a correction too: statuses, a turn that is spent."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    @abstractmethod
    def prompt(self, state: S) -> Message:
        """One line: whose turn it is, and what is asked. Not called once the game is over."""

    @abstractmethod
    def describe(self, state: S) -> Json:
        """`board` in the JSON view."""

    @abstractmethod
    def scene(self, state: S, say: Say) -> Scene:
        """All that the play screen needs, worked out."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise `Malformed` if an imported board is one that these rules cannot go on from."""

    # What a game may leave as it is.

    def headline(self, state: S, action: Action) -> Message:
        """Words for an action that has been applied, giving `state`: "Ann flips Screams"."""
        values = {k: v for k, v in vars(action).items() if type(v) in (int, str)}
        return message(values.pop("type"), **values)

    def describe_player(self, state: S, player: Player) -> Json:
        """More fields for a player in the JSON view."""
        return {}

    def dialogs(self, state: S) -> object:
        """What the game's own dialogs look things up in."""
        return None

    def begin_turn(self, play: Play[O, S], player: Player) -> None:
        """Reset whatever lasts one turn."""

    def pass_turn(self, play: Play[O, S]) -> None:
        play.next_in_seating_order()

    def places(self, state: S) -> Mapping[str, str]:
        """Wherever a piece can stand: each value of `Player.at`, with its name."""
        return {}

    def place(self, play: Play[O, S], player: Player, at: str) -> None:
        """Put a piece somewhere, triggering nothing."""
        raise Refusal("corrections", "This table does not track where pieces stand.")

    def can_join(self, state: S) -> bool:
        """A game that takes no latecomers may still seat someone until its first move."""
        return self.takes_latecomers

    def join(self, play: Play[O, S], player: Player) -> None:
        """Give a latecomer what a player needs besides counters."""

    def board_differences(self, before: S, after: S) -> Iterable[Message]:
        """What the hands must do, pieces apart, to make the real board match `after`."""
        return ()

    # Looking things up.

    @property
    def state_format(self) -> int:
        return len(self.upgrades) + 1

    def counter(self, counter_id: str) -> Counter:
        return _pick("counter", self.counters, counter_id)

    def status(self, status_id: str) -> Status:
        return _pick("status", self.statuses, status_id)

    @property
    def most_seats(self) -> int:
        return (self.players_if_insisted or self.players)[1]

    def plays(self, player: Player) -> bool:
        return self.status(player.status).plays

    def starting_counters(self, *, shared: bool) -> dict[str, int]:
        return {each.id: each.start for each in self.counters if each.shared == shared}


AnyGame = Game[Any, Any]
_Named = TypeVar("_Named", Counter, Status)


def _pick(field: str, known: Sequence[_Named], wanted: str) -> _Named:
    for each in known:
        if each.id == wanted:
            return each
    ids = ", ".join(each.id for each in known)
    text = f"“{field}” must be one of {ids}, not {wanted!r}."
    raise Malformed(text, fault=f"This game has no such {field}.")
