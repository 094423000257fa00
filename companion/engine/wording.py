"""Turning effects into sentences, with the names that players have now."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import Formatter

from companion.engine import limits
from companion.engine.consequences import Change
from companion.engine.definition import AnyDefinition
from companion.engine.errors import Refusal
from companion.engine.messages import Message, message
from companion.engine.state import Figure, State

# Saves refer to these keys, so none is ever removed.
COMMON_MESSAGES = {
    "table_begins": "The game begins with {players:names}",
    "adjust": "{player:name}: {counter:counter} {by:signed}",
    "adjust_table": "Table: {counter:counter} {by:signed}",
    "set": "{player:name}: {counter:counter} is set to {value}",
    "set_table": "Table: {counter:counter} is set to {value}",
    "place": "{player:name} is put on {at}",
    "set_turn": "The turn goes to {player:name}",
    "set_first": "{player:name} will go first",
    "set_status": "{player:name} is marked {status:status}",
    "corrected": "{name} is corrected",
    "retire": "{player:name} leaves the table",
    "join": "{player:name} joins",
    "end_turn": "{player:name} ends the turn",
    "undo": "Undone: {what}",
    "redo": "Redone: {what}",
    "rewind": "Rewound to before: {what}",
    "amend": "Amended: {what} → {instead}",
    "amend_effects": "Amended the effects of “{what}”",
    "insert": "Added: {what}, before “{before}”",
    "revert": "Taken back: {what}",
    "kept_as_played": "Kept as played, against a rule: {count:later entry|later entries}",
    "entries_left_out": "Left out: {what}",
    "strike": "Struck out: {what}",
    "put_back": "Put back: {what}",
    "both": "{one}, then {other}",
    "and_more": "{one}, and {count} more",
    "nothing": "nothing",
    "unreadable": "This entry could not be read",
    "place_called": "{name}",
    "figure_called": "{name}",
    "counter_from": "{counter:counter} from {player:name}",
    "status": "{player:name} is {status:status}",
    "status_over": "{player:name} is no longer {status:status}",
    "back_in_play": "{player:name} is back in play",
    "lower_cap": "the lower maximum",
    "add_note": "A note is written",
    "note": "Note: {text}",
    "turn_of": "It is {player:name}’s turn",
    "reopened": "The game is open again",
    "put_piece": "Put {player:name} on {at}",
    "remove_piece": "Take {player:name}’s piece off the board",
    "left_out": "{player:name} is no longer at the table",
}
RIGHT_TO_LEFT = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI"})
ISOLATE, END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def isolated(text: str) -> str:
    """Text that runs from right to left, marked so that it moves no word around it."""
    if text.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"{ISOLATE}{text}{END_ISOLATE}"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def number(value: int, *, signed: bool = False) -> str:
    return format(value, "+," if signed else ",").replace("-", "\N{MINUS SIGN}")


@lru_cache(maxsize=1024)
def _blanks(template: str) -> list[tuple[str, str | None, str]]:
    """Each run of plain text, with the name and the form of the blank that follows it."""
    return [(text, name, form or "") for text, name, form, _ in Formatter().parse(template)]


class Wording:
    """Fills templates. A blank says how its value is shown:

    `{p:name}`, `{ps:names}`: players. `{c:counter}`, `{s:status}`, `{t:term}`: the game's words.
    A `place_called` reads as that place's name now, or as it was then if the place is gone.
    `{n:signed}`: +2. `{n:step|steps}`: 1 step, 2 steps. `{xs}`, `{xs:or}`: a list in words.
    Values are never read as templates, so a player's text stays text.
    """

    def __init__(
        self,
        game: AnyDefinition,
        names: Mapping[str, str],
        state: State | None = None,
        *,
        longest_name: int = limits.NAME_LENGTH,
    ) -> None:
        self.game, self._state, self._longest_name = game, state, longest_name
        self._pieces = {each.id: each for each in state.pieces} if state else {}
        self._places = game.places(state) if state else {}
        figures = (each for each in self._pieces.values() if isinstance(each, Figure))
        self.names = {**names, **{each.id: each.name for each in figures}}

    def __call__(self, said: Message | Refusal) -> str:
        match said:
            case Message(key="both", values={"one": Message() as one, "other": Message() as other}):
                return self._both(one, other)
            case Message(key="place_called", values={"id": str(place)}) if place in self._places:
                return isolated(self._places[place])
            case Message(key="figure_called", values={"name": str(figure)}):
                return self._name(figure)
        words = ""
        for text, name, form in _blanks(
            said.text if isinstance(said, Refusal) else self._template(said.key)
        ):
            words += text + self.value(said.values[name], form) if name else text
        return words

    def _template(self, key: str) -> str:
        return self.game.messages.get(key) or COMMON_MESSAGES[key]

    def _both(self, one: Message, other: Message) -> str:
        """ "Ann steps to B2, then flips Trip", with her name said once."""
        first, second = self(one), self(other)
        player = one.values.get("player")
        following = other.values["one"] if other.key == "both" else other
        if isinstance(following, Message) and following.values.get("player") == player:
            second = second.removeprefix(f"{self._name(self.names.get(str(player), ''))} ")
        return self._template("both").format(one=first, other=second)

    def _name(self, name: str) -> str:
        if len(name) > self._longest_name:
            name = f"{name[: self._longest_name - 1].rstrip()}…"
        return isolated(name)

    def value(self, value: object, form: str = "") -> str:
        match value, form:
            case str(), "name":
                return self._name(self.names.get(value, value))
            case str(), "term":
                return isolated(self.game.terms.get(value, value))
            case str(), "status":
                return _in_sentence(self.game.status(value).label)
            case str(), "counter":
                if (counter := self.game.counter(value)).id == value:
                    return _in_sentence(counter.label)
                other = value.rpartition(":")[2]
                return self(message("counter_from", counter=counter.id, player=other))
            case Message() | Refusal(), _:
                return self(value)
            case list(), "names":
                return listed([self.value(each, "name") for each in value])
            case list(), _:
                return listed([self.value(each) for each in value], form or "and")
            case int(), _ if "|" in form:
                one, many = form.split("|")
                return f"{number(value)} {one if abs(value) == 1 else many}"
            case int(), _:
                return number(value, signed=form == "signed")
        return isolated(str(value))

    def changes(self, changes: Iterable[Change]) -> list[str]:
        """A line for each counter: "Ann: sanity 5 to 2 (−1 for the step, −2 for Screams)".

        A team's members share theirs.
        """
        runs: dict[tuple[str | None, str], list[Change]] = {}
        for change in changes:
            runs.setdefault((change.player, change.counter), []).append(change)
        lines: dict[tuple[str, object], list[str]] = {}
        for (player, counter), run in runs.items():
            who = self._name(run[0].name or self.names.get(player or "", player) or "Table")
            if (kind := self.game.counter(counter)).size != "hidden":
                lines.setdefault((self._run(run), kind.team or player), []).append(who)
        return [f"{listed(who)}: {line}" for (line, _), who in lines.items()]

    def _shown(self, change: Change, value: int) -> str:
        counter = self.game.counter(change.counter)
        labels = counter.labels
        if self._state:
            labels = self.game.labels(self._state, self._pieces.get(change.player or ""), counter)
        return isolated(labels[value]) if 0 <= value < len(labels) else number(value)

    def _run(self, run: list[Change]) -> str:
        start, end = run[0], run[-1]
        what = self.value(start.counter, "counter")
        span = f"{self._shown(start, start.before)} to {self._shown(end, end.after)}"
        if start.before == end.after:
            span = f"stays {self._shown(end, end.after)}"
        mixed = len({change.by > 0 for change in run}) > 1
        notes = [
            f"{number(each.by, signed=mixed)} for {self(each.cause)}" for each in run if each.cause
        ]
        swallowed = [change.swallowed for change in run]
        if over := sum(amount for amount in swallowed if amount > 0):
            notes.append(f"{number(over)} lost to the cap")
        if under := -sum(amount for amount in swallowed if amount < 0):
            notes.append(f"{number(under)} past the minimum")
        return f"{what} {span}" + (f" ({', '.join(notes)})" if notes else "")


def _in_sentence(label: str) -> str:
    """ "Max health" becomes "max health", but "HP" stays."""
    return isolated(label.lower() if label[1:].islower() else label)
