"""Pages that are asked for before the game has begun, and the way to a rematch."""

import re

import pytest

from companion import registry
from companion.web.templating import macros


@pytest.mark.parametrize("game_id", ["fade", "dungeon", "cave_race", "gold_rush", "score_pad"])
def test_every_page_dialog_and_form_answers_in_a_lobby(app, client, game_id):
    table = client.post(f"/new/{game_id}").location
    client.post(f"{table}/seats", data={"name": "Ann", "mine": "yes"})
    with app.app_context():
        own = dir(macros(app.jinja_env, registry.load(game_id, {})))
    forms = [name.removeprefix("form_") for name in own if name.startswith("form_")]
    asked = {}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/t/<code>") and "GET" in rule.methods:
            listed = re.search(r"any\((.*?)\)", rule.rule)
            for name in listed[1].split(", ") if listed else forms:
                path = re.sub("<.*?>", "1", re.sub("<[^<]*name>", name, rule.rule[9:]))
                asked[path] = client.get(table + path).status_code
    assert asked["/dialogs/players"] == asked["/dialogs/note"] == 409
    assert max(asked.values()) < 500


def test_a_rematch_with_a_new_code_is_neither_made_again_nor_given_away(app, client):
    code = client.post("/api/tables", json={"game": "score_pad", "players": ["A", "B"]}).json[
        "code"
    ]
    client.post(f"/api/tables/{code}/actions", json={"type": "finish"})
    old, guest = f"/t/{code}", app.test_client()
    rematch = guest.post(f"{old}/rematch").location
    for _ in range(2):
        rematch = client.post(f"{rematch}/code").location
        answer = guest.post(f"{old}/rematch")
        assert (answer.status_code, "it has a new code" in answer.text) == (403, True)
        assert client.post(f"{old}/rematch").location == rematch
    app.extensions["companion"].tables.forget(code)
    for page in ("/", *(old + each for each in ("", "/panel", "/display", "/dialogs/menu"))):
        assert rematch[3:] not in guest.get(page).text

    guest.get(rematch)
    assert guest.post(f"{old}/rematch").location == rematch
    client.post(f"{rematch}/delete")
    assert guest.post(f"{old}/rematch").location not in (None, rematch)
