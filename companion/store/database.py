"""The SQLite file: opening it safely, and turning its failures into words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel, create_engine

from companion.engine.errors import Unavailable
from companion.store import backups, rows
from companion.store.folder import Folder

REVISION = "0001"
BUSY_SECONDS = 2
IDLE_CONNECTIONS = 3

PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    # Keep the log beside the database under 1 MB, and each connection's cache small.
    "wal_autocheckpoint=160",
    "journal_size_limit=1000000",
    "cache_size=-512",
)

DAMAGED = "the database is damaged; `companion restore` brings back a backup"
CAUSES = {
    sqlite3.SQLITE_FULL: "the host’s disk is full",
    sqlite3.SQLITE_IOERR: "the host’s disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


class Overtaken(Unavailable):
    """Another process wrote the same row first."""


class Database:
    def __init__(self, folder: Folder) -> None:
        folder.prepare()
        self.folder = folder
        found = revision_of(folder.database)
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, pool_size=2, max_overflow=-1
        )
        self._idle: list[sqlite3.Connection] = []
        # SQLite lets one writer in, and makes the others sleep and poll. A lock queues them.
        self._writer = threading.Lock()
        if found is None:
            self._create()
        elif found != REVISION:
            self._upgrade(found)

    def close(self) -> None:
        self._engine.dispose()
        while self._idle:
            self._idle.pop().close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.folder.database, timeout=BUSY_SECONDS, check_same_thread=False
        )
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[Session]:
        """One transaction. What it writes is on disk when the block ends."""
        with (
            self._access(write=write),
            self._engine.begin() as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            yield session
            session.flush()

    @contextmanager
    def direct(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """As `session`, for entries: SQLAlchemy would cost each tap more than the rules do."""
        with self._access(write=write):
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                with connection:
                    yield connection
            finally:
                if len(self._idle) < IDLE_CONNECTIONS:
                    self._idle.append(connection)
                else:
                    connection.close()

    @contextmanager
    def _access(self, *, write: bool) -> Iterator[None]:
        what = "could not be saved" if write else "could not be read"
        if write and not self._writer.acquire(timeout=5 * BUSY_SECONDS):
            raise Unavailable(f"That {what}: the database is busy.")
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if isinstance(cause, sqlite3.IntegrityError):
                said = f"That {what}: another program changed the table. Try again."
                raise Overtaken(said) from None
            raise Unavailable(f"That {what}: {_cause(cause)}.") from error
        finally:
            if write:
                self._writer.release()

    def _create(self) -> None:
        """A new file needs no migrating, which spares a first start the import of Alembic."""
        with self._access(write=True), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            SQLModel.metadata.create_all(connection)
            connection.exec_driver_sql(
                "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) PRIMARY KEY)"
            )
            connection.exec_driver_sql(f"REPLACE INTO alembic_version VALUES ('{REVISION}')")

    def _upgrade(self, found: str) -> None:
        from alembic import command, config

        name = f"before-upgrade-from-{found or '0000'}.db"
        backups.copy(self.folder.database, self.folder.backups / name)
        settings = config.Config()
        scripts = Path(rows.__file__).with_name("migrations")
        settings.set_main_option("script_location", str(scripts).replace("%", "%%"))
        with self._access(write=True), self._engine.begin() as connection:
            # A migration may rebuild a table, which must not cascade to the rows that refer to it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            settings.attributes["connection"] = connection
            command.upgrade(settings, REVISION)
        self._engine.dispose()


def revision_of(path: Path) -> str | None:
    """The schema's revision, or None for a new file. One that is not ours is refused untouched."""
    if not path.exists():
        return None
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as file:
            names = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if not names:
                return None
            if "alembic_version" not in names:
                raise Unavailable(f"{path} is some other program’s database.")
            (found,) = file.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise Unavailable(f"{path} cannot be opened: {_cause(error)}.") from None
    if found and not (found.isdigit() and found <= REVISION):
        raise Unavailable(
            f"{path} was written by a newer release of Companion, and has been left untouched. "
            "Upgrade Companion to open it."
        )
    return str(found or "")


def driver_of(session: Session) -> sqlite3.Connection:
    """For writing entries in a session's own transaction."""
    connection: sqlite3.Connection | None = session.connection().connection.driver_connection
    assert connection is not None
    return connection


def _cause(error: BaseException | None) -> str:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return CAUSES.get(primary_code, str(error))
