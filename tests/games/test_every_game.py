"""What holds for every registered game. A new game joins these tests by being registered."""

import html
import json
import random
import re
from html.parser import HTMLParser

import pytest

from companion import registry
from companion.engine import Refusal
from companion.engine.errors import Problem
from companion.engine.rules import COMMON_RULES
from companion.engine.soundness import check_playable, check_state
from companion.engine.values import copy
from companion.sheets import shelf
from companion.store.folder import ASSETS
from companion.store.scopes import EVERYTHING
from companion.tables import results
from companion.tables.cache import Tables
from companion.tables.creation import SAMPLE_PLAYERS
from companion.web import templating
from companion.web.pages.api import view
from tests.support import random_play
from tests.support.sitting import Sitting, by_name, performed


@pytest.mark.parametrize(("game_id", "options"), list(random_play.set_ups()), ids=str)
def test_random_play_keeps_every_promise(tables, panels, game_id, options):
    """By the rules at first, and then also against them."""
    rng = random.Random(f"{game_id} {options}")
    sitting = Sitting.start(tables, game_id, random_play.names(game_id, rng), dict(options))
    play_checked(sitting, panels, rng, 40)


@pytest.mark.parametrize("game_id", shelf.ids())
def test_a_bundled_sheet_plays_at_random_to_a_result(tables, panels, game_id):
    """With the most players, and the options that its worked games are least likely to have."""
    rng, game = random.Random(game_id), registry.load(game_id, {})
    options = {n: [*each.choices][-1] for n, each in game.options.asked().items() if each.choices}
    sitting = Sitting.start(tables, game_id, SAMPLE_PLAYERS[: game.players[1]], options)
    play_checked(sitting, panels, rng, 5)
    press_what_is_open(sitting.table, panels)
    while game.is_match and not sitting.board["match_over"]:
        first = sitting.table.state.present[0].id
        if sitting.winners is None:
            sitting.do(None, "finish", winners=[first])
        else:
            sitting.do(None, "next_chapter")
        assert sitting.board["chapter"] < 40
    if sitting.winners is None:
        sitting.do(None, "finish")
    [*_, result] = results.results(tables.database, EVERYTHING, game_id)
    assert (result.code, len(result.players)) == (sitting.code, game.players[1])
    assert "{" not in sitting.view["outcome"]["reason"]


def play_checked(sitting, panels, rng, steps):
    tried = []
    for step in range(steps):
        before = sitting.table
        if not before.finished:
            assert list(before.game.offers(before.state)), "there is always an offer"
            tried.append(random_play.offered(before, rng))
            performed(before.game, copy(before.state), tried[-1])
        chance = rng.random() if step > steps / 3 else 1
        if chance < 0.12:
            attempt(sitting, {**rng.choice(tried), "override": chance < 0.06})
        elif before.finished or chance < 0.24:
            attempt(sitting, random_play.correction(before, rng))
        else:
            sitting.send(tried[-1])
        if sitting.table is not before:
            check_entry(sitting, before, rng)
            assert sitting.table.people["p1"].name in panels.of(sitting.table).html


def attempt(sitting, action):
    before = sitting.table
    try:
        sitting.send(action)
    except Problem as problem:
        assert sitting.table is before
        assert before.state == before.begun.state(before.seq), "a refusal changes nothing"
        assert "{" not in before.say(problem.message)
        if isinstance(problem, Refusal):
            assert problem.rule in {rule.id for rule in (*COMMON_RULES, *before.game.rules)}


def check_entry(sitting, before, rng):
    after = sitting.table
    check_state(after.game, after.state)
    check_playable(after.game, copy(after.state), after.say)
    told, now = (
        counters(before.state, after.begun.head.step.consequences.changes),
        counters(after.state),
    )
    stayed = {None, *(p.id for p in before.state.pieces)} & {
        None,
        *(p.id for p in after.state.pieces),
    }
    assert {key: value for key, value in told.items() if key[0] in stayed} == {
        key: value for key, value in now.items() if key[0] in stayed
    }
    if rng.random() < 0.2:
        assert view(Tables(sitting.tables.database).get(after.code)) == view(after)
        assert sitting.send({"type": "undo"}).state == before.state
        assert "{" not in " ".join(sitting.latest.hands + sitting.latest.lines)
        assert sitting.send({"type": "redo"}).state == after.state


def counters(state, changes=()):
    """Every counter, after those changes: an entry must account for all that it changed."""
    found = {(None, key): value for key, value in state.counters.items()}
    found |= {(p.id, key): value for p in state.pieces for key, value in p.counters.items()}
    return found | {(change.player, change.counter): change.after for change in changes}


def mend(client, sitting, entry, instead):
    """As the dialog does it, with the first answer to any question. Whether it was recorded."""
    url, before = f"/t/{sitting.code}/entries/{entry}", sitting.table.seq
    answer = client.post(url, data={"with": instead, "seen": before})
    if "And what came next?" in answer.text:
        return mend(client, sitting, entry, choices_in(answer.text)[0])
    assert answer.status_code in (200, 303)
    assert (answer.status_code == 303) == (sitting.table.seq == before + 1)
    return answer.status_code == 303


def choices_in(page):
    return [html.unescape(each) for each in re.findall(r"name=\"with\" value='(.*?)'", page)]


@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_every_entry_can_be_mended(app, client, game_id):
    """Into itself at any depth; and while it is the latest, struck out or into any choice."""
    rng, tables, chosen = random.Random(game_id), app.extensions["companion"].tables, 0
    sitting = Sitting.start(tables, game_id, random_play.names(game_id, rng), {})
    recorded = {}
    while len(recorded) < 4:
        if random_play.play(sitting, rng, 1):
            entry = sitting.table.seq
            step = sitting.table.log.head.step
            recorded[entry] = {**step.action, **({"override": True} if step.waived else {})}
            choices = choices_in(client.get(f"/t/{sitting.code}/entries/{entry}").text)
            for choice in ("[]", *rng.sample(choices, min(2, len(choices)))):
                assert mend(client, sitting, entry, choice), choice
                sitting.do(None, "undo")
                chosen += choice != "[]"
    assert chosen or game_id in shelf.ids(), "where there may be only numbers to type"
    played = sitting.table.state
    for entry, action in recorded.items():
        assert mend(client, sitting, entry, json.dumps([action])), action
        assert by_name(sitting.table.state) == by_name(played)


@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_no_query_for_a_form_gives_a_500(app, client, game_id):
    rng, tables = random.Random(game_id), app.extensions["companion"].tables
    sitting = Sitting.start(tables, game_id, random_play.names(game_id, rng), {})
    own = templating.macros(app.jinja_env, sitting.table.game)
    forms = [name.removeprefix("form_") for name in dir(own) if name.startswith("form_")]
    url, seen = f"/t/{sitting.code}", set()
    for _ in range(8):
        random_play.play(sitting, rng, 3)
        for name in forms:
            odd = ["p1", "p9", "", "Entrance", "Item 1", "<b>"]
            query = {key: rng.choice(odd) for key in rng.sample(["player", "at", "name", "poi"], 3)}
            seen.add(client.get(f"{url}/forms/{name}", query_string=query).status_code)
    for page in ("history", "history.csv", "recap", "dialogs/fix", "dialogs/players"):
        assert client.get(f"{url}/{page}").status_code == 200
    assert 200 in seen <= {200, 400, 409}


class Buttons(HTMLParser):
    """The actions that a panel's buttons send, but for those that it shows as not on offer."""

    def __init__(self, panel, asked):
        super().__init__()
        self.actions, self._asked, self._shared = [], asked, [{}]
        self.feed(panel)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self._shared.append({**self._shared[-1], **json.loads(has.get("data-with", "{}"))})
        classes = set(has.get("class", "").split())
        dim = "quiet" in classes or ("cell" in classes and "lit" not in classes)
        if "data-act" in has and not dim:
            asked = {"player": self._asked} if "data-asked" in has else {}
            shared = {} if "data-alone" in has else self._shared[-1]
            self.actions.append({**shared, **json.loads(has["data-act"]), **asked})

    def handle_endtag(self, tag):
        self._shared.pop()


def press_what_is_open(table, panels):
    """Each on a copy of the state. Gives how many there are."""
    actions = Buttons(panels.of(table).html, table.state.turn).actions
    # The phone names the room that it is describing.
    actions = [each for each in actions if each["type"] not in ("reveal", "add_poi")]
    return len([performed(table.game, copy(table.state), each) for each in actions])


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_whatever_a_screen_shows_as_open_is_accepted(tables, panels, game_id, options):
    rng, tried = random.Random(game_id), 0
    sitting = Sitting.start(tables, game_id, random_play.seated(game_id, "Ann Bo Cy"), {**options})
    first = list(sitting.table.game.offers(sitting.table.state))
    for _ in range(24):
        random_play.play(sitting, rng, 1)
        tried += press_what_is_open(sitting.table, panels)
    assert tried or {each.type for each in first} <= {"finish", "next_round"}, "only numbers"


def test_no_template_reads_the_state():
    templates = list(ASSETS.glob("templates/**/*.html"))
    assert len(templates) > 30
    assert [
        each.name for each in templates if re.search(r"\._?state\b", each.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize("game_id", registry.game_ids())
def test_a_game_has_rules_of_its_own_and_icons_that_exist(game_id, shared_app):
    game = registry.load(game_id, {})
    ids = [rule.id for rule in (*COMMON_RULES, *game.rules)]
    assert game.rules
    assert len(ids) == len(set(ids))
    page = shared_app.test_client().get(f"/games/{game_id}/rules").text
    for each in (game, *game.counters, *game.statuses):
        assert f'id="i-{each.icon}"' in page
