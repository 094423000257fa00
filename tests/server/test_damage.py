"""A table with damaged rows gives up all that can be read, and can be deleted."""

import json
import random

import pytest

from companion.store import packing
from companion.tables.cache import Tables
from tests.support import mending, random_play
from tests.support.sitting import Sitting, imported

PAGE = {"Accept": "text/html"}


@pytest.fixture
def tables(app):
    return app.extensions["companion"].tables


def damage(game, change, where="1", table="entries"):
    key = "table_id" if table == "entries" else "id"
    verb = f"UPDATE {table} SET {change}" if change else f"DELETE FROM {table}"
    with game.tables.database.driver(write=True) as connection:
        connection.execute(f"{verb} WHERE {key} = ? AND {where}", [game.table.id])
    game.tables.forget(game.code)


@pytest.fixture
def game(client, tables):
    """Entry n gives Ann her (n - 1)th point."""
    new = {"game": "dungeon", "players": ["Ann", "Bo"]}
    game = Sitting(tables, client.post("/api/tables", json=new).json["code"])
    for _ in range(7):
        game.do("p1", "adjust", counter="points", by=1)
    return game


@pytest.mark.parametrize(
    ("how", "said", "points"),
    [
        (("entry = x'00ff'", "seq = 4"), ["What happened in entry 4"], 7),
        (("entry = 'text'", "seq IN (1, 3, 4, 5)"), ["in entries 1 and 3 to 5"], 7),
        (("state = x''", "seq < 3"), ["How the game stood after entries 1 to 2"], 7),
        (("state = x'00ff'", "seq = 8"), ["How the game stood after entry 8"], 6),
        (("entry = x'00'", "seq = 8"), ["What happened in entry 8"], 7),
        (("format = 99", "seq = 5"), ["stood after entry 5"], 7),
        ((None, "seq = 6"), ["happened in entry 6", "stood after entry 6"], 7),
        (("seats = '['", "1", "tables"), ["names"], 7),
        (("seats = '[]'", "1", "tables"), ["names"], 7),
        (("options = '{'", "1", "tables"), ["options"], 7),
    ],
)
def test_an_export_saves_the_rest_and_says_what_it_could_not(client, game, how, said, points):
    damage(game, *how)
    answer = client.get(f"/api/tables/{game.code}/export")
    assert "-damaged.json" in answer.headers["Content-Disposition"]
    assert all(words in note for words, note in zip(said, answer.json["damaged"], strict=True))
    copy = Sitting(game.tables, client.post("/api/tables/import", data=answer.data).json["code"])
    assert (copy.table.seq, copy["p1"]["points"]) == (8, points)
    history = client.get(f"/t/{copy.code}/history").text
    assert ("This entry could not be read" in history) == ("happened" in answer.text)
    for _ in range(7):
        copy.do(None, "undo")
    assert "damaged" not in json.loads(copy.exported())


@pytest.mark.parametrize("earned", [packing.EARNED, 100])
@pytest.mark.parametrize("seed", range(2))
def test_any_entries_of_a_mended_game_can_be_lost(client, tables, monkeypatch, seed, earned):
    monkeypatch.setattr(packing, "EARNED", earned)
    rng = random.Random(seed)
    game = Sitting.start(tables, ["fade", "dungeon"][seed % 2], "Ann Bo", {})
    for _ in range(4):
        random_play.play(game, rng, 5)
        mending.mend_and_check(game, mending.any_mend(game.table, rng))
    state, seq, sound = game.table.state, game.table.seq, game.exported()
    for _ in range(3):
        game = Sitting(tables, imported(tables, sound).code)
        damage(game, "entry = x'00'", f"seq IN {tuple(rng.sample(range(1, seq + 1), 3))}")
        copy = Sitting(Tables(tables.database), game.carried().code)
        assert (copy.table.state, copy.table.seq) == (state, seq)
        for page in ("", "/history", "/recap"):
            assert client.get(f"/t/{copy.code}{page}").status_code == 200
        mending.insisted(copy, mending.any_mend(copy.table, rng))
        assert copy.carried().state == copy.table.state


def test_a_lost_patch_loses_only_the_states_up_to_the_next_whole_one(tables, monkeypatch):
    monkeypatch.setattr(packing, "EARNED", 100)
    game = Sitting.start(tables, "dungeon", "Ann Bo", {})
    for _ in range(20):
        game.do("p1", "adjust", counter="points", by=1)
    damage(game, "state = x'00'", "seq = 2")
    assert "stood after entries 2 to " in json.loads(game.exported())["damaged"][0]
    assert game.carried().state.players[0].counters["points"] == 20


def test_a_damaged_tables_page_saves_it_and_only_its_maker_deletes_it(app, client, game):
    code, guest = game.code, app.test_client()
    damage(game, "state = x'00ff'")
    pages = [each.get(f"/t/{code}", headers=PAGE).text for each in (client, guest)]
    assert [f"/api/tables/{code}/export" in page for page in pages] == [True, True]
    assert [f"/t/{code}/delete" in page for page in pages] == [True, False]
    assert guest.post(f"/t/{code}/delete").status_code == 403
    assert client.post(f"/t/{code}/delete").status_code == 303
    assert client.get(f"/api/tables/{code}/export").status_code == 404
    home = client.get("/").text
    assert (f'href="/t/{code}"' in home, f"/t/{code}/bring-back" in home) == (False, True)
    assert client.post(f"/t/{code}/bring-back").status_code == 303
    assert f'href="/t/{code}"' in client.get("/").text
