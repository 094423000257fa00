"""The `companion` command as a process of its own, on loopback."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.support import samples

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "companion"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run(*arguments, **more):
    """A command that ends by itself."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=ROOT, capture_output=True, timeout=60, **more
    )


class Server:
    def __init__(self, folder, command=COMMAND, cwd=ROOT):
        self.port = free_port()
        self.url = f"http://table.test:{self.port}"
        self.data, self._log = folder / "data", folder / f"server-{self.port}.log"
        self._command, self._cwd = command, cwd

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    def start(self, first_path="/api/tables", headers=None):
        settings = {
            "COMPANION_HOST": "127.0.0.1",
            "COMPANION_PORT": str(self.port),
            "COMPANION_DATA": str(self.data),
            "COMPANION_PUBLIC_URL": self.url,
            "COMPANION_NO_BROWSER": "1",
            "FLASK_RUN_PORT": str(self.port),
            "PYTHONUTF8": "1",
            # As on a user's machine, the source is compiled once and not at every start.
            "PYTHONDONTWRITEBYTECODE": "",
        }
        self.process = self._launch(os.environ | settings)
        for _ in range(12_000):
            assert self.process.poll() is None, self.output
            try:
                self.call("GET", first_path, headers=headers)
            except OSError:
                time.sleep(0.005)
            else:
                return
        raise TimeoutError(self.output)

    def _launch(self, environment):
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self._command, cwd=self._cwd, env=environment, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=30)

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def owner_path(self):
        return re.search(r"/owner/\w+", self.output)[0]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def call(self, method, path, body=None, headers=None):
        """The status, and the answer: parsed if it is JSON."""
        connection = self.connect()
        try:
            data = json.dumps(body) if isinstance(body, dict | list) else body
            connection.request(method, path, data, headers or {})
            answer = connection.getresponse()
            text = answer.read().decode()
        finally:
            connection.close()
        is_json = answer.getheader("Content-Type") == "application/json"
        return answer.status, json.loads(text) if is_json else text

    def table(self, game, players="Ann Bo", **options):
        """Start a game, and give its code. `players` is a list, or names parted by spaces."""
        names = players.split() if isinstance(players, str) else players
        wanted = {"game": game, "players": names, "options": options, "override": True}
        status, view = self.call("POST", "/api/tables", wanted)
        assert status == 201, view
        return view["code"]

    def sample(self, name, players="Ann Bo", **options):
        """A game of one of the sample sheets."""
        saved = self.call("POST", "/api/games", samples.EVERY[name].encode())[1]
        return self.table(saved["id"], players, **options)

    def tally(self, players="Ann Bo"):
        """A game of one counter, points, with every kind of plus and minus."""
        sheet = """
            title = "Tally"
            max_players = 12
            counters.points = { min = "none", steps = [5, 10] }
            endings = { winner = "most points" }
        """
        return self.table(self.call("POST", "/api/games", sheet)[1]["id"], players)

    def fade(self, players="Ann Bo"):
        """A game of Fade in the Dark at its first turn: Ann on A1, the others on the bottom row."""
        code = self.table("fade", players)
        ids = [each["id"] for each in self.view(code)["players"]]
        for player, square in zip(ids, ["A1", "E5", "D5", "C5", "B5", "A5"], strict=False):
            self.do(code, player, "start", at=square)
        for player in ids:
            self.do(code, player, "flip", card="gold1")
        return code

    def rush(self, players="Ann Bo", map="_../_../_../..G"):
        """A game of Gold Rush at its first roll, with everyone on A0."""
        code = self.table("gold_rush", players, map=map)
        for player in self.view(code)["players"]:
            self.do(code, player["id"], "start", at="A0")
        self.do(code, None, "begin")
        return code

    def sit(self, code, key, cookies=""):
        """A browser takes that seat. Gives the cookie that it is sent, if any."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": cookies}
        with closing(self.connect()) as connection:
            connection.request("POST", f"/t/{code}/sit", f"seat={key}", headers)
            answer = connection.getresponse()
        assert answer.status == 303
        return answer.getheader("Set-Cookie")

    def seat(self, code, *keys):
        """Some other phone takes each of these seats."""
        for key in keys:
            self.sit(code, key)
        return code

    def do(self, code, player, kind, /, **fields):
        action = {"type": kind, **({"player": player} if player else {}), **fields}
        status, view = self.call("POST", f"/api/tables/{code}/actions", action)
        assert status == 200, view
        return view

    def seq(self, code):
        return self.view(code)["seq"]

    def view(self, code):
        return self.call("GET", f"/api/tables/{code}")[1]
