"""Copies of the database: made while it is in use, rotated, and put back."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from companion.store.errors import Unavailable
from companion.store.folder import Folder

KEEP_NEWEST = 6
KEEP_DAYS = 14
STAMP = "%Y-%m-%d-%H%M%S"


def copy(source: Path, target: Path) -> None:
    """A consistent, checked copy in one file. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
            if (verdict := new.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.exists():
            partial.unlink()
        raise Unavailable(f"{source} could not be copied to {target}: {error}.") from None


def automatic(folder: Folder) -> list[Path]:
    """The rotating backups, newest first."""
    return sorted(folder.backups.glob("auto-*.db"), reverse=True)


def rotate(folder: Folder, now: datetime) -> Path | None:
    """Back up if anything has changed. Keep the newest few, and each recent day's last."""
    kept = automatic(folder)
    if kept and kept[0].stat().st_mtime > _last_change(folder):
        return None
    target = folder.backups / f"auto-{now:{STAMP}}.db"
    copy(folder.database, target)
    kept = automatic(folder)
    days = {path.stem.rpartition("-")[0]: path for path in reversed(kept)}
    for path in set(kept[KEEP_NEWEST:]) - set(list(days.values())[-KEEP_DAYS:]):
        path.unlink()
    return target


def _files(folder: Folder) -> list[Path]:
    """The database with its write-ahead log and that log's index."""
    return [Path(f"{folder.database}{suffix}") for suffix in ("", "-wal", "-shm")]


def _last_change(folder: Folder) -> float:
    written = [path.stat() for path in _files(folder)[:2] if path.exists()]
    return max(each.st_mtime for each in written if each.st_size)


def restore(folder: Folder, source: Path, now: datetime) -> Path:
    """Put a backup in the database's place, and say where the database that was there went."""
    incoming = folder.path / "restoring.db"
    copy(source, incoming)
    aside = folder.backups / f"replaced-{now:{STAMP}}.db"
    folder.backups.mkdir(exist_ok=True)
    # Moved and not copied: it may be too damaged to read.
    for path in _files(folder):
        if path.exists():
            path.replace(str(aside) + path.name.removeprefix(folder.database.name))
    incoming.replace(folder.database)
    return aside
