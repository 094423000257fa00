"""The `companion` command, forked from a process that has done its imports: most of a start."""

import multiprocessing
import os
import sys

from tests.support.server import Server

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
PROCESSES.set_forkserver_preload(["companion.cli", __name__])


def _serve(environment, log):
    from companion.__main__ import main

    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    del sys.argv[1:]
    main()


class Forked(PROCESSES.Process):
    """With the verbs of `subprocess.Popen`."""

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


class ForkedServer(Server):
    def __init__(self, folder):
        """It takes no options. For those, or for how the command starts and stops, use `Server`."""
        super().__init__(folder)

    def _launch(self, environment):
        process = Forked(target=_serve, args=(environment, self._log), daemon=True)
        process.start()
        return process
