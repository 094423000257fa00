"""How looking something up fails."""

from companion.engine.errors import Problem


class Unknown(Problem):
    """No table, seat, game or sheet goes by that name."""
