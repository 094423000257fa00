"""The record, against figures worked out by hand; people; the CSV; the link; the lists."""

import html
import json
import re
import time

import pytest
from click.testing import CliRunner

from companion import cli
from companion.tables import listing
from tests.support.browsing import Browser
from tests.support.play_files import logs

AWKWARD = '=1+1,"<b>&x#%é'


@pytest.fixture
def host(app):
    return Browser(app)


@pytest.fixture
def stranger(app):
    return Browser(app)


@pytest.fixture
def owner(app):
    owner = Browser(app)
    owner.get(f"/owner/{app.extensions['companion'].gate.owner_key}")
    return owner


@pytest.fixture
def season(host):
    """Four games against each other and three chapters. Two more tables have no result."""
    host.play("Ann 10 Bo 7 Cy 7")
    host.play("bo 12 Ann 12 Cy 3")
    host.play("Ann 4 Bo 9 Cy 30", retires="p3")
    spades = host.table("spades", "Ann Bo Cy Di")
    host.do(spades, "adjust", player="p1", counter="points", by=120)
    host.do(spades, "adjust", player="p2", counter="points", by=-40)
    host.do(spades, "finish")
    campaign = host.table("dungeon", "Ann Di")
    host.do(campaign, "adjust_all", by=-99)
    for step in ("retry_chapter", "win_chapter", "next_chapter", "win_chapter"):
        host.do(campaign, step)
    host.do(host.play("Ann 0 Di 99"), "undo")
    host.table("hearts", "Ann Bo Cy")
    return {"spades": spades, "campaign": campaign}


def wins_in(text):
    return re.sub(r" \d+%, where chance gives \d+%", "", text)


def test_the_record_counts_ties_and_teams_as_wins_and_cooperative_games_apart(host, season):
    assert "7 games played 4 people" in host.reads("/record")
    assert host.reads("/record", "Who wins most") == (
        "Ann 3 wins in 4 75%, where chance gives 46% Against the game: 2 of 3 won "
        "Bo 2 wins in 4 50%, where chance gives 46% Cy 1 win in 4 25%, where chance gives 46% "
        "Di 0 wins in 1 0%, where chance gives 50% Against the game: 2 of 3 won"
    )
    assert host.reads("/record", "The games") == (
        "Score pad 3 plays Ann: 2 wins Bo: 2 wins Dungeon 3 plays Against the game: 2 of 3 won "
        "Spades 1 play Ann: 1 win Cy: 1 win"
    )
    recent = re.sub(r"\d{4}-\d\d-\d\d ", "", host.reads("/record", "Recent games"))
    assert recent.startswith(
        "Dungeon Chapter 2 Won Ann 0 Di 0 Dungeon Chapter 1 Won Ann 0 Di 0 "
        "Dungeon Chapter 1 Lost Ann 0 Di 0 Spades Ann 120 Cy 120 Bo -40 Di -40 ".replace("-", "−")
    )


def test_a_person_has_rivals_but_for_teammates_and_no_best_from_a_game_they_left(host, season):
    assert host.reads("/record/person?name=ANN", "Head to head").endswith(
        "Bo 2 ahead, 1 level, 1 behind Cy 3 ahead, 0 behind Di 1 ahead, 0 behind"
    )
    assert host.reads("/record/person?name=Cy", "Games and best scores") == (
        "Score pad 0 wins in 3 Best score: 7 Spades 1 win in 1 Best score: 120, "
        "which nobody has beaten"
    )
    assert "4 plays 0 of 1 won against others 2 of 3 won against the game" in host.reads(
        "/record/person?name=Di"
    )


def test_a_game_has_its_winners_and_scores(host, season):
    page = "/record/games/score_pad"
    assert "3 plays 10 usual winning score" in host.reads(page)
    assert wins_in(host.reads(page, "Winners")) == "Ann 2 wins in 3 Bo 2 wins in 3 Cy 0 wins in 3"
    best = re.sub(r"\d{4}-\d\d-\d\d ", "", host.reads(page, "Best scores"))
    assert best == "Bo 12 Ann 12 Ann 10 Bo 9 Bo 7"


def test_a_named_score_pad_is_a_game_of_its_own(host):
    host.play("Ann 300 Bo 280", name="Scrabble")
    host.play("Ann 1 Bo 310", name="scrabble")
    host.play("Ann 9")
    assert host.reads("/record", "The games") == (
        "Scrabble 2 plays Ann: 1 win Bo: 1 win Score pad 1 play"
    )
    page = "/record/games/score_pad?name=SCRABBLE"
    assert "2 plays 305 usual" in host.reads(page)
    assert "2 finished games" in host.reads("/games/score_pad/report?name=Scrabble")
    assert '<option value="Scrabble">' in host.get("/new/score_pad").text
    assert (
        "<h1>Azul</h1>"
        in host.get(host.post("/new/score_pad", data={"name": "Azul"}).location).text
    )


def test_a_solo_game_is_won_against_the_game_only_if_it_could_have_been_lost(host):
    for_score = host.play("Ann 9")
    assert "Ann finishes with points: 9" in host.reads(f"/t/{for_score}/recap")
    told = host.reads(f"/t/{for_score}/history")
    assert "Ann finishes with points: 9" in told and "wins" not in told
    assert "Winner" not in host.reads(f"/t/{for_score}/recap") + host.reads(f"/t/{for_score}")
    assert ' won" data-members' not in host.get(f"/t/{for_score}").text
    assert "1 play" in (page := host.reads("/record/person?name=Ann"))
    assert "Best score: 9" in page
    assert not re.search("(?i)won|winn", page + host.reads("/record/games/score_pad"))
    assert "Score pad: Ann 9" in host.reads("/")

    for cells in ({"birds": 70, "automa": 60}, {"birds": 50, "automa": 60}, {"birds": 25}):
        code = host.table("wingspan", "Ann")
        for counter, value in cells.items():
            host.do(code, "set", player="p1", counter=counter, value=value)
        host.do(code, "finish")
        assert ("Winner" in host.reads(f"/t/{code}/recap")) == (cells["birds"] == 70)
        assert (' won" data-members' in host.get(f"/t/{code}").text) == (cells["birds"] == 70)
    assert "4 plays 1 of 2 won against the game" in host.reads("/record/person?name=Ann")
    assert host.rows("winner", "for_score")[1:3] == [("1", "0"), ("0", "0")]
    assert "together" not in host.reads("/")


def test_a_logged_solo_play_is_for_the_score_if_it_says_so_or_the_last_one_was(host):
    host.play("Ann 1 Bo 2")
    logs(host, "Five dice", "Ann* 320", how="score")
    logs(host, "Five dice", "Ann* 200, Bo 100")
    logs(host, "Five dice", "Ann* 250")
    logs(host, "Scythe", "Ann 60")
    assert "0 of 1 won against the game" in host.reads("/record/person?name=Ann")


def test_a_tie_break_also_places_those_behind_the_winner_if_they_all_have_one(host):
    code = host.table("wingspan", "Ann Bo Cy")
    for player, birds in (("p1", 60), ("p2", 60), ("p3", 70)):
        host.do(code, "set", player=player, counter="birds", value=birds)
    host.do(code, "finish")
    host.do(code, "set", player="p2", counter="unused_food", value=4)
    assert host.rows("place") == [("2",), ("2",), ("1",)]
    host.do(code, "set", player="p1", counter="unused_food", value=3)
    assert host.rows("place") == [("3",), ("2",), ("1",)]


def test_the_recap_points_out_a_new_best_against_earlier_games_alone(host):
    def bests(code):
        return re.findall(r"A new .*?It was [^.]*\.", host.reads(f"/t/{code}/recap"))

    scores = ("Ann 20 Bo 50", "Ann 20 Bo 45 Cy 60", "Ann 15 Bo 18 Cy 15", "Ann 1 Bo 60")
    codes = [host.play(each, "score_pad_lowest") for each in scores[:3]]
    codes.append(host.play(scores[3], "score_pad_lowest", retires="p1"))
    assert [*map(bests, codes)] == [
        [],
        ["A new best for Bo: 45. It was 50."],
        [
            "A new record: 15, by Ann and Cy. It was 20, by Ann.",
            "A new best for Bo: 18. It was 45.",
        ],
        [],
    ]


def test_the_csv_has_a_row_for_each_player_and_the_command_writes_the_same(app, host, season):
    text = host.get("/record/results.csv").text
    assert text.startswith("\ufefftable,game,finished,player,seat,winner,score,")
    rows = host.rows("table", "game", "player", "seat", "winner", "score", "place", "team")
    assert [" ".join(row).strip() for row in rows[3:15]] == [
        *("2 score_pad Bo 1 1 12 1", "2 score_pad Ann 2 1 12 1", "2 score_pad Cy 3 0 3 3"),
        *("3 score_pad Ann 1 0 4 2", "3 score_pad Bo 2 1 9 1", "3 score_pad Cy 3 0 30 3"),
        *("4 spades Ann 1 1 120 1 1", "4 spades Bo 2 0 -40 3 2"),
        *("4 spades Cy 3 1 120 1 1", "4 spades Di 4 0 -40 3 2"),
        *("5 dungeon Ann 1 0 0", "5 dungeon Di 2 0 0"),
    ]
    assert len(rows) == 9 + 4 + 6
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00", host.rows("finished")[0][0])
    assert not any(code in text for code in season.values())
    host.play("Annie 1 Bo 2")
    host.post("/record/merge", data={"name": "Annie", "into": "Ann"})
    written = CliRunner().invoke(cli.main, ["results", "--data", app.instance_path]).stdout_bytes
    assert written == host.get("/record/results.csv").data
    assert host.rows("player", "name_at_table")[-2] == ("Ann", "Annie")


def test_each_result_has_its_link_to_bg_stats(host, season):
    [play] = host.links(season["spades"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    assert (play["sourceName"], play["durationMin"]) == ("Companion", 0)
    assert play["game"] == {
        "name": "Spades",
        "sourceGameId": "spades",
        "highestWins": True,
        "noPoints": False,
    }
    assert play["players"][:2] == [
        {
            "name": "Ann",
            "sourcePlayerId": "ann",
            "score": 120,
            "rank": 1,
            "winner": True,
            "startPlayer": False,
            "role": "",
            "team": "1",
        },
        {
            "name": "Bo",
            "sourcePlayerId": "bo",
            "score": -40,
            "rank": 3,
            "winner": False,
            "startPlayer": False,
            "role": "",
            "team": "2",
        },
    ]
    host.do(season["spades"], "adjust", player="p2", counter="points", by=500)
    assert host.links(season["spades"])[0]["sourcePlayId"] == play["sourcePlayId"]
    chapters = host.links(season["campaign"])
    assert [each["players"][0]["winner"] for each in chapters] == [True, True, False]
    assert len({each["sourcePlayId"] for each in (play, *chapters)}) == 4
    assert [each["startPlayer"] for each in chapters[0]["players"]] == [True, False]
    struck = {"entry": 2, "through": 3, "with": []}
    host.do(season["campaign"], "amend", **struck)
    assert host.links(season["campaign"]) == chapters[:2]
    assert not any(code in json.dumps([play, chapters]) for code in season.values())
    pandemic = host.table("pandemic", "Ann Bo")
    assert host.links(pandemic) == []
    host.do(pandemic, "finish")
    [lost] = host.links(pandemic)
    assert lost["game"]["noPoints"]
    assert "score" not in lost["players"][0]


def test_names_stay_text_in_pages_the_csv_and_the_link(host):
    code = host.play(f"{AWKWARD} 2 Bo 1", name="@SUM(A1)</b>")
    assert host.rows("player", "title")[0] == (f"'{AWKWARD}", "'@SUM(A1)</b>")
    [play] = host.links(code)
    assert (play["players"][0]["name"], play["game"]["name"]) == (AWKWARD, "@SUM(A1)</b>")
    linked = re.findall(r'href="(/record/(?:person|games)[^"]*)"', host.get("/record").text)
    assert len(linked) == 3
    for path in ("/record", "/tables", host.lobby(), *map(html.unescape, linked)):
        assert AWKWARD in host.reads(path)
        assert "<b>&x" not in host.get(path).text


def test_a_stranger_learns_nothing_until_joining_and_then_only_that_table(host, stranger):
    secret = host.play("Zelda 50 Quentin 1", name="Hidden")
    shared = host.play("Zelda 3 Bo 60", name="Hidden")
    own = stranger.play("Ann 70 Bo 2", name="Hidden")
    pages = ("/?", "/tables?", "/tables?q=hidden&", "/record?", "/record/results.csv?")
    pages += ("/record/person?name=Bo&", "/record/games/score_pad?name=Hidden&")
    pages = [*pages, *(f"{each}group=0" for each in pages), f"/t/{own}/recap"]

    def seen(browser):
        return "".join(browser.get(path).text for path in (*pages, browser.lobby()))

    assert not re.search(f"Zelda|Quentin|{secret}|{shared}|A new", seen(stranger))
    for path in ("/record/person?name={}", "/tables?q={}"):
        known, unknown = (stranger.get(path.format(name)).text for name in ("Zelda", "Xenia"))
        assert known.replace("Zelda", "Xenia") == unknown
    assert stranger.post("/record/merge", data={"name": "Zelda", "into": "Ann"}).status_code == 404
    stranger.get(f"/t/{shared}")
    assert {*re.findall(f"Zelda|Quentin|{secret}|{shared}", seen(stranger))} == {"Zelda", shared}
    assert "Zelda" not in stranger.reads("/record"), "it counts in no group of the stranger's"
    new = host.post(f"/t/{shared}/code").location[3:]
    assert {*re.findall(f"Zelda|Quentin|{shared}|{new}", seen(stranger))} == {"Zelda"}


def test_a_merge_is_one_groups_own_and_can_be_taken_back(host, stranger, owner):
    for scores in ("Sam 5 Bo 1", "Samuel 5 Bo 1", "Sammy 1 Bo 5"):
        stranger.get(f"/t/{host.play(scores)}")
    host.post("/record/merge", data={"name": "sammy", "into": "Sam"})
    host.post("/record/merge", data={"name": "Sam", "into": "Samuel"})
    assert wins_in(host.reads("/record", "Who wins most")) == "Samuel 2 wins in 3 Bo 1 win in 3"
    assert {*host.regulars()} == {"Samuel", "Bo"}
    assert "4 people" in stranger.reads("/record")
    assert "2 people" in owner.reads(f"/record?group={host.group[3:]}")
    refused = host.post("/record/merge", data={"name": "Bo", "into": "Sam"})
    assert "Bo and Samuel have sat at the same table" in refused.text

    host.play("Samuel 1 Sam 5")
    assert host.rows("player")[-2:] == [("Samuel",), ("Sam",)]
    host.post("/record/separate", data={"name": "Sam", "from": "Samuel"})
    assert host.reads("/record", "Who wins most") == (
        "Sam 2 wins in 2 100%, where chance gives 50% Bo 1 win in 3 33%, where chance gives 50% "
        "Samuel 1 win in 3 33%, where chance gives 50%"
    )


def test_each_regular_has_a_colour_of_their_own_and_gets_it_in_the_lobby(app, host, stranger):
    host.play("Ann 1 Bo 2")
    host.play("Cy 1 Bo 2")
    assert host.regulars() == {"Ann": 0, "Bo": 1, "Cy": 2}
    lobby = host.lobby()
    stranger.post(f"{lobby}/seats", data={"name": "New", "mine": "yes"})
    for name in ("Other", "cy", ["Cy", "Ann"]):
        host.post(f"{lobby}/seats", data={"name": name})
    seats = app.extensions["companion"].tables.get(lobby[3:]).seats
    assert {each.name: each.look for each in seats} == {"New": 3, "Other": 4, "cy": 2, "Ann": 0}
    refused = host.post(f"{lobby}/seats", data={"name": "ann", "mine": "yes"})
    assert "Ann is already at this table. Tap “That’s me”" in refused.json["error"]["message"]
    host.post(f"{lobby}/sit", data={"seat": 4})
    host.post(f"{lobby}/start")
    assert host.seat_at(host.lobby()) == "Ann"


def codes_on(browser, path):
    return re.findall(r'class="tile" href="/t/(\w+)"', browser.get(path).text)


def test_home_has_the_few_in_progress_and_the_rest_have_a_page_with_search(host, monkeypatch):
    playing = [host.table("hearts", f"Zoë{n} Bo Cy") for n in range(5)]
    finished = [host.play("Ann 1") for _ in range(20)]
    lobby = host.lobby()[3:]
    assert codes_on(host, "/") == [lobby, *playing[::-1]]
    assert codes_on(host, "/tables") + codes_on(host, "/tables?page=9") == [
        lobby,
        *reversed(playing + finished),
    ]
    assert codes_on(host, "/tables?q=HEARTS+zoe3") == [playing[3]]
    assert codes_on(host, f"/tables?q={lobby[:4].lower()}-{lobby[4:]}") == [lobby]
    assert "No table here has those words" in host.reads("/tables?q=%25")
    host.do(finished[0], "undo")
    assert codes_on(host, "/")[0] == finished[0]

    now = time.time()
    monkeypatch.setattr(listing.time, "time", lambda: now + 2 * listing.DAY)
    assert codes_on(host, "/") == [finished[0], *playing[:1:-1]]
    monkeypatch.setattr(listing.time, "time", lambda: now + 46 * listing.DAY)
    assert codes_on(host, "/") == []
    assert host.reads("/tables?q=hearts").count("Left unfinished") == 5
