"""A short game of each kind in WebKit, and what it does differently from Chromium."""

from itertools import pairwise

import pytest

from tests.support.forked import ForkedServer
from tests.support.webkit import WebKit

IN_SIGHT = """(what) => {
  const box = (each) => document.querySelector(each).getBoundingClientRect();
  const [it, board] = [what, "#board"].map(box);
  return it.width > 0 && ["left", "top"].every((side) => it[side] > board[side] - 1)
    && ["right", "bottom"].every((side) => it[side] < board[side] + 1);
}"""
NO_DIALOG = "() => !document.querySelector('dialog[open]')"


@pytest.fixture(scope="module")
def _one_webkit(webkit_path, tmp_path_factory):
    """With a server of its own, since the shared one is restarted now and then."""
    folder = tmp_path_factory.mktemp("webkit")
    with ForkedServer(folder) as server, WebKit(webkit_path, server, folder) as running:
        yield running


@pytest.fixture
def server(_one_webkit):
    return _one_webkit.server


@pytest.fixture
def ann(_one_webkit):
    yield _one_webkit
    assert not _one_webkit.faults()


def test_fade_from_the_home_page_to_its_end(ann):
    ann.open("/").tap('[href="/new/fade"]', "Open the table")
    assert not ann.sees("Sit down").run("() => isSecureContext")
    ann.tap("[data-reset] [name=name]").type("Zoë").tap("Add").sees("Zoë", ".seats")
    ann.tap("Start the game", "#A1", "Gold +2", "#B1", "Dynamite", "#A1")
    ann.sees("between A1 and B1 as blocked", "#latest").tap("#undo", "#undo", "Treasure +5")
    ann.tap("#B2", "Exit", "#choices .primary").sees("Zoë wins, escaping with 7 gold", "#prompt")


def test_gold_rush(ann, server):
    ann.join(server.rush(map="_./../G.")).tap("2", "#A1", "#end-turn", "1", "#end-turn")
    ann.tap("4", "#A2", "#A3").sees("Ann strikes gold, and wins", "#prompt")


def test_cave_race(ann, server):
    board = "tunnel: entrance 1-4 exit\nevents: 1"
    ann.join(server.table("cave_race", "Ann Bo Cy", tracking="board", board=board))
    ann.tap("1", "Diamond", "6", "6", "6").sees("Ann and Bo share the win", "#prompt")


def test_a_chapter_of_the_dungeon(ann, server):
    ann.join(server.table("dungeon")).tap("#explore", "+ Room", "Room 2")
    ann.sees("Bo moves to Room 2", "#latest").tap("Event…", "Less: Ann’s health", "Record")
    ann.sees("9", "#p1-other").tap("#journal", "We won the chapter").sees("Chapter 1 is won")


def test_a_sheet_with_a_pad(ann, server):
    ann.join(code := server.table("score_pad"))
    for keys in ("7×3", "−4"):
        ann.tap(*(f'#foot [data-key="{key}"]' for key in keys), "#write")
    ann.sees("−4", "#pad-totals").tap("Menu", "End the game", "End the game").sees("Ann wins")
    assert [each["counters"]["points"] for each in server.view(code)["players"]] == [21, -4]


def test_a_zoomed_map_keeps_the_player_in_sight(ann, server):
    fade = server.table("fade", "Ann", rows=26, columns=26)
    server.do(fade, "p1", "start", at="T20")
    server.do(fade, "p1", "flip", card="gold1")
    race = server.table("cave_race", "Ann Bo Cy", tracking="board")
    server.do(race, "p1", "place", at="99")
    dungeon = server.table("dungeon", "Ann")
    for near, far in pairwise(["Entrance", *"ABCDEFGHIJKL"]):
        server.do(dungeon, None, "reveal", name=far, next_to=near, override=True)
    server.do(dungeon, "p1", "place", at="F")
    for code in (fade, race, dungeon):
        ann.join(code).until(IN_SIGHT, "[data-focus]")
        for _ in range(2):
            ann.tap("Menu", "Zoom the map").until(IN_SIGHT, "[data-focus]")
        assert ann.run("() => document.body.dataset.uiZoom") == "2"
        assert ann.run("() => board.scrollTop + board.scrollLeft") > 0


def test_a_board_is_measured_only_once_its_styles_are_in(ann, server):
    ann.join(code := server.fade())
    # The same scripts, which it has by now, and other styles.
    ann.open(f"/t/{code}/display").until(IN_SIGHT, ".grid")


def test_back_shows_the_history_as_it_is_now(ann, server):
    code = server.tally()
    server.do(code, "p1", "adjust", counter="points", by=5)
    ann.join(code).tap("History", ".entry .what", "Strike out", "Confirm").sees("Undo", "#undo")
    ann.back().sees("Struck out", ".page").until(NO_DIALOG)


def test_back_shows_any_other_page_as_it_is_now(ann, server):
    code = server.tally("Ann Bo")
    ann.join(code).tap("Menu", "Recap").sees("Bo", ".standings").tap("Back to the table")
    ann.sees("Bo", "#others")
    server.do(code, "p2", "adjust", counter="points", by=417)
    ann.back().sees("417", ".standings").back().sees("417", "#others").until(NO_DIALOG)
