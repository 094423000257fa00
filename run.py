"""Run the app from a checkout, or its tests or benchmark, setting up whatever is missing.

    python3 run.py [OPTIONS]         as the `companion` command
    python3 run.py test [OPTIONS]    as pytest
    python3 run.py bench [PARTS]     the benchmark
    python3 run.py translations      bring the catalogues of languages up to date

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
# PyPI has no pydantic-core for Android. Only that package's page of this index is consulted.
TERMUX_WHEELS = "https://termux-user-repository.github.io/pypi/pydantic-core/"


def pip(python: str, *arguments: str) -> bool:
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return subprocess.call([*install, *arguments], cwd=ROOT) == 0


def pip_in_termux(python: str, *arguments: str) -> bool:
    # The wheel is often a version behind, and pip would rather compile the newest.
    if pip(python, "--find-links", TERMUX_WHEELS, "--only-binary", "pydantic-core", *arguments):
        return True
    if not shutil.which("cargo"):
        sys.exit(
            "Could not install the dependencies; the cause is above. If there is a network, then\n"
            "no ready-made pydantic-core fits this phone. So that it can be built here, run:\n"
            "  pkg install rust binutils clang"
        )
    print("Trying again by building pydantic-core, which takes a while.", flush=True)
    # Its builder stops unless it is told, and Termux's own packages are built for this level.
    os.environ.setdefault("ANDROID_API_LEVEL", "24")
    return pip(python, *arguments)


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
    install = pip_in_termux if "TERMUX_VERSION" in os.environ else pip
    if not install(python, "--editable", f".{extras}"):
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
    # Without cached bytecode, every worker and every server would compile the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    by_file = ["--dist", "loadfile", "--no-loadscope-reorder"]
    return [developing(), "-m", "pytest", "-n", workers, *by_file, *arguments]


def bench(arguments: list[str]) -> list[str]:
    return [developing(), "-m", "benchmarks", *arguments]


def translations(arguments: list[str]) -> list[str]:
    return [environment(".venv-test", "[dev]"), "-m", "companion.catalogues", *arguments]


def app(arguments: list[str]) -> list[str]:
    return [environment(".venv"), "-m", "companion", *arguments]


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Companion needs Python 3.11 or newer.")
    job = {"test": tests, "bench": bench, "translations": translations}.get("".join(sys.argv[1:2]))
    command = job(sys.argv[2:]) if job else app(sys.argv[1:])
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child, and this one waits for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
