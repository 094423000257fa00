"""The JSON interface, and input that it was not made for."""

import csv
import io
import json
import random
import re

import pytest

from companion.tables import creation
from tests.support import random_play
from tests.support.arbitrary import ODD, mutated
from tests.support.sitting import Sitting

ODD_NAMES = ["Zoë", "李雷", "O'Neil", "<b>Al</b>", "=1+1", "🦇", "W" * 60, "{player}"]


def start(client, players=("Ann", "Bo"), **more):
    return client.post("/api/tables", json={"game": "fade", "players": players, **more})


def test_a_new_table_answers_with_the_view(client):
    answer = start(client, options={"rows": 6})
    view = answer.json
    assert answer.status_code == 201
    assert re.fullmatch("[2-9A-HJKMNP-TV-Z]{8}", view["code"])
    assert (view["game"], view["seq"], view["turn"], view["outcome"]) == ("fade", 1, None, None)
    assert view["players"][1] == {
        "id": "p2",
        "name": "Bo",
        "status": "active",
        "at": None,
        "counters": {"fuel": 6, "sanity": 5, "gold": 0},
    }


def test_a_code_is_accepted_in_any_case_with_or_without_its_dash(client):
    code = start(client).json["code"]
    assert client.get(f"/api/tables/{code[:4].lower()}-{code[4:]}").json["code"] == code
    assert (
        client.post("/join", data={"code": f" {code[:4]} – {code[4:].lower()}"}).location
        == f"/t/{code}"
    )


def test_games_are_listed_with_their_players_and_options(client):
    fade = client.get("/api/games").json["games"][0]
    assert (fade["id"], fade["players"]) == ("fade", {"min": 1, "max": 8})
    assert fade["options"]["blocking"]["enum"] == ["edge", "card"]


@pytest.mark.parametrize(
    ("more", "status", "cause"),
    [
        ({"options": {"columns": 2, "rows": 2}}, 400, "“columns”"),
        ({"options": {"colums": 4}}, 400, "colums"),
        ({"options": {"first": "p3"}}, 400, "first"),
        ({"game": "chss"}, 400, "not 'chss'. Did you mean 'chess'?"),
        ({"players": ["Ann", " "]}, 400, "empty"),
        ({"players": ["W" * 61]}, 400, "60 characters"),
        ({"players": ["Sam", "sam "]}, 409, "Sam is already at"),
        ({"players": []}, 409, "1 to 8 players"),
    ],
)
def test_a_table_that_cannot_start_says_why(client, more, status, cause):
    answer = start(client, **more)
    assert answer.status_code == status
    assert cause in answer.json["error"]["message"]


def test_a_refusal_carries_its_rule(client):
    actions = f"/api/tables/{start(client, ['Ann']).json['code']}/actions"
    client.post(actions, json={"type": "start", "player": "p1", "at": "A1"})
    client.post(actions, json={"type": "flip", "player": "p1", "card": "gold1"})
    answer = client.post(actions, json={"type": "move", "player": "p1", "to": "C3"})
    assert answer.status_code == 409
    error = {"message": "C3 is not next to A1.", "rule": "step", "overridable": True}
    assert answer.json == {"error": error}


def test_the_lobby_is_at_seq_0_and_refuses_actions(client):
    table = client.post("/new/fade").location.replace("/t/", "/api/tables/")
    assert client.get(table).json["seq"] == 0
    assert client.get(f"{table}/history").json == {"entries": []}
    assert client.post(f"{table}/actions", json={"type": "undo"}).status_code == 409


def test_history_is_newest_first_and_paged(client):
    table = f"/api/tables/{start(client).json['code']}"
    for by in range(1, 5):
        client.post(
            f"{table}/actions", json={"type": "adjust", "player": "p1", "counter": "gold", "by": by}
        )
    client.post(f"{table}/actions", json={"type": "undo"})
    gone, kept = client.get(f"{table}/history?limit=2&before=6").json["entries"]
    assert [(each["seq"], each["standing"]) for each in (gone, kept)] == [(5, False), (4, True)]
    assert (kept["by"], kept["text"]) == ("api", "Ann: gold +3. Ann: gold 3 to 6")
    assert client.get(f"{table}/history?limit=many").status_code == 400


def test_odd_names_stay_text_in_pages_exports_and_csv(client):
    code = start(client, ODD_NAMES).json["code"]
    for number in range(1, 9):
        action = {"type": "start", "player": f"p{number}", "at": "A1"}
        client.post(f"/api/tables/{code}/actions", json=action)
    for page in ("/", *(f"/t/{code}{each}" for each in ("", "/history", "/recap", "/dialogs/fix"))):
        html = client.get(page).text
        assert "&lt;b&gt;Al&lt;/b&gt;" in html
        assert "<b>Al</b>" not in html
    assert [
        each["name"] for each in client.get(f"/api/tables/{code}/export").json["players"]
    ] == ODD_NAMES
    rows = list(
        csv.reader(io.StringIO(client.get(f"/t/{code}/history.csv").data.decode("utf-8-sig")))
    )
    assert [row[3] for row in rows[2:]] == [name.replace("=1", "'=1") for name in ODD_NAMES]
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_a_damaged_action_or_set_up_never_gives_a_500(app, client, game_id):
    rng = random.Random(game_id)
    tables = app.extensions["companion"].tables
    game = Sitting.start(tables, game_id, random_play.names(game_id, rng), {})
    set_up = {"game": game_id, "players": ["A", "B", "C"], "options": game.view["options"]}
    statuses = set()
    for _ in range(10):
        random_play.play(game, rng, 2)
        sound = game.table.log.head.step.action
        amend = {
            "type": "amend",
            "entry": game.table.seq,
            "through": game.table.seq,
            "with": [sound],
        }
        for action in (sound, {**sound, "override": True, "seen": 9, "burst": "b"}, amend) * 2:
            body = json.dumps(mutated(action, rng))
            statuses.add(client.post(f"/api/tables/{game.code}/actions", data=body).status_code)
        statuses.add(client.post("/api/tables", data=json.dumps(mutated(set_up, rng))).status_code)
    assert 400 in statuses <= {200, 201, 400, 409}


def test_arbitrary_input_to_any_route_never_gives_a_500(app, client):
    rng = random.Random(0)
    tables = app.extensions["companion"].tables
    fields = "name code seat first with seen by player counter address before limit only text rows"
    for rule in app.url_map.iter_rules():
        for attempt in range(4):
            players = ["Ann", "Bo"] if attempt % 3 else None
            code = creation.create(tables, "fade", {}, "test", players=players).code
            known = {"code": code, "game_id": "fade", "name": rng.choice(["fix", "amount", "menu"])}
            path = re.sub(
                r"<(?:[^>]*:)?(\w+)>",
                lambda part, known=known: known.get(part[1], rng.choice(["0", "1", "9" * 30])),
                rule.rule,
            )
            odd = {
                name: json.dumps(rng.choice(ODD)).strip('"')
                for name in rng.sample(fields.split(), 8)
            }
            body = odd if attempt % 2 else json.dumps(mutated(odd, rng))
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                answer = client.open(path, method=method, data=body, query_string=odd)
                assert answer.status_code != 500, (method, path, body)
        app.extensions["companion"].gate.wrong_codes._times.clear()


def test_an_offer_that_names_nobody_can_be_sent_back_as_it_is(client):
    view = client.post("/api/tables", json={"game": "score_pad", "players": ["Ann", "Bo"]}).json
    offer = next(each for each in view["offers"] if each["type"] == "next_round")
    assert offer["player"] is None
    assert client.post(f"/api/tables/{view['code']}/actions", json=offer).json["seq"] == 2
