"""The sheets that a table can be made from. It copies its sheet, so nothing here reaches one."""

import secrets
import time

from companion import registry
from companion.sheets import shelf
from companion.sheets.format import reading
from companion.store import sheets as stored
from companion.store.database import Database
from companion.store.rows import SheetRow


def text_of(database: Database, game_id: str) -> str | None:
    """The text behind a game's id, if it is a bundled or a saved sheet."""
    if game_id in registry.game_ids():
        return shelf.text(game_id)
    row = stored.find(database, game_id)
    return row.text if row else None


def save(database: Database, text: str, maker: str, sheet_id: str | None = None) -> str:
    """Refuses a sheet that cannot be read. Gives its id, which is new unless one is named."""
    title = reading.read_new(text).file.title
    sheet_id = sheet_id or secrets.token_hex(8)
    row = SheetRow(id=sheet_id, maker=maker, title=title, text=text, saved=time.time())
    stored.put(database, row)
    return sheet_id
