"""A network between a phone and the server that can go silent, as Wi-Fi does in a pocket."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._target = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://table.test:{self._listener.getsockname()[1]}"
        self._sockets, self._dead = [], set()
        self._silent = False
        self.buffers_streams = False
        self.delivered = []
        """The size of each piece that the server has sent."""
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Nothing gets through, and nothing is closed."""
        self._silent = True
        self._dead.update(self._sockets)

    def mend(self):
        """New connections work. Those that were open stay silent for good."""
        self._silent = False

    def close(self):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(self._target)
                self._sockets += [near, far]
                if self._silent:
                    self._dead.update((near, far))
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=pair, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.buffers_streams and b"content-type: text/event-stream" in data:
                    self._dead.add(source)
                if source.getpeername() == self._target:
                    self.delivered.append(len(data))
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_RDWR)
