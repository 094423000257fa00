"""What any release has stored still opens, reads, undoes, mends and goes on."""

import csv
import io
import json
import os
import random
import re
import shutil
from functools import cache
from pathlib import Path

import pytest

from companion import registry
from companion.engine import Message, limits
from companion.engine.errors import TooLarge
from companion.engine.words import COMMON_MESSAGES
from companion.games import BUILT_IN
from companion.history import reading as history
from companion.history.slots import slots_from
from companion.reports.record import Record
from companion.reports.spreadsheets import results_csv
from companion.store import sheets as saved_sheets
from companion.store.folder import Folder
from companion.store.scopes import EVERYTHING, Scope
from companion.tables import group_file, results, seating
from companion.tables.cache import Tables
from companion.text.table_wording import TableWording
from companion.web.pages.api import history_entry
from tests.support import mending, random_play
from tests.support.sitting import Sitting, Unhurried, imported

SAVES = {
    (path.parent, name): expected
    for path in sorted(Path(__file__).with_name("saves").glob("*/expected.json"))
    for name, expected in json.loads(path.read_bytes()).items()
}
RELEASED = [(folder, name) for folder, name in SAVES if folder.name == "a56910a"]
FOLDERS = sorted({folder for folder, _ in SAVES})
# No save holds these. The tests of their own rules read them.
UNRELEASED = {
    *("and_more", "the_entrance", "the_exit", "walk", "has_played", "has_not_played"),
    *("unreadable", "show_rooms", "chapter_lost", "event_of_two", "finishes"),
}
# Someone joined these after the end and was counted in, so they are mended only by insisting.
# Each has the fields of players that then come out differently.
LATECOMER_COUNTED = {
    "sheet_shared_win_fewest": {},
    "score_pad_shared_win_most": {},
    "life_totals_shared_win_standing": {"p4": {"statuses": []}},
}
# A painted square lost its card, which today's rules remember, so these need insisting too.
CARD_FORGOTTEN = {"gold_rush_nobody_left", "gold_rush_nobody_left_5"}


def shown(value, expected):
    """Only the keys that were there at the time: a later release may add more."""
    if isinstance(expected, dict):
        return {key: shown(value[key], inner) for key, inner in expected.items()}
    if isinstance(expected, list):
        return [shown(*pair) for pair in zip(value, expected, strict=True)]
    return value


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """`upgraded(folder)` is a copy of its database as a first start leaves it. It is made once."""

    @cache
    def upgrade(folder):
        copy = Folder(tmp_path_factory.mktemp(folder.name))
        shutil.copy(folder / "companion.db", copy.path)
        Unhurried(copy).close()
        return copy.database

    return upgrade


@pytest.fixture
def opened(upgraded, tmp_path):
    """`opened(folder)` gives the tables of a copy of its database."""
    databases = []

    def open_copy(folder):
        (tmp_path / folder.name).mkdir()
        shutil.copy(upgraded(folder), tmp_path / folder.name)
        databases.append(Unhurried(Folder(tmp_path / folder.name)))
        return Tables(databases[-1])

    yield open_copy
    for each in databases:
        each.close()


def told(table):
    return [history_entry(table, row) for row in history.rows(table.log)]


@pytest.mark.parametrize(("folder", "name"), SAVES, ids=lambda each: Path(each).name)
def test_a_save_and_its_export_open_mend_undo_and_go_on(opened, folder, name):
    expected, tables = SAVES[folder, name], opened(folder)
    copy = imported(tables, (folder / f"{name}.json").read_bytes())
    for code in (expected["code"], copy.code):
        game = Sitting(tables, code)
        assert shown(game.view, expected["view"]) == expected["view"]
        entries = told(game.table)
        assert [[each["seq"], each["fate"]] for each in entries] == expected["history"]
        if "actions" in expected:
            assert [each["action"] for each in entries] == expected["actions"]

        # Putting the first move in its own place replays the whole game.
        first = next(e for e in entries[-2::-1] if e["standing"] and e["first"] == e["seq"])
        instead = first["action"].get("with", [first["action"]])
        amend = {"entry": first["seq"], "override": True, "with": instead}
        if name in LATECOMER_COUNTED:
            assert "rules have changed" in game.refused(None, "amend", **amend).message
            corrected = [p | LATECOMER_COUNTED[name].get(p["id"], {}) for p in game.view["players"]]
            game.do(None, "amend", insist=True, **amend)
            assert (game.view["players"], game.table.state.latecomers) == (corrected, ["p4"])
        else:
            game.do(None, "amend", insist=name in CARD_FORGOTTEN, **amend)
        assert shown({**game.view, "seq": entries[0]["seq"]}, expected["view"]) == expected["view"]
        for _ in range(2):
            game.do(None, "undo")
        assert [each["counters"] for each in game.view["players"]] == expected["undone"]
        assert random_play.play(game, random.Random(0), 3)
    stored = Sitting(tables, expected["code"])
    assert stored.carried().state == stored.table.state


@pytest.mark.parametrize(("folder", "name"), RELEASED, ids=lambda each: Path(each).name)
def test_any_entry_of_a_released_table_can_be_mended_by_insisting(opened, folder, name):
    game, rng = Sitting(opened(folder), SAVES[folder, name]["code"]), random.Random(name)
    stored = game.exported()
    mending.insisted(
        game, {"type": "amend", "entry": min(mending.standing(game.table)), "with": []}
    )
    for _ in range(int(os.environ.get("MEND_SEEDS", 1))):
        mending.mend_and_check(game, mending.any_mend(game.table, rng))
    assert game.exported().startswith(stored.rpartition(b"\n ],")[0])


def test_every_message_is_read_from_some_save_as_players_words(opened, monkeypatch):
    read, word = set(), TableWording.__call__

    def noting(say, said):
        if isinstance(said, Message):
            read.add((say.game.template if said.key in say.game.messages else "", said.key))
        words = word(say, said)
        assert not re.search(r"[{}=_#]|\bp\d\b", words), words
        return words

    monkeypatch.setattr(TableWording, "__call__", noting)
    for folder in FOLDERS:
        tables = opened(folder)
        for table in (tables.get(each["code"]) for (at, _), each in SAVES.items() if at == folder):
            told(table)
            game = table.game
            for state in map(table.log.state, range(1, table.seq + 1)):
                table.say(game.result(state) if state.outcome else game.prompt(state))
                game.scene(state, table.say)
    known = {("", key) for key in COMMON_MESSAGES}
    for game in (registry.load(each, {}) for each in registry.game_ids()):
        # Those that begin with "then_" only join two others, and are never stored.
        known |= {(game.template, key) for key in game.messages if not key.startswith("then_")}
    assert {key for _, key in known - read} == UNRELEASED


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda each: each.name)
def test_a_saved_sheet_still_reads(opened, folder):
    sheets = saved_sheets.listed(opened(folder).database, EVERYTHING)
    assert sheets
    assert [registry.load(each.id, {}, each.text).title for each in sheets] == [
        each.title for each in sheets
    ]


def test_a_room_of_the_first_format_is_renamed_and_that_undone_with_no_piece_moved(opened):
    folder = Path(__file__).with_name("saves") / "a56910a"
    game = Sitting(opened(folder), SAVES[folder, "dungeon_renamed_room"]["code"])
    game.do(None, "rewind", entry=8)
    assert [each["at"] for each in game.view["players"]] == ["Entrance", "Room 3"]
    game.do(None, "rename", name="Room 3", to="Vault")
    game.do(None, "undo")
    assert game.latest.hands == ["Rename Vault to Room 3"]


def test_a_released_table_past_the_total_is_imported_by_the_command_and_goes_on(
    opened, monkeypatch
):
    folder = Path(__file__).with_name("saves") / "a56910a"
    tables, file = opened(folder), (folder / "dungeon_won.json").read_bytes()
    monkeypatch.setattr(limits, "TABLE_BYTES", len(file) // 2)
    with pytest.raises(TooLarge):
        imported(tables, file)
    for code in (SAVES[folder, "dungeon_won"]["code"], imported(tables, file, unbounded=True).code):
        game = Sitting(tables, code)
        assert game.do(None, "note", text="On we go") == len(json.loads(file)["entries"]) + 1


def test_every_built_in_game_has_a_save():
    saved = {json.loads((folder / f"{name}.json").read_bytes())["game"] for folder, name in SAVES}
    assert saved > {*BUILT_IN}


def test_players_who_were_stored_with_one_look_between_them_each_get_their_own():
    stored = [{"key": n, "name": f"N{n}", "look": n if n < 8 else 0} for n in range(12)]
    assert [seat.look for seat in seating.read(json.dumps(stored))] == list(range(12))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda each: each.name)
def test_the_upgrade_fills_in_the_results_of_every_table(opened, folder):
    tables = opened(folder)
    for expected in (each for (where, _), each in SAVES.items() if where == folder):
        table = tables.get(expected["code"])
        found = results.results(tables.database, EVERYTHING, prefer=table.id)
        outcome = table.state.outcome
        ours = sorted((each for each in found if each.table == table.id), key=lambda r: r.number)
        steps = (step for slot in slots_from(table.log, 1)[1] for step in slot.steps)
        closed = [each.action["type"] for each in steps if table.game.chapter_before(each.headline)]
        closed = [] if table.game.is_match else closed
        winners = [[each.player for _, each in result.players if each.won] for result in ours]
        assert [*map(bool, winners[: len(closed)])] == [each == "next_chapter" for each in closed]
        if table.state.present:
            assert winners[len(closed) :] == ([outcome.winners] if outcome else [])
        else:
            assert not any(winners[len(closed) :])
        assert tables.row(table.code).finished == table.finished


def test_saved_plays_and_remarks_give_the_same_record(opened):
    folder = Path(__file__).with_name("saves") / "8"
    tables, saved = opened(folder), (folder / "results.csv").read_bytes().decode()
    with (folder / "group.zip").open("rb") as file:
        carried = group_file.read(tables, file, "test")

    def rows(text):
        """Without the table's number, and the columns that have been added since."""
        columns = saved.partition("\n")[0].count(",") + 1
        return [row[1:columns] for row in csv.reader(io.StringIO(text))]

    for group in (1, carried):
        found = results_csv([("Club", Record.of(tables.database, Scope(group)))])
        assert rows(found) == rows(saved)
