"""A slow phone that only watches, on a table's page or on the bare one."""

from benchmarks.phones import Party
from tests.support.phone import Phone

BARE = "BASELINE"
SLOWED = 4
SETTLING_MS = 600
"""Longer than any animation or timer that a change starts."""


class Watcher:
    """Ann's phone, with animations on, while another taps."""

    def __init__(self, chromium, server, code):
        self._phone, self._bare = Phone(chromium, server, motion="no-preference"), code == BARE
        if self._bare:
            self._phone.open("/")
        else:
            self._phone.join(code, "Ann")
        self._other = Party(server, code, streams=1)
        self._tools = self._phone.context.new_cdp_session(self._phone.page)
        self._tools.send("Performance.enable")

    def close(self):
        self._other.close()
        self._phone.context.close()

    @property
    def largest(self):
        return self._other.largest_update

    def _busy(self):
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def _slow(self, rate):
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        self._phone.page.wait_for_timeout(100)

    def cost(self, action):
        """The main thread's milliseconds of work, until the page is at rest again.

        A slowed page keeps a core busy even at rest, so only the one that is measured is slowed.
        """
        self._slow(SLOWED)
        before = self._busy()
        self._other.tap(action)
        self._phone.page.wait_for_timeout(SETTLING_MS)
        busy = self._busy() - before
        self._slow(1)
        if self._bare:
            self._phone.sees(str(self._other.seq), "output")
        else:
            self._phone.catches_up(self._other.code)
        return busy
