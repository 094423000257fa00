"""A table's live stream, read as a phone would."""


class Stream:
    def __init__(self, server, code):
        self._connection = server.connect()
        self._connection.request("GET", f"/t/{code}/live")
        self.answer = self._connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()

    def __iter__(self):
        """Each event, as its fields, until the stream ends."""
        event = {}
        for line in self.answer:
            name, _, value = line.decode().rstrip("\n").partition(":")
            if name:
                event[name] = event.get(name, "") + value.removeprefix(" ")
            else:
                yield event
                event = {}

    def until(self, seq):
        return next(event for event in self if int(event.get("id", -1)) >= seq)
