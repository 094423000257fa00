"""Which tables a browser, or the owner, sees listed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import col, func, select

from companion.engine.errors import Unavailable
from companion.snapshot import Table
from companion.store.database import Database
from companion.store.rows import EntryRow, MemberRow, TableRow


@dataclass(frozen=True)
class Listed:
    code: str
    touched: datetime
    table: Table | None
    """None if it is damaged."""

    @property
    def summary(self) -> str:
        table = self.table
        if table is None:
            return "Damaged: it cannot be opened"
        if table.log is None:
            return "Not started"
        outcome = table.state.outcome
        return table.say(outcome.reason) if outcome else "Under way"

    @property
    def over(self) -> bool:
        return bool(self.table and self.table.finished)


def listed(
    database: Database, device: str | None, *, game: str | None = None, deleted: bool = False
) -> Iterator[Listed]:
    """The tables that a device has joined, or with none all of them; the latest played first."""
    newest = (
        select(EntryRow.time)
        .where(EntryRow.table_id == TableRow.id)
        .order_by(col(EntryRow.seq).desc())
        .limit(1)
        .scalar_subquery()
    )
    touched = func.coalesce(newest, TableRow.created)
    query = select(TableRow, touched).order_by(touched.desc())
    query = query.where(col(TableRow.deleted).is_not(None) == deleted)
    if device:
        query = query.join(MemberRow).where(MemberRow.device == device)
    if game:
        query = query.where(TableRow.game == game)
    with database.session() as session:
        found = session.exec(query).all()
    for row, seconds in found:
        yield Listed(row.code, datetime.fromtimestamp(seconds, UTC), _opened(database, row))


def _opened(database: Database, row: TableRow) -> Table | None:
    try:
        return Table.load(database, row)
    except Unavailable:
        return None
