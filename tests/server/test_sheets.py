"""Saving sheets, and who may change one."""

import pytest

SHEET = 'title = "Zoë <b>"\n[counters.coins]\nstart = 2\n'


@pytest.fixture
def sheet(client):
    answer = client.post("/api/games", data=SHEET.encode("utf-16"))
    assert answer.status_code == 201
    return answer.json["id"]


def start(client, game):
    return client.post("/api/tables", json={"game": game, "players": ["Ann"]})


def test_a_sheet_is_listed_only_to_its_maker_and_anyone_with_its_id_can_play(app, client, sheet):
    stranger = app.test_client()
    for page in ("/api/games", "/"):
        assert sheet in client.get(page).text
        assert sheet not in stranger.get(page).text
    assert start(stranger, sheet).json["players"][0]["counters"] == {"coins": 2}
    assert stranger.get(f"/sheets/{sheet}/download").text == SHEET
    assert "Zoë &lt;b&gt;" in client.get(f"/new/{sheet}").text


def test_only_its_maker_changes_or_deletes_a_sheet_and_others_get_a_copy(app, client, sheet):
    stranger = app.test_client()
    assert stranger.get(f"/sheets/{sheet}").location == f"/sheets/new?from={sheet}"
    for path in (f"/sheets/{sheet}", f"/sheets/{sheet}/delete"):
        assert stranger.post(path, data={"text": SHEET}).status_code == 403
        assert client.post(path, data={"text": SHEET}).status_code == 303
    assert start(client, sheet).status_code == 400


def test_a_table_keeps_the_sheet_that_it_started_with_even_on_another_host(app, client, sheet):
    code = start(client, sheet).json["code"]
    client.post(f"/sheets/{sheet}", data={"text": SHEET.replace("coins", "gems")})
    assert start(client, sheet).json["players"][0]["counters"] == {"gems": 2}
    client.post(f"/sheets/{sheet}/delete")
    exported = client.get(f"/api/tables/{code}/export").data
    view = client.post("/api/tables/import", data=exported).json
    assert view["players"][0]["counters"] == {"coins": 2}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [(b"", 400, "title"), (b"title = ", 400, "Line 1"), (b"#" * 300_000, 413, "256 KB")],
    ids=["empty", "cut short", "too large"],
)
def test_a_bad_sheet_is_refused_and_not_saved(client, body, status, cause):
    answer = client.post("/api/games", data=body)
    assert answer.status_code == status
    assert cause in answer.json["error"]["message"]
    assert "Your own sheet" not in client.get("/").text
