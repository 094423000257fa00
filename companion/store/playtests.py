"""What a playtest report must know of each table before it opens any."""

from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col, desc, func

from companion.store.database import Database
from companion.store.rows import EntryRow, TableRow
from companion.store.tables import seen_by


class Extent(NamedTuple):
    id: int
    code: str
    name: str
    created: float
    entries: int
    touched: float


def latest_first(database: Database, device: str | None, game: str) -> list[Extent]:
    """That game's tables which a device has joined, or with none all of them."""
    ours = col(EntryRow.table_id) == TableRow.id
    seq, time = (
        select(col(each)).where(ours).order_by(desc(EntryRow.seq)).limit(1).scalar_subquery()
        for each in (EntryRow.seq, EntryRow.time)
    )
    known = (getattr(TableRow, name) for name in Extent._fields[:-2])
    query = select(*known, func.coalesce(seq, 0), func.coalesce(time, TableRow.created).label("at"))
    with database.connection() as connection:
        found = connection.execute(query.where(seen_by(device, game)).order_by(desc("at")))
        return [*map(Extent._make, found)]
