"""A whole table as one JSON file: the first state, and a patch for each entry after it."""

import json
import zlib
from collections.abc import Iterator
from typing import Generic, Literal

from pydantic import Field, JsonValue

from companion.engine import limits
from companion.engine.amend import slots_from
from companion.engine.entries import Entry, Links, Log, Request
from companion.engine.errors import Malformed, Problem, TooLarge
from companion.engine.files import read_json
from companion.engine.game import Game, O, S
from companion.engine.record import Recorded, links_of_mend, links_on_line
from companion.engine.soundness import check_state, require
from companion.engine.steps import Step
from companion.engine.values import Json, Key, Model, Name, Seq, parse
from companion.engine.wording import Wording
from companion.store import patch
from companion.store.log import Packed, pack, upgraded
from companion.store.patch import Edit

FORMAT = "companion-table"
VERSION = 1
DEEPEST = 40


class Person(Model):
    name: Name
    look: Seq


class Header(Model):
    format: Literal["companion-table"] = "companion-table"
    version: int = VERSION
    game: Key
    sheet: str | None = None
    options: Json
    name: Name | None = None
    players: list[Person] = Field(max_length=limits.SEATS)
    state_format: Seq = Field(ge=1)


class _Changes(Model):
    patch: list[Edit]


def write(header: Header, log: Log[S] | None) -> Iterator[str]:
    """The file, in pieces, with one entry to a line."""
    yield header.model_dump_json(exclude_none=True, indent=1).removesuffix("\n}")
    if log is None:
        yield ',\n "entries": []\n}\n'
        return
    state = log.state(1).model_dump(mode="json")
    yield f',\n "state": {_compact(state)},\n "entries": ['
    for start in range(1, log.head.seq + 1, 64):
        batch = range(min(start + 63, log.head.seq), start - 1, -1)
        for entry in reversed([log.entry(seq) for seq in batch]):
            record = entry.model_dump(mode="json", exclude_defaults=True)
            before, state = state, log.state(entry.seq).model_dump(mode="json")
            if entry.links.first:
                record["patch"] = list(patch.between(before, state))
            yield f"{',' if entry.seq > 1 else ''}\n  {_compact(record)}"
    yield "\n ]\n}\n"


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read(data: bytes) -> tuple[Header, JsonValue, list[JsonValue]]:
    """The header, and the first state and the entries, which only the game can judge."""
    if len(data) > limits.IMPORT_BYTES:
        raise TooLarge(f"An import may be {limits.IMPORT_BYTES // limits.KB**2} MB at most.")
    file = read_json(data)
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise Malformed(f"This is not an exported table: “format” must be “{FORMAT}”.")
    version = file.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Malformed(f"This file has a newer format ({version}). Upgrade Companion to open it.")
    require(version == VERSION, f"“version” must be {VERSION}")
    _check_depth(file)
    state, entries = file.pop("state", None), file.pop("entries", None)
    if not isinstance(entries, list):
        raise Malformed("“entries” must be a list.")
    return parse(Header, file), state, entries


def _check_depth(value: JsonValue, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        require(depth < DEEPEST, "The JSON is nested too deeply")
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth + 1)


class Rebuilt(Generic[O, S]):
    """The log of a file, checked entry by entry as it is built."""

    def __init__(self, game: Game[O, S], header: Header, state: JsonValue) -> None:
        if header.state_format > game.state_format:
            raise Malformed("This table comes from a newer release. Upgrade Companion to open it.")
        self.packed: list[Packed] = []
        self._game, self._header, self._state = game, header, state
        self._raw_states: list[bytes] = []
        self._seats = {f"p{n}": each.name for n, each in enumerate(header.players, 1)}
        self._say = Wording(game, self._seats)

    @property
    def head(self) -> Entry:
        return self.entry(len(self.packed))

    def entry(self, seq: int) -> Entry:
        return Entry.model_validate_json(zlib.decompress(self.packed[seq - 1].entry))

    def state(self, seq: int) -> S:
        return self._game.state_type.model_validate_json(
            zlib.decompress(self.packed[seq - 1].state)
        )

    def add(self, record: JsonValue) -> None:
        seq = len(self.packed) + 1
        try:
            self._add(seq, record)
        except Problem as problem:
            kind = TooLarge if isinstance(problem, TooLarge) else Malformed
            raise kind(f"Entry {seq} is impossible. {problem.message}") from None
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            # Whatever the game cannot word or draw is no state of that game.
            raise Malformed(f"Entry {seq} is impossible: it cannot be read ({error!r}).") from None

    def _add(self, seq: int, record: JsonValue) -> None:
        if not isinstance(record, dict):
            raise Malformed("It must be a JSON object.")
        edits = parse(_Changes, {"patch": record.pop("patch", [])}).patch
        entry = parse(Entry, record)
        require(entry.seq == seq, f"It is numbered {entry.seq}")
        require(1970 < entry.time.year < 9000, "Its time is out of range")
        require(entry.links == self._links(entry), "Its links do not follow from its action")
        if not entry.links.first:
            self._state = json.loads(zlib.decompress(self._raw_states[entry.links.top - 1]))
        self._state = patch.apply(self._state, edits)
        raw = _compact(self._state)
        self._raw_states.append(zlib.compress(raw.encode(), 1))
        current = upgraded(self._game, json.loads(raw), self._header.state_format)
        state = parse(self._game.state_type, current, "state")
        self.packed.append(pack(self._game, Recorded(entry, state)))
        self._check_state(state)
        self._check_steps(entry)

    def _links(self, entry: Entry) -> Links:
        kind = entry.step.action.get("type")
        require(isinstance(kind, str), "Its action has no type")
        require((kind == "amend") == bool(entry.amendment), "An amendment must say what it changes")
        require(entry.seq <= limits.ENTRIES or kind in ("undo", "rewind"), "The table is overfull")
        if entry.seq == 1:
            require(entry.burst is None and kind == "set_up", "It must set the game up")
            return Links(first=1, top=1, opened=1)
        if kind in ("undo", "rewind", "redo", "amend"):
            require(entry.burst is None, "A mend is never part of a burst")
        if kind in ("undo", "rewind", "redo"):
            require(kind == "redo" or entry.step.action.get("entry"), "It names no entry")
            links = links_of_mend(self, Request(action=entry.step.action))
        else:
            links = links_on_line(self.head, entry.burst)
        links.opened = min(entry.links.opened, entry.seq)
        return links

    def _check_state(self, state: S) -> None:
        check_state(self._game, state)
        for player in state.players:
            require(player.id in self._seats, f"{player.id} is not among the players")
            self._game.describe_player(state, player)
        self._say(state.outcome.reason if state.outcome else self._game.prompt(state))
        self._game.describe(state)
        self._game.scene(state, self._say)
        list(self._game.offers(state))

    def _check_steps(self, entry: Entry) -> None:
        steps: list[Step] = [entry.step]
        if amendment := entry.amendment:
            steps += amendment.steps
            steps += [step for revised in amendment.revised.values() for step in revised]
            _, slots = slots_from(self, amendment.origin)
            require(any(slot.item.seq == entry.seq for slot in slots), "It amends nothing")
        for step in steps:
            for said in (step.headline, *step.effects.events, *step.effects.hands):
                self._say(said)
            self._say.changes(step.effects.changes)
            for change in step.effects.changes:
                self._game.counter(change.counter)
                require(change.player in (None, *self._seats), f"{change.player!r} is not a player")
