"""The pad as it is drawn."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.engine import Counter, Player, Tag, Text, numeral, phrase
from companion.sheets.format.sheet import Cell, Pad, Sheet
from companion.sheets.formulas.tree import Formula, Node
from companion.sheets.rules import blanks, columns, ending
from companion.sheets.rules.model import ClosedRound, Sheeted, SheetState
from companion.sheets.rules.scope import GameScope, teammates

ROUNDS_A_BLOCK = 8
"""A new round sends only its own block again."""
TICKS = (("–", 0), ("✓", 1))
Choices = tuple[tuple[str, int], ...]


class Column(NamedTuple):
    player: str
    members: tuple[str, ...]
    team: Text
    won: bool
    tags: tuple[Tag, ...]


class PadCell(NamedTuple):
    text: Text
    player: str | None = None
    """For whom a tap on it writes, or "table". None if it cannot be written."""
    blank: bool = False
    gain: Text = ""
    """What it scores, where that is not simply the cell."""
    least: int | None = None
    most: int | None = None
    """A number outside these two would be clipped."""
    span: int = 1
    due: int | None = None
    """With turns, how many come before this column's. None if it has none to come this round."""


class PadLine(NamedTuple):
    round: int
    """0 in one of the pad's rows."""
    field: str
    label: Text
    cells: tuple[PadCell, ...]
    kind: str
    """`first` of its round, `more` of it, `plain`, `sum` for one that is worked out, or `fault`."""
    off: bool = False
    open: bool = False
    optional: bool = False
    choices: Choices = ()
    tick: bool = False


class Paper(NamedTuple):
    columns: tuple[Column, ...]
    blocks: tuple[tuple[PadLine, ...], ...]
    totals: tuple[PadLine, ...]
    checked: bool
    in_turns: bool
    rows_first: bool
    """The last round may have been played, so the rows come before another round."""
    all_optional: bool
    """A round may be closed with blanks, unasked."""


def totals(sheet: Sheet, on: Pad) -> list[str]:
    """The counters that stay in sight under the rows."""
    own = [
        each
        for each in sheet.counters.values()
        if not (each.shared or each.opponent or each.figure or each.size == "hidden")
    ]
    scored = sheet.score.counter if sheet.score else sheet.file.score
    score = [each.id for each in own if each.id == scored]
    sums = [name for name in on.rows if sheet.counters[name].computed]
    score = [name for name in score if name in sums or name not in on.rows]
    if not on.fields:
        return score or sums[-1:]
    rest = (c.id for c in own if (c.id in on.adds or c.computed) and c.id not in on.rows)
    return list(dict.fromkeys([*(score or sums[-1:]), *rest]))


def draw(game: Sheeted, on: Pad, scope: GameScope, tags: Mapping[str, tuple[Tag, ...]]) -> Paper:
    sheet, state = scope.sheet, scope.state
    live, owners = columns.columns(on, state), columns.owners(on, state)
    written = {column for row in state.rows for column in row.cells}
    order = [columns.column_of(on, state, each.id) for each in state.players]
    shown = {key: owners[key] for key in order if key in live or key in written}
    winners, under = game.shown_as_winners(state), totals(sheet, on)

    as_one = not on.fields and all(sheet.counters[name].shared for name in (*on.rows, *under))
    if as_one:
        shown = dict([*shown.items()][:1])

    def head(key: str, player: Player) -> Column:
        if as_one:
            ids = tuple(each.id for each in state.present or state.players)
            return Column(player.id, ids, phrase("Table"), player.id in winners, ())
        members = teammates(state, player) if on.by_team else [player]
        ids = tuple(each.id for each in members if each.id not in state.latecomers)
        own = dict.fromkeys(tag for each in ids for tag in tags.get(each, ()))
        return Column(
            player.id, ids, game.shown(key) if on.by_team else "", player.id in winners, (*own,)
        )

    def counted(name: str, *, typed: bool) -> PadLine:
        return _counted(game, scope, sheet.counters[name], [*shown.values()], typed=typed)

    offered = ending.on_offer(scope) if on.fields else None
    blocks = _rounds(game, on, state, shown) if on.fields else []
    rest = _by_hand(sheet, on, state, shown, under)
    rest += tuple(
        counted(n, typed=not sheet.counters[n].computed) for n in on.rows if n not in under
    )
    return Paper(
        tuple(head(*each) for each in shown.items()),
        (*blocks, rest),
        tuple(counted(name, typed=False) for name in under),
        on.check is not None,
        sheet.turns and bool(on.fields),
        bool(on.rows and not state.cells and offered and offered.at_round_end),
        bool(on.fields) and all(each.blank is not None for each in on.fields.values()),
    )


def _counted(
    game: Sheeted, scope: GameScope, counter: Counter, players: list[Player], *, typed: bool
) -> PadLine:
    """A counter's row."""
    sheet, state, name, cells = scope.sheet, scope.state, counter.id, []
    scores = _scoring(sheet).get(name) if typed else None
    awaited = blanks.awaited_for_a_tie(scope) if name in blanks.tie_rows(sheet) else None
    for player in players[:1] if counter.shared else players:
        value, own = state.value(player, name), game.held_by(state, player, name)
        blank = typed and blanks.is_blank(state, player, name)
        needless = blank and awaited is not None and (player.id, name) not in awaited
        # What blanks come to, such as the penalty for having no sheep, is nobody's score.
        unbegun = not (typed or sheet.fields or game.has_score(state, player))
        words = (own._replace(choices=TICKS) if counter.tick else own).word_for(value)
        cells.append(
            PadCell(
                "–" if needless or unbegun else "" if blank else words or numeral(value),
                ("table" if counter.shared else player.id) if typed else None,
                blank and not needless,
                numeral(scores(scope, player), signed=True) if scores and not blank else "",
                counter.min,
                game.cap(state, player, counter),
                span=len(players) if counter.shared else 1,
            )
        )
    return PadLine(
        0,
        name,
        counter.label,
        tuple(cells),
        "plain" if typed else "sum",
        optional=name in blanks.optional_rows(sheet),
        choices=TICKS if counter.tick else counter.choices,
        tick=counter.tick,
    )


@lru_cache(maxsize=32)
def _scoring(sheet: Sheet) -> dict[str, Formula]:
    """What each row adds to the total, where the total is a sum with terms of that row alone."""
    total = totals(sheet, sheet.pad)[:1] if sheet.pad else []
    root = next(
        (d.formula.root for d in sheet.derived if [d.name] == total and not d.is_status), None
    )
    if root is None or root.op != "arithmetic" or root.value[0] not in "+-":
        return {}
    terms: dict[str, list[Node]] = {}
    mixed = set[str]()
    for sign, term in zip(("+", *root.value), root.parts, strict=True):
        named = {each.id for each in Formula(term).names if each.kind != "fixed"}
        mixed |= named if len(named) > 1 else set()
        for name in named:
            terms.setdefault(name, []).append(term if sign == "+" else Node("minus", (term,)))
    return {
        name: Formula(Node("arithmetic", (*own,), ("+",) * (len(own) - 1)))
        for name, own in terms.items()
        if name not in mixed and [each.op for each in own] != ["name"]
    }


def _rounds(
    game: Sheeted, on: Pad, state: SheetState, shown: dict[str, Player]
) -> list[tuple[PadLine, ...]]:
    rounds = [_lines(on, row, shown, None) + _fault(on, state, row) for row in state.rows]
    if state.added or not state.outcome:
        rounds.append(_lines(on, columns.open_round(on, state), shown, _to_come(game, state)))
    starts = range(0, len(rounds), ROUNDS_A_BLOCK)
    return [tuple(line for each in rounds[n : n + ROUNDS_A_BLOCK] for line in each) for n in starts]


def _to_come(game: Sheeted, state: SheetState) -> list[str]:
    """Who has the turn, and then those who are sure to follow in this round."""
    if state.turn is None or game.options.sheet.turn_order:
        return [state.turn] if state.turn else []
    seats = state.seated_from(state.first)
    return [each.id for each in seats[seats.index(state.in_turn) :] if game.plays(each)]


def _fault(on: Pad, state: SheetState, row: ClosedRound) -> list[PadLine]:
    why = columns.fault(on, state, row) if row.off else None
    return [PadLine(row.round, "", why, (), "fault")] if why else []


def _in_writing_order(on: Pad) -> list[tuple[int, str, Cell]]:
    """The last cell that a round waits for closes it, so optional ones come before that."""
    cells = [(index, name, cell) for index, (name, cell) in enumerate(on.fields.items())]
    last = max((index for index, _, cell in cells if cell.blank is None), default=None)
    return sorted(cells, key=lambda each: each[0] == last)


def _written(cell: Cell, value: int | None, *, closed: bool) -> Text:
    if value is None:
        return "–" if closed else ""
    choices = TICKS if cell.tick else cell.choices
    worded = (words for words, number in choices if number == value and words != str(value))
    return next(worded, None) or _numeral(value)


_numeral = lru_cache(maxsize=2048)(numeral)


def _lines(
    on: Pad, row: ClosedRound, shown: dict[str, Player], to_come: list[str] | None
) -> list[PadLine]:
    """A round's lines. The open one has `to_come`."""
    order, waits_for = _in_writing_order(on), sum(c.blank is None for c in on.fields.values())

    def drawn(column: str, index: int, cell: Cell) -> PadCell:
        if column not in row.cells:
            return PadCell("")
        value, added = row.cells[column][index], row.added.get(column)
        first = columns.sharing(row, cell, column)[0] if cell.shared_by else column
        tells = added and index == order[-1][0] and (waits_for > 1 or added[0] != (value or 0))
        adds_nothing = on.teams_add_once and added and not any(added)
        return PadCell(
            _written(cell, value, closed=added is not None),
            shown.get(first, shown[column]).id,
            value is None and added is None,
            numeral(added[0], signed=True) if added and tells and not adds_nothing else "",
            due=to_come.index(column) if to_come and column in to_come else None,
        )

    def cells(index: int, cell: Cell) -> tuple[PadCell, ...]:
        if cell.shared_by != "table":
            return tuple(drawn(column, index, cell) for column in shown)
        value = next((each[index] for each in row.cells.values()), None)
        text = _written(cell, value, closed=to_come is None)
        blank = value is None and to_come is not None
        return (PadCell(text, "table", blank, span=len(shown), due=0 if to_come else None),)

    return [
        PadLine(
            row.round,
            name,
            cell.label,
            cells(index, cell),
            "more" if position else "first",
            row.off,
            open=to_come is not None,
            optional=cell.blank is not None and order[-1][2].blank is None,
            choices=TICKS if cell.tick else cell.choices,
            tick=cell.tick,
        )
        for position, (index, name, cell) in enumerate(order)
    ]


def _by_hand(
    sheet: Sheet, on: Pad, state: SheetState, shown: dict[str, Player], under: list[str]
) -> tuple[PadLine, ...]:
    """Whatever has reached the total from outside the pad, so that each column adds up."""
    if not (under and under[0] in on.adds) or sheet.starts[under[0]].constant != 0:
        return ()
    name, index = under[0], [*on.adds].index(under[0])
    if sheet.counters[name].team and not on.by_team:
        return ()
    sums = [*(row.added for row in state.rows), state.added]
    rest = [
        player.counters[name] - sum(added[key][index] for added in sums if key in added)
        for key, player in shown.items()
    ]
    cells = tuple(PadCell(numeral(each, signed=True) if each else "") for each in rest)
    return (PadLine(0, "", phrase("Other"), cells, "sum"),) if any(rest) else ()
