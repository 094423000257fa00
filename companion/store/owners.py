"""The devices that have opened the owner's link."""

from sqlmodel import select

from companion.store.database import Database
from companion.store.rows import OwnerRow


def everyone(database: Database) -> set[str]:
    with database.session() as session:
        return set(session.exec(select(OwnerRow.device)))


def add(database: Database, device: str) -> None:
    with database.session(write=True) as session:
        session.merge(OwnerRow(device=device))
