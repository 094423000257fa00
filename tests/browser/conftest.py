import sqlite3
from contextlib import closing

import pytest

from companion.web.serving.gate import CREATIONS_AN_HOUR
from tests.support.forked import ForkedServer


class LastingServer(ForkedServer):
    """One that many tests share, and that counts the tables made since it was started."""

    def start(self):
        super().start()
        self._tables_at_first = self._tables()

    def _tables(self):
        with closing(sqlite3.connect(self.data / "companion.db")) as database:
            return database.execute("SELECT count(*) FROM tables").fetchone()[0]

    def is_near_its_limit(self):
        """Sheets, groups and imports count towards it too."""
        return self._tables() - self._tables_at_first > CREATIONS_AN_HOUR / 2


@pytest.fixture(scope="session")
def _one_server(tmp_path_factory):
    with LastingServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(_one_server):
    """One for all these tests, which is started again before it has made its hour's tables.

    So it is if a test has failed while the host was away.
    """
    if _one_server.process.poll() is not None or _one_server.is_near_its_limit():
        _one_server.restart()
    return _one_server
