"""What holds for every registered game. A new game joins these tests by being registered."""

import html
import random
import re

import pytest

from companion import games
from companion.engine import Refusal
from companion.engine.errors import Problem
from companion.engine.rules import COMMON_RULES
from companion.engine.soundness import check_state
from companion.engine.steps import perform
from companion.engine.values import copy
from companion.tables import Tables
from companion.web import templating
from companion.web.api import view
from tests.support import random_play
from tests.support.sitting import Sitting

GAMES_EACH = 3
STEPS = 70


@pytest.mark.parametrize(("game_id", "options"), list(random_play.set_ups()), ids=str)
def test_random_play_keeps_every_promise(app, game_id, options):
    services = app.extensions["companion"]
    for seed in range(GAMES_EACH):
        rng = random.Random(f"{game_id} {options} {seed}")
        players = random_play.names(game_id, rng)
        sitting = Sitting.start(services.tables, game_id, players, dict(options))
        tried = []
        for _ in range(STEPS):
            before = sitting.table
            if not before.finished:
                assert list(before.game.offers(before.state)), "there is always an offer"
                tried.append(random_play.offered(before, rng))
                perform(before.game, copy(before.state), tried[-1])
            chance = rng.random()
            if seed and tried and chance < 0.12:
                attempt(sitting, {**rng.choice(tried), "override": chance < 0.06})
            elif before.finished or (seed and chance < 0.24):
                attempt(sitting, random_play.correction(before, rng))
            else:
                sitting.send(tried[-1])
            if sitting.table is not before:
                check_entry(sitting, before, rng)
                assert sitting.table.people["p1"].name in services.panels.of(sitting.table).html


def attempt(sitting, action):
    before = sitting.table
    try:
        sitting.send(action)
    except Problem as problem:
        assert sitting.table is before
        assert before.state == before.begun.state(before.seq), "a refusal changes nothing"
        assert "{" not in problem.message
        if isinstance(problem, Refusal):
            assert problem.rule in {rule.id for rule in (*COMMON_RULES, *before.game.rules)}


def check_entry(sitting, before, rng):
    after = sitting.table
    check_state(after.game, after.state)
    assert counters(before.state, after.begun.head.step.effects.changes) == counters(after.state)
    if rng.random() < 0.2:
        assert view(Tables(sitting.tables.database).get(after.code)) == view(after)
        assert sitting.send({"type": "undo"}).state == before.state
        assert "{" not in " ".join(sitting.latest.hands + sitting.latest.lines)
        assert sitting.send({"type": "redo"}).state == after.state


def counters(state, changes=()):
    """Every counter, after those changes: an entry must account for all that it changed."""
    found = {(None, key): value for key, value in state.counters.items()}
    found |= {(p.id, key): value for p in state.players for key, value in p.counters.items()}
    return found | {(change.player, change.counter): change.after for change in changes}


@pytest.mark.parametrize("game_id", games.game_ids())
def test_every_entry_can_be_mended_and_every_form_opened_without_a_500(app, client, game_id):
    rng = random.Random(game_id)
    tables = app.extensions["companion"].tables
    sitting = Sitting.start(tables, game_id, random_play.names(game_id, rng), {})
    own = templating.macros(app.jinja_env, sitting.table.game)
    forms = [name.removeprefix("form_") for name in dir(own) if name.startswith("form_")]
    url, seen = f"/t/{sitting.code}", set()
    for _ in range(12):
        random_play.play(sitting, rng, 2)
        entry = f"{url}/entries/{rng.randint(1, sitting.table.seq)}"
        choices = re.findall(r"name=\"with\" value='(.*?)'", client.get(entry).text)
        for choice in ("[]", *map(html.unescape, rng.sample(choices, min(2, len(choices))))):
            data = {"with": choice, "seen": rng.choice(["", sitting.table.seq])}
            seen.add(client.post(entry, data=data).status_code)
        for name in forms:
            odd = ["p1", "p9", "", "Entrance", "Item 1", "<b>"]
            query = {key: rng.choice(odd) for key in rng.sample(["player", "at", "name", "poi"], 3)}
            seen.add(client.get(f"{url}/forms/{name}", query_string=query).status_code)
    for page in ("history", "history.csv", "recap", "dialogs/fix"):
        assert client.get(f"{url}/{page}").status_code == 200
    assert 200 in seen <= {200, 303, 400, 409}


@pytest.mark.parametrize("game_id", games.game_ids())
def test_a_game_has_rules_of_its_own_and_icons_that_exist(game_id, client):
    game = games.load(game_id, {})
    ids = [rule.id for rule in (*COMMON_RULES, *game.rules)]
    assert game.rules
    assert len(ids) == len(set(ids))
    page = client.get(f"/games/{game_id}/rules").text
    for each in (game, *game.counters, *game.statuses):
        assert f'id="i-{each.icon}"' in page
