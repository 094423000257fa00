"""Killing the server while it writes."""

import http.client
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

from tests.support.forked import ForkedServer
from tests.support.stream import Stream

CUT_OFF = (OSError, http.client.HTTPException, ValueError)


def test_5_kills_lose_nothing_that_was_answered_or_shown(tmp_path):
    rng, ids = random.Random(0), count()
    answered, in_doubt, shown = set(), [], [0]
    writing = threading.Event()

    def send(tap):
        shown.append(server.do(code, "p1", "adjust", counter="gold", by=1, id=tap)["seq"])
        answered.add(tap)

    def tap_until_cut_off():
        while True:
            try:
                send(tap := str(next(ids)))
            except CUT_OFF:
                return in_doubt.append(tap)
            writing.set()

    def watch(stream):
        with stream, suppress(*CUT_OFF):
            for event in stream:
                shown.append(int(event.get("id", 0)))

    with ForkedServer(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        code = server.table("fade")
        for _ in range(5):
            writing.clear()
            busy = [pool.submit(watch, Stream(server, code))]
            busy += [pool.submit(tap_until_cut_off) for _ in range(3)]
            assert writing.wait(30)
            time.sleep(rng.random() / 25)
            server.kill()
            for each in busy:
                each.result()
            server.start()
            assert server.view(code)["seq"] >= max(shown)
            while in_doubt:
                send(in_doubt.pop())
            assert server.view(code)["players"][0]["counters"]["gold"] == len(answered)
    with closing(sqlite3.connect(server.data / "companion.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert {tap for (tap,) in database.execute("SELECT action_id FROM entries")} == {
            None,
            *answered,
        }
