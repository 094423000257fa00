"""Every way of asking the server to stop ends in the same clean-up as Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

# Closing a terminal sends the first. The second is Windows' Ctrl-Break.
HANG_UPS = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
CONSOLE_CLOSES = (2, 5, 6)
"""Windows' events for a closed window, logging off and shutting down."""


@contextmanager
def cleanly() -> Iterator[None]:
    """The first such signal unwinds the block, and later ones cannot cut its clean-up short."""
    stopping, done = threading.Event(), threading.Event()

    def interrupt(*_: object) -> None:
        if not stopping.is_set():
            stopping.set()
            raise KeyboardInterrupt

    # While it serves, uvicorn takes SIGINT and SIGTERM itself, and raises them again afterwards.
    handlers = dict.fromkeys((signal.SIGINT, signal.SIGTERM), interrupt)
    # Under nohup, a hang-up is to be ignored.
    for each in HANG_UPS:
        if signal.getsignal(each) != signal.SIG_IGN:
            handlers[each] = _terminate
    earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    _keep_alive = _wait_for_closing_console(done) if sys.platform == "win32" else None
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        done.set()
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _terminate(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _wait_for_closing_console(done: threading.Event) -> object:
    """Windows ends the process as soon as this handler returns, or after five seconds."""
    import ctypes

    def on_event(event: int) -> bool:
        if event not in CONSOLE_CLOSES:
            return False
        _terminate()
        return done.wait()

    windows: Any = ctypes
    handler = windows.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
    windows.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
