"""Carrying a table to another host."""

import copy
import errno
import io
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import cli
from companion.engine import limits
from companion.history import patch
from companion.sheets import shelf
from companion.tables import creation, lobby
from tests.support import random_play, sitting
from tests.support.arbitrary import json_values, mutated
from tests.support.server import COMMAND, ROOT
from tests.support.sitting import Sitting


@pytest.fixture
def tables(app):
    return app.extensions["companion"].tables


@pytest.fixture
def exported(client, tables):
    game = Sitting.start(tables, "fade", "Zoë 李雷", {})
    random_play.play(game, random.Random(1), 12)
    game.do(None, "undo")
    answer = client.get(f"/api/tables/{game.code}/export")
    assert game.code not in answer.text + str(answer.headers)
    return answer.text


def stored(tables):
    with tables.database.connection() as connection:
        return len(connection.exec_driver_sql("SELECT id FROM tables").fetchall())


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), indent="\t").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    ],
)
def test_a_file_that_was_saved_again_imports(client, exported, save):
    plain = client.post("/api/tables/import", data=exported).json
    answer = client.post("/api/tables/import", data=save(exported))
    assert answer.status_code == 201
    assert answer.json["code"] != plain["code"]
    assert {**answer.json, "code": ""} == {**plain, "code": ""}


def edited(edit):
    def change(text):
        file = json.loads(text)
        edit(file)
        return json.dumps(file)

    return change


def at_the_end(*edits):
    return edited(lambda file: file["entries"][-1]["patch"].extend(edits))


NOBODY = {"winners": [], "reason": {"key": "nobody_escaped"}}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: text.replace('"rows": 5', '"rows":' + "[" * 90 + "]" * 90), "too deeply"),
        (lambda text: "{}", "not an exported table"),
        (edited(lambda file: file.update(version=3)), "newer format"),
        (edited(lambda file: file.update(state_format=9)), "newer release"),
        (edited(lambda file: file.update(game="chss")), "chss"),
        (edited(lambda file: file["players"].pop()), "p2 is not among the players"),
        (edited(lambda file: file["state"]["players"][0]["counters"].update(sanity=11)), "cap"),
        (edited(lambda file: file["state"]["players"][0].update(at="Z9")), "off the board"),
        (edited(lambda file: file["state"].update(turn="p7")), "not a player"),
        (lambda text: text.replace('"changes":[{"player":"p', '"changes":[{"player":"q'), "'q"),
        (edited(lambda file: file["state"].update(turns=10**9)), "turns cannot have begun"),
        (edited(lambda file: file["entries"][2]["by"].update(device=10**9)), "device"),
        (edited(lambda file: file["players"][1].update(name="ZOË ")), "Two players are called"),
        (
            at_the_end(
                [["players", 0, "counters", "sanity"], 0], [["players", 0, "counters", "fuel"], 0]
            ),
            "p1 is active, but by the rules mad",
        ),
        (
            at_the_end([["outcome"], NOBODY], [["turn"], None], [["question"], None]),
            "Its result does not follow",
        ),
        (lambda text: text.replace("Zo\\u00eb", "Zo\\ud800"), "half of a character"),
        (lambda text: text.replace('"rows": 5', '"rows": NaN'), "NaN is no number"),
        (lambda text: text.replace('"rows": 5', '"rows": five'), "expecting value, at line 8"),
        (lambda text: text + text, "more follows the end"),
        (edited(lambda file: file["entries"][2].update(lost=True)), "lost, in a sound file"),
        (edited(lambda file: file["entries"].pop(2)), "Entry 3"),
        (edited(lambda file: file["entries"][3]["links"].update(parent=4)), "links"),
        (edited(lambda file: file["entries"][3]["step"]["headline"].update(key="no")), "Entry 4"),
        (edited(lambda file: file["entries"][1]["patch"].append([["no", "where"], 1])), "Entry 2"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_nothing_is_stored(
    client, tables, exported, spoil, cause
):
    answer = client.post("/api/tables/import", data=spoil(exported))
    assert answer.status_code == 400
    assert cause in answer.json["error"]["message"]
    assert stored(tables) == 1


@pytest.mark.parametrize("game_id", random_play.slow_game_ids())
def test_a_damaged_file_is_refused_or_else_gives_a_table_that_works(client, tables, game_id):
    rng = random.Random(game_id)
    game = Sitting.start(tables, game_id, random_play.names(game_id, rng), {})
    random_play.play(game, rng, 10)
    game.do(None, "amend", entry=game.table.seq, **{"with": []})
    game.do(None, "undo")
    file = json.loads(game.exported())
    statuses = set()
    # The sheets share one kind of state, so each takes a part.
    for _ in range(10 if game_id in shelf.ids() else 30):
        answer = client.post("/api/tables/import", json=mutated(file, rng))
        statuses.add(answer.status_code)
        if answer.status_code == 201:
            code = answer.json["code"]
            for page in ("", "/history", "/recap"):
                assert client.get(f"/t/{code}{page}").status_code == 200
            for action in ({"type": "redo"}, {"type": "amend", "entry": 2, "with": []}):
                assert client.post(f"/api/tables/{code}/actions", json=action).status_code < 500
    assert 400 in statuses <= {201, 400}


@pytest.mark.parametrize(
    ("game_id", "edit", "cause"),
    [
        ("dungeon", [["players", 1, "status"], "incapacitated"], "but by the rules active"),
        ("dungeon", [["players", 1, "counters", "health"], 0], "but by the rules incapacitated"),
        ("life_totals", [["players", 1, "counters", "life"], 0], "p2 is active"),
        ("wingspan", [["players", 0, "counters", "total"], 50], "does not follow from the rest"),
    ],
)
def test_a_state_that_contradicts_itself_is_refused(client, tables, game_id, edit, cause):
    file = at_the_end(edit)(Sitting.start(tables, game_id, "Ann Bo", {}).exported())
    assert cause in client.post("/api/tables/import", data=file).json["error"]["message"]


def test_a_latecomer_whom_version_1_seated_above_a_shared_cap_is_imported(client, tables):
    sheet = 'title = "T"\ncounters.air = {start = 3, shared = true}\n'
    sheet += 'counters.dive = {start = 3, max = "air"}'
    game = Sitting.start(tables, client.post("/api/games", data=sheet).json["id"], "Ann", {})
    game.do(None, "adjust", counter="air", by=-2)
    game.do(None, "join", name="Bo")
    for value, status in ((3, 201), (2, 400)):
        file = at_the_end([["players", 1, "counters", "dive"], value])(game.exported())
        assert client.post("/api/tables/import", data=file).status_code == status


def test_an_export_is_ascii_whatever_its_names(exported):
    assert exported.isascii()
    assert [each["name"] for each in json.loads(exported)["players"]] == ["Zoë", "李雷"]


@pytest.mark.parametrize("path", ["/import", "/api/tables/import"])
def test_an_upload_that_cannot_be_written_says_so(client, exported, monkeypatch, path):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "write", full)
    data = {"file": (io.BytesIO(exported.encode()), "a.json")} if path == "/import" else exported
    answer = client.post(path, data=data)
    assert answer.status_code == 503
    assert "could not be written: No space left" in answer.json["error"]["message"]


def command(tables, *arguments, **more):
    data = ["--data", str(tables.database.folder.path)]
    return CliRunner().invoke(cli.main, [*map(str, arguments), *data], **more)


def test_the_command_writes_a_file_whole_or_says_why_not(tables, tmp_path, monkeypatch):
    game, file = Sitting.start(tables, "fade", "Zoë", {}), tmp_path / "Zoë’s table.json"
    assert command(tables, "export", game.code, file).output == ""
    assert file.read_bytes() == command(tables, "export", game.code).stdout_bytes == game.exported()
    for code, target, cause in [
        (game.code, tmp_path / "no" / "folder.json", "could not be written: No such file"),
        (game.code, tables.database.folder.database, "the database itself"),
        ("AAAAAAAA", file, "No table has that code"),
    ]:
        result = command(tables, "export", code, target)
        assert (result.exit_code, cause in result.output) == (1, True)
    assert file.read_bytes() == game.exported()
    assert not list(tmp_path.glob(".*"))
    monkeypatch.setattr(limits, "TABLE_BYTES", 1)
    assert tables.get(command(tables, "import", file).output.strip()).seats[0].name == "Zoë"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_the_command_says_when_its_output_is_full(tables):
    code = Sitting.start(tables, "fade", "Ann", {}).code
    with Path("/dev/full").open("wb") as full:
        arguments = [*COMMAND, "export", code, "--data", tables.database.folder.path]
        done = subprocess.run(arguments, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "Error: The output could not be written: No space left on device.\n"
    assert done.returncode == 1


def test_a_lobby_can_be_carried_too(client, tables):
    table = creation.create(tables, "fade", {}, "test")
    lobby.add_seats(tables, table.code, ["Ann"])
    view = client.post("/api/tables/import", data=sitting.exported(tables, table.code)).json
    assert (view["seq"], view["players"][0]["name"]) == (0, "Ann")


@given(json_values, json_values)
@settings(max_examples=100)
def test_a_patch_turns_one_value_into_the_other_with_its_keys_in_order(old, new):
    for by_adding in (False, True):
        edits = patch.between(old, new, by_adding=by_adding)
        assert json.dumps(patch.apply(copy.deepcopy(old), edits)) == json.dumps(new)


@given(st.lists(st.integers(0, 3)), st.lists(st.integers(0, 3)))
def test_a_patch_handles_lists_that_grow_and_shrink(old, new):
    assert patch.apply([*old], list(patch.between(old, new))) == new
