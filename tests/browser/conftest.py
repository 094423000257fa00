from itertools import count

import pytest

from tests.support.server import Server

TESTS_A_RUN = 30
_tests = count(1)


@pytest.fixture(scope="session")
def _one_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(_one_server):
    """One for all these tests, which is started again before it has made its hour's tables.

    So it is if a test has failed while the host was away.
    """
    if not next(_tests) % TESTS_A_RUN or _one_server.process.poll() is not None:
        _one_server.restart()
    return _one_server
