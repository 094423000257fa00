"""Run the app from a checkout, or its tests or benchmark, setting up whatever is missing.

    python3 run.py [OPTIONS]         as the `companion` command
    python3 run.py test [OPTIONS]    as pytest
    python3 run.py bench [PARTS]     the benchmark

It needs only Python. The app and the tests each have a virtual environment, which is installed
again only when pyproject.toml changes, so later starts need no network.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
TERMUX = """Android has no ready-made pydantic-core, so it is built here, which takes a while.
If the build fails, run: pkg install rust binutils clang
Run termux-wake-lock before a game, or Android may stop the app when the screen goes off."""


def environment(name: str, extras: str = "") -> str:
    """The Python of an environment that has the project installed."""
    folder = ROOT / name
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    stamp = folder / "installed"
    # An editable install holds the checkout's path, so a moved checkout is installed again.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if Path(python).exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {name}. This happens once, and needs the internet.", flush=True)
    keep = Path(python).exists() and stamp.exists()
    if not keep and subprocess.call([sys.executable, "-m", "venv", "--clear", str(folder)]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("Could not install the dependencies; the cause is above. Is there a network?")
    stamp.write_text(wanted)
    return python


def developing() -> str:
    """The Python of an environment that also has the tests' tools, and a browser."""
    python = environment(".venv-test", "[dev]")
    if not any(map(shutil.which, BROWSERS)):
        # If this fails, the browser tests say loudly that they were skipped, or under CI they fail.
        subprocess.call([python, "-m", "playwright", "install", "chromium"])
    os.chdir(ROOT)
    return python


def tests(arguments: list[str]) -> list[str]:
    # More than there are cores, since a browser test often waits for the guard.
    workers = str(min(6, (os.cpu_count() or 1) + 2))
    return [developing(), "-m", "pytest", "-n", workers, "--dist", "worksteal", *arguments]


def bench(arguments: list[str]) -> list[str]:
    return [developing(), "-m", "benchmarks", *arguments]


def app(arguments: list[str]) -> list[str]:
    if "TERMUX_VERSION" in os.environ:
        print(TERMUX, flush=True)
    return [environment(".venv"), "-m", "companion", *arguments]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Companion needs Python 3.11 or newer.")
    job = {"test": tests, "bench": bench}.get("".join(sys.argv[1:2]))
    command = job(sys.argv[2:]) if job else app(sys.argv[1:])
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child, and this one waits for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
