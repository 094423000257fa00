"""Mends against a model that simply replays from the start. `MEND_SEEDS=50` tries more games."""

import os
import random

import pytest

from companion.engine import Refusal
from companion.engine.errors import Problem
from companion.engine.steps import Step, begin, replay
from companion.history import reading as history
from companion.tables.cache import Tables
from companion.web.pages.api import history_entry
from tests.support import mending, random_play
from tests.support.sitting import Sitting, by_name, performed

SEEDS = range(int(os.environ.get("MEND_SEEDS", 1)))


def start(tables, game_id, rng):
    options = rng.choice([each for game, each in random_play.set_ups() if game == game_id])
    return Sitting.start(tables, game_id, random_play.names(game_id, rng), options)


class Model:
    """The line as a list of (entry, actions, the entry that it amends), and a stack for redo."""

    def __init__(self, game, players):
        self.game, self.players = game, players
        self.line, self.undone = [], []

    def slots(self, *more):
        slots = []
        for entry, actions, amends in (*self.line, *more):
            index = [each for each, _ in slots].index(amends) if amends else len(slots)
            slots[index : index + 1] = [(entry, actions)]
        return slots

    def state(self, *more):
        state, _ = begin(self.game, self.players)
        for _, actions in self.slots(*more):
            for action in actions:
                (replay if isinstance(action, Step) else performed)(self.game, state, action)
        return state

    def add(self, *item):
        self.line.append(item)
        self.undone.clear()

    def rewind(self, index):
        self.undone.append(self.line[index:])
        del self.line[index:]


def kept(step):
    """Its action alone, unless it gave figures their numbers or waived a rule."""
    return step.model_copy(update={"places": {}}) if step.figures or step.waived else step.action


def try_amend(sitting, model, rng):
    slots = model.slots()
    index = rng.randrange(len(slots))
    entry, table = slots[index][0], sitting.table
    instead = [random_play.correction(table, rng) for _ in range(rng.randint(0, 1))]
    if rng.random() < 0.5:
        earlier = Model(model.game, model.players)
        earlier.line = [(each, actions, None) for each, actions in slots[:index]]
        offers = [a for offer in model.game.offers(earlier.state()) for a in offer.actions()]
        instead = [rng.choice(offers)] if offers else []
    try:
        after = sitting.send({"type": "amend", "entry": entry, "with": instead})
    except Problem:
        with pytest.raises(Problem):
            model.state((0, instead, entry))
        return 0
    model.add(after.seq, [*map(kept, after.log.head.amendment.steps)], entry)
    return 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_any_mix_of_mends_matches_the_model_and_survives_an_export(tables, game_id, seed):
    rng = random.Random(f"{game_id} {seed}")
    sitting = start(tables, game_id, rng)
    model, steps, amendments = Model(sitting.table.game, len(sitting.table.seats)), 0, 0
    while steps < 45 or amendments < 2:
        steps, amendments = steps + 1, amendments + take_a_step(sitting, model, rng)
        assert by_name(sitting.table.state) == by_name(model.state())
        assert steps < 300
    rows = list(history.rows(sitting.table.log))
    assert [row.item.seq for row in rows] == list(range(sitting.table.seq, 0, -1))
    standing = {row.item.seq for row in rows if row.fate == "stands"}
    assert standing == {1, *(entry for entry, _ in model.slots())}
    copy = check_export(sitting)
    for _ in model.line[:5]:
        model.rewind(-1)
        assert by_name(copy.send({"type": "undo"}).state) == by_name(model.state())


def take_a_step(sitting, model, rng):
    chance = rng.random()
    if model.line and chance < 0.2:
        return try_amend(sitting, model, rng)
    if model.line and chance < 0.27:
        sitting.do(None, "undo")
        model.rewind(-1)
    elif model.line and chance < 0.3:
        index = rng.randrange(len(model.line) // 2, len(model.line))
        sitting.do(None, "rewind", entry=model.line[index][0])
        model.rewind(index)
    elif model.undone and chance < 0.6:
        sitting.do(None, "redo")
        model.line += model.undone.pop()
    elif chance < 0.33:
        if not model.undone:
            with pytest.raises(Refusal):
                sitting.do(None, "redo")
    elif random_play.play(sitting, rng, 1):
        model.add(sitting.table.seq, [kept(sitting.table.log.head.step)], None)
    return 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_any_entry_can_be_mended_by_insisting_and_the_mend_taken_back(tables, game_id, seed):
    rng = random.Random(f"insist {game_id} {seed}")
    sitting = start(tables, game_id, rng)
    random_play.play(sitting, rng, 24)
    for _ in range(3):
        before, mend = sitting.table.state, mending.any_mend(sitting.table, rng)
        entry, _ = mending.mend_and_check(sitting, mend)
        if mend["type"] != "revert":
            assert sitting.send({"type": "revert", "entry": entry}).state == before, mend
            if rng.random() < 0.8:
                sitting.do(None, "undo")
        random_play.play(sitting, rng, 2)
    check_export(sitting)


def check_export(sitting):
    imported = sitting.carried()
    copy = Sitting(Tables(sitting.tables.database), imported.code)
    assert {**copy.view, "code": sitting.code} == sitting.view
    assert told(copy.table) == told(sitting.table)
    assert copy.exported() == sitting.exported()
    return copy


def told(table):
    return [history_entry(table, row) for row in history.rows(table.log)]
