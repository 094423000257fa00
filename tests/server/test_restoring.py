"""One file brings everything back, every stop makes one, and play outranks the backups."""

import ctypes
import os
import shutil
import signal
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion import stopping
from companion.app import create_app
from companion.store import backups, folder, integrity, log
from companion.store.database import Database
from companion.store.errors import Unavailable
from companion.store.folder import Folder
from tests.server.test_backups import NOON, changed, companion, sql
from tests.support.browsing import Browser
from tests.support.server import ROOT, Server

SHEET = 'title = "Ours"\ncounters.gold = {}'


@pytest.fixture
def services(app):
    return app.extensions["companion"]


@pytest.fixture
def data(app, services):
    """A data folder with one finished table."""
    Browser(app).play("Ann 9 Bo 4")
    return services.tables.database.folder


def test_a_downloaded_backup_in_an_empty_folder_knows_a_guests_old_cookie(app, services, tmp_path):
    guest, owner, file = Browser(app), Browser(app), tmp_path / "download.db.txt"
    code = guest.play("Ann 9 Bo 4")
    guest.post("/api/games", data=SHEET)
    owner.get(f"/owner/{services.gate.owner_key}")
    with owner.get("/backup") as answer:
        file.write_bytes(answer.data)
    assert "lacks" not in companion("restore", file, "--data", tmp_path / "new")[1]

    moved = create_app(tmp_path / "new")
    with closing(moved.extensions["companion"].tables.database):
        again, stranger = Browser(moved), Browser(moved)
        again.client._cookies = guest.client._cookies
        assert again.rows("player", "score") == [("Ann", "9"), ("Bo", "4")]
        assert code in again.get("/tables").text
        assert again.get("/api/games").json["games"][-1]["title"] == "Ours"
        assert stranger.rows("player") == []
        assert moved.extensions["companion"].gate.owner_key == services.gate.owner_key


def test_restoring_an_older_backup_says_what_it_cannot_bring_back(tmp_path):
    status, said = companion("restore", ROOT / "tests/saves/4/companion.db", "--data", tmp_path)
    assert (status, "guests lose their seats, record and sheets" in said) == (0, True)


def test_deleting_the_secret_still_makes_every_browser_a_stranger(data, services):
    services.backups.bring_up_to_date()
    data.secret.unlink()
    with closing(Database(data)) as database:
        assert database.secret != services.tables.database.secret


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_every_stop_leaves_the_last_tap_in_the_one_file_and_in_a_backup(tmp_path, name):
    with Server(tmp_path) as server:
        server.do(server.tally(), "p1", "adjust", counter="points", by=1)
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(timeout=30) == 0
        assert "saved, and backed up" in server.output
    alone = shutil.copy(server.data / "companion.db", tmp_path / "alone.db")
    for path in (alone, backups.automatic(Folder(server.data))[0]):
        assert sql(path, "SELECT count(*) FROM entries") == [(2,)]


def test_windows_waits_for_the_clean_up_when_its_console_is_closed(monkeypatch):
    handlers, order = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    monkeypatch.setattr(stopping, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    console = threading.Thread(target=lambda: order.append(handlers[0](2)))
    with stopping.cleanly():
        try:
            console.start()
            # Not `join`: if that is interrupted, Python 3.11 takes the thread for finished.
            for _ in range(3000):
                time.sleep(0.01)
        finally:
            order.append("cleaned up")
    console.join()
    assert order == ["cleaned up", 1]


def spoil_an_index(path):
    """Its pages stay in order, so only a comparison with its table finds the fault."""
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(code,)] = file.execute("SELECT code FROM tables")
        pages = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'tables'"
        starts = [4096 * (page - 1) for (page,) in file.execute(pages)]
    content = bytearray(path.read_bytes())
    content[max(content.find(code.encode(), each, each + 4096) for each in starts)] ^= 1
    path.write_bytes(content)


def spoil_an_entry(path):
    sql(path, "UPDATE entries SET entry = entry || x'' , state = x'7801ff' WHERE seq = 2")


@pytest.mark.parametrize("spoil", [spoil_an_index, spoil_an_entry])
def test_a_damaged_copy_is_told_to_the_owner_and_pushes_out_no_sound_one(
    app, services, data, spoil
):
    sound = [changed(data) for _ in range(6)]
    services.tables.database.close()
    spoil(data.database)
    assert integrity.is_readable(data.database)
    for _ in range(2):
        with pytest.raises(Unavailable, match="damaged"):
            services.backups.bring_up_to_date()
    assert backups.automatic(data) == sound[::-1]
    assert len([*data.backups.glob("damaged-*")]) == 1
    owner = Browser(app)
    owner.get(f"/owner/{services.gate.owner_key}")
    assert "is damaged" in owner.reads("/")


def on_a_disk_of(monkeypatch, data, copies):
    """Room for that many copies, beside the database itself."""
    size = changed(data).stat().st_size

    def free(_):
        return int(copies * size) - sum(each.stat().st_size for each in data.backups.iterdir())

    monkeypatch.setattr(backups, "_free", free)
    return free


@pytest.fixture
def stopped(data, services):
    services.tables.database.close()
    return data


def test_backups_leave_as_much_free_as_they_take(stopped, monkeypatch):
    free = on_a_disk_of(monkeypatch, stopped, 7)
    made = [changed(stopped) for _ in range(9)]
    assert backups.automatic(stopped) == made[:-4:-1]
    assert free(None) > 3 * made[-1].stat().st_size


def test_with_no_room_for_a_copy_and_for_play_the_last_one_stays(stopped, monkeypatch):
    made = [changed(stopped) for _ in range(4)]
    on_a_disk_of(monkeypatch, stopped, 2.5)
    with pytest.raises(Unavailable, match="too full"):
        backups.rotate(stopped, NOON) or changed(stopped)
    [kept] = backups.automatic(stopped)
    assert kept not in made


def test_a_tap_that_finds_the_disk_full_frees_all_backups_but_the_last(app, data, monkeypatch):
    host = Browser(app)
    code, made = host.table("score_pad", "Ann Bo"), [changed(data) for _ in range(3)]
    full = sqlite3.OperationalError("database or disk is full")
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    monkeypatch.setattr(log, "append", Mock(side_effect=full))
    monkeypatch.setattr(backups, "_free", lambda _: 0)
    assert host.post(f"/api/tables/{code}/actions", json={"type": "finish"}).status_code == 503
    assert backups.automatic(data) == made[-1:]


def test_a_folder_that_cannot_be_written_is_still_listed_exported_and_backed_up(
    stopped, monkeypatch, tmp_path
):
    def touch(path, *how, real=Path.touch):
        if path.is_relative_to(stopped.path):
            raise OSError(30, "Read-only file system")
        real(path, *how)

    monkeypatch.setattr(Path, "touch", touch)
    with pytest.raises(Unavailable, match="Read-only"):
        Database(stopped)
    code = companion("list", "--data", stopped.path)[1].split()[0]
    assert '"Ann"' in companion("export", code, "--data", stopped.path)[1]
    assert companion("backup", tmp_path / "all.db", "--data", stopped.path)[0] == 0
    assert integrity.is_sound(tmp_path / "all.db")


@pytest.mark.parametrize(
    ("table", "column"),
    [
        *(("tables", each) for each in ("name", "seats", "options", "game", "game_title")),
        ("results", "result"),
        *(("sheets", each) for each in ("title", "text")),
    ],
)
def test_a_byte_that_is_no_text_harms_only_its_own_row(app, services, table, column):
    host = Browser(app)
    hurt, whole = host.play("Ann 9 Bo 4", name="Friday"), host.play("Cy 3 Di 2")
    for title in ("Ours", "Theirs"):
        host.post("/api/games", data=SHEET.replace("Ours", title))
    host.rows("player")
    first = f"rowid = (SELECT min(rowid) FROM {table})" if table != "results" else "table_id = 1"
    spoilt = f"CAST(substr({column}, 1, 3) || x'ff' || substr({column}, 5) AS TEXT)"
    sql(
        services.tables.database.folder.database,
        f"UPDATE {table} SET {column} = {spoilt} WHERE {first}",
    )
    services.tables.forget(hurt)
    for path in ("/", "/tables", "/record", "/api/games", host.lobby(), f"/t/{whole}/recap"):
        assert host.get(path).status_code == 200, path
    assert ("Cy",) in host.rows("player")
    assert "Theirs" in host.reads("/")
    assert host.get(f"/api/tables/{hurt}/export").status_code == 200
    assert host.post(f"/t/{hurt}/delete").status_code == 303


def test_an_empty_folder_says_where_it_looked_and_where_the_other_database_is(
    stopped, monkeypatch, tmp_path
):
    monkeypatch.setattr(Folder, "of_user", lambda: stopped)
    said = companion("list", "--data", tmp_path / "new")[1]
    assert f"no tables in {tmp_path / 'new'}" in said
    assert f'start with --data "{stopped.path}"' in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_folder_that_git_makes_is_closed_to_other_users(monkeypatch, tmp_path):
    monkeypatch.setattr(folder, "ASSETS", tmp_path)
    (tmp_path / "instance").mkdir(0o755)
    Folder.find(None).prepare()
    assert (tmp_path / "instance").stat().st_mode & 0o777 == 0o700
