"""How the server turns a browser away."""

from companion.engine.errors import Problem


class Forbidden(Problem):
    """Not allowed from this browser or address."""


class TooMany(Problem):
    """This address has asked too often."""
