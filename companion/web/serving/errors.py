"""How the server turns a browser away."""

from companion.engine.errors import Problem


class Forbidden(Problem):
    """Not allowed from this browser or address."""


class TooMany(Problem):
    """This address has asked too often."""


class Crossed(Problem):
    """A tap that waited crosses another phone's, and the table must say which came first."""

    def __init__(self, message: str, *, before: int, after: int, ours: str, theirs: str) -> None:
        super().__init__(message)
        self.before, self.after, self.ours, self.theirs = before, after, ours, theirs
