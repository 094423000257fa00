"""Upgrade copies of a database, killing each a statement later than the last, until one finishes.

    python -m tests.support.killed_upgrades DATABASE MIGRATIONS REVISION OUT GROWTH

Each copy is a data folder in OUT, named by its number. It forks, so that the imports happen once.
"""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path

import alembic.command  # noqa: F401

from companion.store import database, schema
from companion.store.folder import Folder


def upgrade(folder, last_statement):
    connect, count = database.connect, itertools.count()

    def before(statement):
        writes = not statement.lstrip().upper().startswith(("SELECT", "PRAGMA", "--"))
        if writes and next(count) == last_statement:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(path):
        connection = connect(path)
        connection.set_trace_callback(before)
        return connection

    database.connect = watched
    # That comes after the upgrade, in a transaction of its own.
    database.secret.put_in_database = lambda *_: None
    database.Database(Folder(folder)).close()


def main(source, migrations, revision, out, growth):
    schema.MIGRATIONS, schema.REVISION = Path(migrations), revision
    statement = 0
    while True:
        folder = Path(out, f"{statement:06}")
        folder.mkdir(parents=True)
        shutil.copy(source, folder)
        if not os.fork():
            upgrade(folder, statement)
            return 0
        status = os.waitstatus_to_exitcode(os.wait()[1])
        if status != -signal.SIGKILL:
            return status
        # A migration may write row by row, so the steps grow.
        statement += 1 + int(statement * float(growth))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
