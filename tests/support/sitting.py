"""A game played through the write path, with a player's verbs."""

import pytest

from companion.engine import Refusal
from companion.engine.entries import Request
from companion.web.api import view
from companion.web.view import View


class Sitting:
    def __init__(self, tables, code):
        self.tables, self.code = tables, code

    @classmethod
    def start(cls, tables, game, players, options):
        override = options.pop("override", False)
        table = tables.create(game, options, "test", players=players.split(), override=override)
        return cls(tables, table.code)

    def send(self, action):
        return self.tables.act(self.code, Request.read(action))

    def do(self, player, kind, /, **fields):
        """Record an action, and give its entry's number. `player` is None if it has none."""
        return self.send(action(player, kind, **fields)).seq

    def refused(self, player, kind, /, **fields):
        """The refusal of an action, which must leave the table as it was."""
        before = self.view
        with pytest.raises(Refusal) as caught:
            self.do(player, kind, **fields)
        assert self.view == before
        return caught.value

    def set(self, player, **counters):
        for counter, value in counters.items():
            self.do(player, "adjust", counter=counter, by=value - self[player][counter])

    def __getitem__(self, player):
        """A player as the JSON view shows them, with their counters alongside."""
        found = next(each for each in self.view["players"] if each["id"] == player)
        return {**found, **found["counters"]}

    @property
    def table(self):
        return self.tables.get(self.code)

    @property
    def view(self):
        return view(self.table)

    @property
    def board(self):
        return self.view["board"]

    @property
    def turn(self):
        return self.view["turn"]

    @property
    def winners(self):
        """None until the game is over."""
        return self.view["outcome"] and self.view["outcome"]["winners"]

    @property
    def offers(self):
        """The choices of each type of action on offer."""
        return {offer["type"]: offer["choices"] for offer in self.view["offers"]}

    @property
    def latest(self):
        """What every screen says of the latest entry: `.headline`, `.lines` and `.hands`."""
        return View(self.table).latest


def action(player, kind, /, **fields):
    return {"type": kind, **({"player": player} if player else {}), **fields}
