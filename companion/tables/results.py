"""The results of games and chapters, kept so that a record need not open every table.

They follow from the entries. An entry that may change one marks its table as due, in its own
transaction, and `catch_up` does the rest: just afterwards, and before any are read.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from typing import Any, NamedTuple

from pydantic import Field, JsonValue

from companion import registry
from companion.engine import AnyGame, Json, Message, Model, Text
from companion.engine.errors import Problem
from companion.engine.standings import Standing, standings
from companion.engine.words import COMMON_MESSAGES
from companion.history.endings import Ending, endings
from companion.history.line import Log
from companion.history.reading import newest_steps
from companion.history.timing import seconds_played
from companion.sheets import shelf
from companion.store import log
from companion.store import results as stored
from companion.store.database import Database
from companion.store.errors import Damaged, Unavailable
from companion.store.packing import readable
from companion.store.play import Remark
from companion.store.rows import ResultRow, TableRow
from companion.store.scopes import Scope
from companion.tables import remarks, seating
from companion.tables.known_games import Label
from companion.tables.table import Table
from companion.text.wording import words

AT_ONCE = 50


class Kept(Model):
    """A result as it is stored. Names are not, so a player's new name reaches it.

    `began`, `ended` and `gone` are as in an `Ending`.
    """

    began: int
    ended: int
    started: datetime
    """The table's start, and not the chapter's."""
    finished: datetime
    seconds: int
    chapter: Message | None
    icon: str
    cooperative: bool
    fewest_wins: bool
    first: str | None
    standings: list[Standing]
    gone: list[str]
    origin: str
    """The table's `fingerprint`."""
    touched: datetime
    """When the table was last played, by the time that this was worked out."""
    options: Json = Field(default_factory=dict)
    """The choices at set-up that differ from their defaults."""
    by_chapters_won: bool = False
    """Its scores are only how many legs of a match each player won."""
    bgg: list[int] = Field(default_factory=list)
    for_score: bool = False


class Result(NamedTuple):
    """One play of one game, from a table or written down afterwards."""

    table: int
    """A play that had none has a number of its own."""
    label: Label
    day: date
    players: list[tuple[seating.Sitter, Standing]]
    """In seating order, without those who had left in an earlier chapter."""
    finished: datetime | None
    """None where only its day is known."""
    on_its_day: datetime | None
    """When it ended or was written down, if that was on its day. An evening is made of these."""
    seconds: int
    cooperative: bool
    fewest_wins: bool
    counted: bool
    note: str
    chapter_said: Text
    """Empty outside a campaign."""
    options: Mapping[str, JsonValue]
    first: str | None
    for_score: bool
    """It was played alone, with no way to lose, and so counts as neither won nor lost."""
    play: int | None = None
    """The id of a play that had no table. The rest is for those that had one."""
    number: int = 1
    """A campaign has one for each try at a chapter."""
    code: str | None = None
    """None also for a browser that a new code has shut out."""
    game: str = ""
    name: str = ""
    kept: Kept | None = None

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)

    @property
    def chapter(self) -> str:
        """The chapter's name in the viewer's language."""
        return words(self.chapter_said)

    @property
    def in_order(self) -> tuple[date, float, int, int]:
        moment = self.on_its_day or self.finished
        return self.day, moment.timestamp() if moment else 0, self.table, self.number


def catch_up(database: Database, only: int | None = None) -> None:
    """Stores the results of every table that is due, or of `only`. A full disk leaves them due."""
    after = 0
    with suppress(Unavailable):
        while rows := stored.due(database, AT_ONCE, after, only):
            stored.put(database, [_work_out(database, row) for row in rows])
            if len(rows) < AT_ONCE:
                return
            after = rows[-1].id or 0


def _work_out(database: Database, row: TableRow) -> stored.WorkedOut:
    """A damaged table keeps those of its results that come before the damage."""
    assert row.id is not None and row.due is not None
    earlier = stored.closed_before(database, row.id, row.due)
    seq, found = None, list[ResultRow]()
    try:
        table = Table.load(database, row)
        seq, row.finished, row.game_title = table.seq, table.finished, table.game.title
        began = max(filter(None, earlier), default=1)
        for ending in endings(table.game, table.log, row.due, began) if table.log else ():
            if not ending.state.present:
                # Everyone left, so it was no play.
                continue
            times = log.times(database, row.id, ending.began, ending.ended.seq)
            kept = _kept(table.game, ending, times, table.begun)
            found.append(
                ResultRow(
                    table_id=row.id,
                    number=len(earlier) + len(found) + 1,
                    closed=ending.closed,
                    result=kept.model_dump_json(),
                    ended=kept.finished.timestamp(),
                )
            )
    except Problem as problem:
        if isinstance(problem, Unavailable) and not isinstance(problem, Damaged):
            raise
    return stored.WorkedOut(row, seq, len(earlier), found)


def fingerprint(entries: Log[Any]) -> str:
    """The times of its first two entries, which only a table's imported copies share with it."""
    first, second = entries.entry(1), entries.entry(min(2, entries.head.seq))
    return f"{first.time.timestamp()} {second.time.timestamp()}"


def _kept(game: AnyGame, ending: Ending[Any], times: Sequence[float], entries: Log[Any]) -> Kept:
    first = game.options.first if game.is_match else ending.state.first
    return Kept(
        began=ending.began,
        ended=ending.ended.seq,
        started=entries.entry(1).time,
        finished=ending.ended.time,
        seconds=round(seconds_played(times)),
        chapter=game.campaign_chapter(ending.state),
        icon=game.icon,
        cooperative=game.cooperative,
        fewest_wins=game.fewest_wins,
        first=first if game.knows_first else None,
        standings=standings(game, ending.state, newest_steps(entries, ending.closed)),
        gone=ending.gone,
        origin=fingerprint(entries),
        touched=entries.head.time,
        options=game.options.unusual(),
        by_chapters_won=game.is_match and game.score is None,
        bgg=[*game.bgg],
        for_score=game.is_for_score(ending.state),
    )


def results(
    database: Database, scope: Scope, game: str | None = None, *, prefer: int | None = None
) -> list[Result]:
    """Oldest first. Of a table and its copies, one counts: `prefer`, or the one played last."""
    return _each_once(database, lambda: stored.seen(database, scope, game), prefer)


def since(database: Database, scope: Scope, then: float) -> list[Result]:
    """As `results`, for those that ended after that time."""
    found = _each_once(database, lambda: stored.lately(database, scope, then), None)
    return [each for each in found if each.on_its_day and each.on_its_day.timestamp() > then]


def _each_once(
    database: Database, rows: Callable[[], list[stored.StoredResult]], prefer: int | None
) -> list[Result]:
    catch_up(database)
    found, damaged = _read(rows())
    if damaged:
        with suppress(Unavailable):
            stored.work_out_again(database, damaged)
        catch_up(database)
        found, _ = _read(rows())
    once: dict[tuple[str, str, int], Result] = {}
    found.sort(key=lambda each: (each[0].table == prefer, each[1].touched, -each[0].table))
    for result, kept in found:
        once[result.game, kept.origin, result.number] = result
    return _by_their_latest_titles(sorted(once.values(), key=lambda each: each.in_order))


def _by_their_latest_titles(found: list[Result]) -> list[Result]:
    """A group's own sheet stays one game when it is given another title."""
    own = (each for each in found if not (each.label.game or shelf.has(each.game)))
    latest = {each.game: each.label for each in own}
    return [r._replace(label=latest[r.game]) if r.game in latest else r for r in found]


def _read(rows: list[stored.StoredResult]) -> tuple[list[tuple[Result, Kept]], set[int]]:
    """The results that can be read, and the ids of the tables that have one that cannot."""
    found, damaged, gone = [], set(), list[str]()
    for row in rows:
        try:
            with readable():
                kept = _checked(row)
                result = _result(row, kept, gone if row.number > 1 else [])
        except Damaged:
            damaged.add(row.table_id)
            continue
        gone = kept.gone
        if result.players:
            found.append((result, kept))
    return found, damaged


def _checked(row: stored.StoredResult) -> Kept:
    kept = Kept.model_validate_json(row.result)
    if "\N{REPLACEMENT CHARACTER}" in row.result or (
        kept.chapter and kept.chapter.key not in COMMON_MESSAGES
    ):
        raise ValueError("a byte is damaged")
    return kept


def _label(row: stored.StoredResult, kept: Kept) -> Label:
    """On a sheet for any game, such as the score pad, the table's name says which it was."""
    if row.name and shelf.is_for_any_game(row.game):
        return Label(row.name)
    bundled = row.game if registry.has(row.game) else ""
    return Label(row.game_title or row.game, (*kept.bgg,), bundled)


def _result(row: stored.StoredResult, kept: Kept, absent: list[str]) -> Result:
    people = seating.by_player(seating.listed(row.seats))
    there = [each for each in kept.standings if not (each.left and each.player in absent)]
    # What has ended since a new code shut this browser out is not for it to see.
    later = row.shut_out is not None and kept.ended > row.shut_out
    remark = remarks.read(row.remarks).get(row.number) or Remark.model_construct()
    day, said = _day_of(kept, row.utc_offset), kept.chapter
    chapter = COMMON_MESSAGES[said.key].filled(**said.values) if said else None
    if said and chapter and "label" in said.values:
        chapter = chapter.filled(label=shelf.words_of(row.game, str(said.values["label"])))
    return Result(
        table=row.table_id,
        label=_label(row, kept),
        day=remark.day or day,
        players=[] if later else [(people[each.player], each) for each in there],
        finished=kept.finished,
        on_its_day=kept.finished if remark.day in (None, day) else None,
        seconds=kept.seconds,
        cooperative=kept.cooperative,
        fewest_wins=kept.fewest_wins,
        counted=remark.counted,
        note=remark.note,
        chapter_said=chapter or "",
        options=kept.options,
        first=kept.first,
        for_score=kept.for_score,
        number=row.number,
        code=row.code if row.shut_out is None else None,
        game=row.game,
        name=row.name,
        kept=kept,
    )


def _day_of(kept: Kept, utc_offset: int | None) -> date:
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    return kept.finished.astimezone(zone).date()
