"""What any release has stored still opens, undoes and goes on."""

import json
import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion import games, saved_sheets, seating
from companion.engine import history
from companion.store.database import Database
from companion.store.folder import Folder
from companion.tables import Tables
from companion.web.api import history_entry
from tests.support import random_play
from tests.support.sitting import Sitting

SAVES = {
    (path.parent, name): expected
    for path in sorted(Path(__file__).with_name("saves").glob("*/expected.json"))
    for name, expected in json.loads(path.read_bytes()).items()
}


def shown(value, expected):
    """Only the keys that were there at the time: a later release may add more."""
    if isinstance(expected, dict):
        return {key: shown(value[key], inner) for key, inner in expected.items()}
    if isinstance(expected, list):
        return [shown(*pair) for pair in zip(value, expected, strict=True)]
    return value


@pytest.mark.parametrize("source", ["database", "export"])
@pytest.mark.parametrize(("folder", "name"), SAVES, ids=lambda each: Path(each).name)
def test_a_save_opens_undoes_and_goes_on(tmp_path, folder, name, source):
    expected = SAVES[folder, name]
    shutil.copy(folder / "companion.db", tmp_path)
    with closing(Database(Folder(tmp_path))) as database:
        tables, code = Tables(database), expected["code"]
        if source == "export":
            code = tables.import_((folder / f"{name}.json").read_bytes(), "test").code
        game = Sitting(tables, code)
        assert shown(game.view, expected["view"]) == expected["view"]
        told = [history_entry(game.table, row) for row in history.rows(game.table.log)]
        assert [[each["seq"], each["fate"]] for each in told] == expected["history"]
        game.do(None, "undo")
        assert [each["counters"] for each in game.view["players"]] == expected["undone"]
        assert random_play.play(game, random.Random(0), 5)
        for sheet in saved_sheets.listed(database, None):
            assert games.load(sheet.id, {}, sheet.text).title == sheet.title


def test_every_game_has_a_save():
    saved = {json.loads((folder / f"{name}.json").read_bytes())["game"] for folder, name in SAVES}
    assert saved > set(games.game_ids())


def test_players_who_were_stored_with_one_look_between_them_each_get_their_own():
    stored = [{"key": n, "name": f"N{n}", "look": n if n < 8 else 0} for n in range(12)]
    assert [seat.look for seat in seating.read(json.dumps(stored))] == list(range(12))
