"""The first release's database goes through every real migration, and then one of the test's."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from companion.store import schema
from companion.store.database import Database
from companion.store.errors import Unavailable
from companion.store.folder import Folder
from companion.tables.cache import Tables
from tests.support.server import ROOT
from tests.support.sitting import Sitting
from tests.test_saves import shown

RELEASED = ROOT / "tests" / "saves" / "a56910a"
# It rebuilds the table that others refer to, and the largest, which does not fit in the cache.
MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{}"

def upgrade():
    for name in ("tables", "entries"):
        with op.batch_alter_table(name, recreate="always") as table:
            table.add_column(sa.Column("added", sa.Integer))
    op.execute("UPDATE entries SET added = seq")
"""


@pytest.fixture
def migration(tmp_path, monkeypatch):
    scripts = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    path = scripts / "versions" / "9000_test.py"
    path.write_text(MIGRATION.format(schema.REVISION))
    monkeypatch.setattr(schema, "MIGRATIONS", scripts)
    monkeypatch.setattr(schema, "REVISION", "9000")
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "companion.db", tmp_path / "data")
    return Folder(tmp_path / "data")


def dump(path):
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert file.execute("PRAGMA foreign_key_check").fetchall() == []
        # Each folder has its own.
        with suppress(sqlite3.OperationalError):
            file.execute("DELETE FROM secret")
        # Alembic writes a rebuilt table's constraints in any order.
        return sorted(
            sorted(each.replace(",", "").split()) if each.startswith("CREATE") else [each]
            for each in file.iterdump()
        )


def test_every_table_is_as_it_was_after_an_upgrade_and_goes_on(folder, migration):
    before = dump(folder.database)
    with closing(Database(folder)) as database:
        for expected in json.loads((RELEASED / "expected.json").read_bytes()).values():
            game = Sitting(Tables(database), expected["code"])
            assert shown(game.view, expected["view"]) == expected["view"]
        game.do(None, "undo")
        assert game.table.seq == expected["view"]["seq"] + 1
        with database.connection() as connection:
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert schema.revision_of(folder.database) == "9000"
    assert dump(folder.backups / "before-upgrade-from-0001.db") == before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_an_upgrade_killed_at_any_statement_changes_nothing_and_is_done_again(
    folder, migration, tmp_path
):
    arguments = [folder.database, schema.MIGRATIONS, schema.REVISION, tmp_path / "out"]
    killer = [sys.executable, "-m", "tests.support.killed_upgrades"]
    subprocess.run([*killer, *arguments, "0.2"], cwd=ROOT, check=True, timeout=120)
    *killed, finished = map(Folder, sorted((tmp_path / "out").iterdir()))
    before, after = dump(folder.database), dump(finished.database)
    assert len(killed) > 10
    assert before != after
    # Half-done work had reached the disk.
    assert (killed[-1].path / "companion.db-wal").stat().st_size > 100_000
    for each in killed:
        assert dump(shutil.copytree(each.path, f"{each.path}-seen") + "/companion.db") == before
        Database(each).close()
        assert dump(each.database) == after


def test_a_migration_that_fails_says_why_and_changes_nothing(folder, migration):
    before = dump(folder.database)
    migration.write_text(migration.read_text() + '    op.execute("DROP TABLE nowhere")\n')
    with pytest.raises(Unavailable, match=r"could not be upgraded.*no such table: nowhere"):
        Database(folder)
    assert dump(folder.database) == before


def test_there_is_no_upgrade_without_its_backup(folder, migration):
    folder.backups.touch()
    with pytest.raises(Unavailable, match="could not be copied"):
        Database(folder)
    assert schema.revision_of(folder.database) == "0001"
