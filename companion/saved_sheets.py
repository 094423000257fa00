"""The sheets that people have saved. A table copies its sheet, so nothing here reaches one."""

import secrets
import time

from sqlmodel import col, delete, select

from companion import games
from companion.games.sheet import reading
from companion.store.database import Database
from companion.store.rows import SheetRow


def find(database: Database, sheet_id: str) -> SheetRow | None:
    with database.session() as session:
        return session.get(SheetRow, sheet_id)


def text_of(database: Database, game_id: str) -> str | None:
    """The text behind a game's id, if it is a bundled or a saved sheet."""
    if game_id in games.game_ids():
        return games.bundled_sheets().get(game_id)
    row = find(database, game_id)
    return row.text if row else None


def listed(database: Database, maker: str | None) -> list[SheetRow]:
    """That device's, or with none all of them; the latest saved first."""
    query = select(SheetRow).order_by(col(SheetRow.saved).desc())
    with database.session() as session:
        return list(session.exec(query.where(SheetRow.maker == maker) if maker else query))


def save(database: Database, text: str, maker: str, sheet_id: str | None = None) -> str:
    """Refuses a sheet that cannot be read. Gives its id, which is new unless one is named."""
    title = reading.read(text).file.title
    sheet_id = sheet_id or secrets.token_hex(8)
    with database.session(write=True) as session:
        session.merge(SheetRow(id=sheet_id, maker=maker, title=title, text=text, saved=time.time()))
    return sheet_id


def remove(database: Database, sheet_id: str) -> None:
    with database.session(write=True) as session:
        session.exec(delete(SheetRow).where(col(SheetRow.id) == sheet_id))
