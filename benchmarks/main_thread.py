"""A slow phone that only watches, on this checkout's server or on the release's."""

import io
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager

from benchmarks.phones import Party
from tests.support.phone import Phone
from tests.support.server import ROOT

RELEASE = "a56910a"
SLOWED = 4
SETTLING_MS = 1500
"""Longer than any animation that a change starts."""


@contextmanager
def released():
    """A folder with that commit's files, from which its own server runs."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield folder


class Watcher:
    """Ann's phone, with animations on, while another taps."""

    def __init__(self, chromium, server, code):
        self._phone = Phone(chromium, server, motion="no-preference").join(code, "Ann")
        self._other = Party(server, code, streams=1)
        self._tools = self._phone.context.new_cdp_session(self._phone.page)
        self._tools.send("Performance.enable")
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})

    def close(self):
        self._other.close()
        self._phone.context.close()

    @property
    def largest(self):
        return self._other.largest_update

    def _busy(self):
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def cost(self, action):
        """The main thread's milliseconds of work, until the page is at rest again."""
        before = self._busy()
        self._other.tap(action)
        self._phone.page.wait_for_timeout(SETTLING_MS)
        busy = self._busy() - before
        self._phone.catches_up(self._other.code)
        return busy
