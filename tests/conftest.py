import gc
import os
import re
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import Error, expect, sync_playwright

from companion.app import create_app
from companion.store.folder import Folder
from companion.tables.cache import Tables
from tests.support import shortcuts
from tests.support.browsing import Browser
from tests.support.forked import ForkedServer
from tests.support.phone import launch
from tests.support.sitting import Sitting, Unhurried
from tests.support.used_phones import UsedPhones

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
expect.set_options(timeout=15_000)

UNWIPEABLE = re.compile(r"\.(page|context)\.(clock|add_init_script|on)\b")
NO_BROWSER = "NO CHROMIUM: THE BROWSER TESTS DID NOT RUN"
NO_WEBKIT = "NO WEBKIT: ITS TESTS DID NOT RUN. ON DEBIAN, INSTALL webkit2gtk-driver AND xvfb"


def pytest_collection_finish():
    """The collector would otherwise go through every import again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_the_environment():
    for name in [name for name in os.environ if name.startswith("COMPANION_")]:
        del os.environ[name]


@pytest.fixture(scope="session", autouse=True)
def _shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.compile_routes_once(patch)
        shortcuts.compile_statements_once(patch)
        shortcuts.leave_results_due(patch)
        yield


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    with closing(Unhurried(Folder(tmp_path_factory.mktemp("tables")))) as database:
        yield Tables(database)


@pytest.fixture(scope="session")
def sit(tables):
    """`sit("fade", "Ann Bo", rows=4)` starts a game on a real database."""
    return lambda game, players="Ann Bo", **options: Sitting.start(tables, game, players, options)


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.testing = True
    yield app
    app.extensions["companion"].tables.database.close()


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    """For the many tests that store nothing through it, and need no app of their own."""
    app = create_app(tmp_path_factory.mktemp("shared"))
    yield app
    app.extensions["companion"].tables.database.close()


@pytest.fixture
def panels(shared_app):
    return shared_app.extensions["companion"].panels


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def browser(app):
    """`browser()` is a new one, with no screen."""
    return lambda: Browser(app)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The real command, which browsers reach as table.test: an origin that is not secure."""
    with ForkedServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip(NO_BROWSER)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def webkit_path():
    """Debian's MiniBrowser, with the programs that drive it."""
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))
    if not (found and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_WEBKIT)
    return found[0]


@pytest.fixture(scope="session")
def used_phones(chromium):
    return UsedPhones(chromium)


@pytest.fixture
def phone(used_phones, server, request):
    """`phone()` is a clean browser. None may log an error or ask any other origin for anything."""
    assert not UNWIPEABLE.search(request.path.read_text("utf-8")), "Use `Phone.altered` for that."
    phones, spare = [], bool(request.node.get_closest_marker("spare"))

    def take(**settings):
        phones.append(used_phones.take(server, spare, **settings))
        return phones[-1]

    yield take
    faults = [fault for each in phones for fault in each.faults]
    for each in phones:
        used_phones.give_back(each)
    assert not faults


def pytest_terminal_summary(terminalreporter):
    skipped = [str(each.longrepr) for each in terminalreporter.stats.get("skipped", [])]
    for warning in (NO_BROWSER, NO_WEBKIT):
        if any(warning in each for each in skipped):
            terminalreporter.write_sep("!", warning, red=True, bold=True)


def pytest_collection_modifyitems(items):
    """Spreads the browser tests, which often wait, among the others, which keep a core busy.

    Long files come first and the browsers end early, so that no worker is left to finish alone.
    """
    files, place = [path for path, _ in Counter(each.path for each in items).most_common()], {}
    for in_browser, share in ((True, 0.85), (False, 1)):
        kind = [path for path in files if (path.parent.name == "browser") == in_browser]
        place |= {path: share * number / len(kind) for number, path in enumerate(kind)}
    items.sort(key=lambda each: place[each.path])
