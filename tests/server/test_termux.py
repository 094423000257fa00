"""`run.py` and the server under Termux, with stand-ins for its commands and for pip."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from companion import termux
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


class Android:
    """A checkout whose environment is out of date, and a PATH with nothing but stand-ins."""

    def __init__(self, folder):
        self.bin, self._calls = folder / ".venv" / "bin", folder / "calls"
        self.bin.mkdir(parents=True)
        self._calls.touch()
        (folder / ".venv" / "installed").write_text("an earlier version")
        for name in ("run.py", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        self.command = [sys.executable, str(folder / "run.py")]
        for name in ("termux-wake-lock", "termux-wake-unlock", "termux-open-url"):
            self.has(name)

    def has(self, name, script=""):
        (self.bin / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{self._calls}"\n{script}\n')
        (self.bin / name).chmod(0o755)

    def calls(self, beginning):
        return [each for each in self._calls.read_text().splitlines() if each.startswith(beginning)]

    def run(self):
        return subprocess.run(self.command, capture_output=True, text=True, timeout=60)


@pytest.fixture
def android(tmp_path, monkeypatch):
    android = Android(tmp_path)
    monkeypatch.setenv("TERMUX_VERSION", "0.118.0")
    monkeypatch.setenv("PATH", str(android.bin))
    return android


def test_it_installs_a_wheel_stays_awake_while_serving_and_opens_the_browser(android, tmp_path):
    serve = f'COMPANION_NO_BROWSER= exec "{sys.executable}" "$@"'
    android.has("python", f'[ "$2" = pip ] || {serve}')
    with Server(tmp_path, android.command) as server:
        [install] = android.calls("python -m pip")
        assert "--only-binary pydantic-core" in install
        assert (
            "--find-links https://termux-user-repository.github.io/pypi/pydantic-core/" in install
        )
        for _ in range(3000):
            if android.calls("termux-open-url"):
                break
            time.sleep(0.01)
        link = f"http://127.0.0.1:{server.port}{server.owner_path}"
        assert android.calls("termux-open-url") == [f"termux-open-url {link}"]

        second = subprocess.run(
            [*android.command, "--host", "127.0.0.1", "--data", server.data],
            capture_output=True,
            cwd=ROOT,
        )
        assert b"already running" in second.stderr
        assert android.calls("python -m pip") == [install]
        assert android.calls("termux-wake") == ["termux-wake-lock"]
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(timeout=30) == 0
        assert android.calls("termux-wake") == ["termux-wake-lock", "termux-wake-unlock"]


def test_with_no_wheel_it_says_how_to_get_rust_and_then_builds(android):
    android.has(
        "python", 'case "$*" in *only-binary*) exit 1;; *pip*) [ "$ANDROID_API_LEVEL" ];; esac'
    )
    refused = android.run()
    assert refused.returncode == 1
    assert "pkg install rust" in refused.stderr
    assert not android.calls("python -m companion")
    android.has("cargo")
    assert "building pydantic-core" in android.run().stdout
    assert android.calls("python -m companion")


@pytest.mark.parametrize("missing", [True, False])
def test_a_wake_lock_that_fails_is_a_warning(android, missing):
    android.has("termux-wake-lock", "exit 1")
    if missing:
        (android.bin / "termux-wake-lock").unlink()
    with termux.awake() as warning:
        assert "may stop the app" in warning
    assert not android.calls("termux-wake-unlock")


def test_elsewhere_none_of_this_happens(android, monkeypatch):
    monkeypatch.delenv("TERMUX_VERSION")
    android.has("python")
    assert android.run().returncode == 0
    [install] = android.calls("python -m pip")
    with termux.awake() as warning:
        assert (warning, android.calls("termux"), "termux" in install) == ("", [], False)
