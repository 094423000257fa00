"""However the app was installed and started, it plays. From a wheel, a whole game is played."""

import shutil
import subprocess
import sys

import platformdirs
import pytest

from tests.support.phone import agree
from tests.support.server import COMMAND, ROOT, Server

pytestmark = pytest.mark.spare

PIP = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
SHIPPED = ("companion", "templates", "static", "pyproject.toml", "README.md", "LICENSE")


def call(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def installed(folder, how):
    """The folder that it was installed into. The dependencies are this environment's."""
    source = folder / "source"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    if how == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", cwd=source)
        [package] = source.glob("dist/*.whl")
    else:
        author = ("-c", "user.name=Test", "-c", "user.email=test@localhost")
        for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All")):
            call("git", *step, cwd=source)
        package = f"git+{source.as_uri()}"
    call(*PIP, "--target", folder / "site", package, cwd=folder)
    return folder / "site"


@pytest.fixture
def server(request, tmp_path):
    if request.param == "flask":
        running = Server(tmp_path, [sys.executable, "-m", "flask", "--app", "companion", "run"])
    else:
        site = installed(tmp_path, request.param)
        assert list(site.glob("*/companion*")), "the command is installed"
        running = Server(tmp_path, COMMAND, cwd=site)
    with running:
        yield running


@pytest.mark.parametrize("server", ["git", "flask"], indirect=True)
def test_two_phones_follow_each_other(phone, server):
    code = server.fade()
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    ann.turn("#A2", "Screams")
    bo.sees("Ann: sanity 5 to 3", "#latest")


@pytest.mark.parametrize("server", ["wheel"], indirect=True)
def test_two_phones_scan_in_and_play_a_whole_game(phone, server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    said = subprocess.check_output([*COMMAND, "list"], cwd=tmp_path / "site", text=True)
    assert str(platformdirs.user_data_path("companion", appauthor=False)) in said

    host = phone(size=(1280, 720)).open("/")
    host.page.get_by_role("link", name="Fade in the Dark").click()
    host.type("Columns", "3").type("Rows", "3").tap("Open the table").ready("lobby")
    assert not host.page.evaluate("isSecureContext")
    assert "Sprache" in server.call("GET", "/", headers={"Accept-Language": "de"})[1]
    address, code = host.scan(), host.code
    assert address.startswith(f"{host.server.url}/i/")

    ann, bo = phone(), phone()
    for each, name in ((ann, "Ann"), (bo, "Bo")):
        each.open(address).sit_down(name)
        host.sees(name, ".seats")
    host.tap("Start the game")
    for each in (host, ann, bo):
        each.ready("play")

    def turn(who, *taps):
        who.turn(*taps)
        agree(code, host, ann, bo)

    turn(ann, "#A1")
    turn(bo, "#C1")
    turn(ann, "Treasure +8")
    turn(bo, "Gold +1")
    turn(ann, "#A2", "Screams")
    bo.sees("Ann: sanity 3 to 1 (−2 for Screams)", "#latest").shows("p1", fuel=2, sanity=1)
    turn(bo, "Undo: Ann flips Screams")
    ann.sees("Turn A2 face down", "#latest").shows("p1", sanity=3)
    turn(ann, "Daylight")
    turn(bo, "#B1", "Exit", "Leave the cave")
    turn(ann, "#A1")
    turn(ann, "#B1", "Leave the cave")
    for each in (host, ann, bo):
        each.sees("Ann wins, escaping with 8 gold", "#prompt")
