"""Counting what an address has done lately."""

import threading
import time
from collections import deque


class Rate:
    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def spent(self, address: str) -> bool:
        with self._lock:
            times = self._times.get(address, deque())
            return len(times) == self._most and times[0] > time.monotonic() - self._seconds

    def count(self, address: str) -> None:
        now = time.monotonic()
        with self._lock:
            if address not in self._times:
                recent = now - self._seconds
                self._times = {key: old for key, old in self._times.items() if old[-1] > recent}
            self._times.setdefault(address, deque(maxlen=self._most)).append(now)
