"""Sheets that use every mechanism at once, played at random. `SHEET_SEEDS=2000` tries more."""

import os
import random

import pytest

from companion import registry
from companion.app import create_app
from companion.engine.errors import Problem
from companion.engine.soundness import check_state
from companion.engine.values import copy
from companion.history import reading as history
from companion.reports.playtest.digest import digest
from companion.sheets.rules import turn_flow
from companion.tables import creation, sheets
from companion.web.pages.api import history_entry
from tests.support import random_play, random_sheets
from tests.support.sitting import Sitting, by_name, exported, imported, performed

SEEDS = int(os.environ.get("SHEET_SEEDS", "8"))
STEPS = 40
MOST_STAGES = 300


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    services = create_app(tmp_path_factory.mktemp("made_up")).extensions["companion"]
    yield services
    services.tables.database.close()


@pytest.fixture(autouse=True)
def _an_endless_entry_fails(monkeypatch):
    def counted(stage):
        def run(running):
            running.stages = getattr(running, "stages", 0) + 1
            assert running.stages < MOST_STAGES
            return stage(running)

        return run

    monkeypatch.setattr(
        turn_flow, "STAGES", {n: counted(each) for n, each in turn_flow.STAGES.items()}
    )


def risky(table, rng, recorded):
    """Something that may well be refused."""
    piece, entry = rng.choice(table.state.pieces).id, rng.choice([1, *recorded])
    earlier = recorded.get(rng.choice([1, *recorded]), {"type": "finish"})
    status = rng.choice(table.game.statuses).id
    counter = rng.choice([*table.state.player(piece).counters, *table.state.counters, "a"])
    fix = {"type": "set", "player": piece, "counter": counter, "value": rng.randint(-1, 6)}
    return rng.choice(
        [
            *[random_play.correction(table, rng), fix] * 4,
            *[{**earlier, "override": True}, {"type": "undo"}] * 2,
            {"type": "mark", "player": piece, "status": status, "on": rng.random() < 0.5},
            {"type": "mark", "player": piece, "status": status, "on": False, "override": True},
            {"type": "reopen", "override": True},
            {"type": "finish"},
            {"type": "set_turn", "player": piece, "round": rng.choice([None, 1, 3])},
            {"type": "set_team", "player": piece, "team": rng.choice(["Red", "Blue", "Gold"])},
            {"type": "pick", "player": piece, "character": rng.choice(["elf", "orc"])},
            {"type": "add_figure", "kind": "imp", "count": rng.randint(1, 2)},
            {"type": "add_figure", "kind": "imp", "start": {counter: rng.randint(0, 9)}},
            {"type": "remove_figure", "figure": piece},
            {"type": "next_round", "override": True},
            {"type": "join", "name": f"Late {table.seq}"},
            {"type": "amend", "entry": entry, "with": []},
            {"type": "amend", "entry": entry, "with": [earlier], "override": True},
        ]
    )


def play(game, rng, panels):
    recorded = {}
    for _ in range(STEPS):
        before = game.table
        sure = not before.finished and rng.random() < 0.6
        if sure:
            assert game.view["offers"]
            action = random_play.offered(before, rng)
        else:
            action = risky(before, rng, recorded)
        try:
            table = game.send(action)
        except Problem as problem:
            assert not sure, action
            assert "rules have changed" not in str(problem.message)
            continue
        if action["type"] not in ("undo", "amend", "join"):
            recorded[table.seq] = action
        if action["type"] == "join" and before.state.outcome and before.state.present:
            assert table.state.outcome == before.state.outcome
        check_state(table.game, table.state)
        check_it_can_go_on(table)
        if rng.random() < 0.2:
            assert "Ann" in panels.of(table).html


def check_it_can_go_on(table):
    """With turns, something moves them on; and what follows from the rest is up to date."""
    game, state = table.game, table.state
    if game.takes_turns and not state.outcome:
        assert {"end_turn", "begin_round", "next_round"} & {o.type for o in game.offers(state)}
    again = copy(state)
    performed(game, again, {"type": "adjust", "player": "p1", "counter": "a", "by": 0})
    assert game.plays_like(again, state)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_made_up_sheet_is_played_mended_and_exported(services, seed):
    rng, tables = random.Random(seed), services.tables
    sheet = sheets.save(tables.database, random_sheets.sheet(rng), "test")
    asked = registry.load(sheet, {}, sheets.text_of(tables.database, sheet)).written.options
    options = {name: rng.choice(each.answers or [1, 4]) for name, each in asked.items()}
    players = " ".join(creation.SAMPLE_PLAYERS[: rng.randint(1, 4)])
    game = Sitting.start(tables, sheet, players, options)
    play(game, rng, services.panels)
    table = game.table
    told = [history_entry(table, row) for row in history.rows(table.log)]
    assert [each for each in told if "{" in each["text"]] == []
    assert digest(table).games
    assert imported(tables, exported(tables, table.code)).state == table.state
    standing = (each for each in told[-2::-1] if each["standing"])
    for first in (e for e in standing if e["action"]["type"] not in ("join", "amend", "undo")):
        game.do(None, "amend", entry=first["seq"], override=True, **{"with": [first["action"]]})
        assert by_name(game.table.state) == by_name(table.state)
        break
