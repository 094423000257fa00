"""Corrections, and the fields that any action may carry."""

import pytest

from companion.engine import Malformed


@pytest.fixture
def game(sit):
    """Ann has stepped to A2, and is asked for its card."""
    game = sit("fade", "Ann Bo Cy")
    for player in ("p1", "p2", "p3"):
        game.do(player, "start", at="A1")
    game.do("p1", "flip", card="gold1")
    game.do("p1", "move", to="A2")
    return game


def test_a_floor_swallows_the_rest_and_says_so(game):
    game.do("p2", "adjust", counter="gold", by=-4)
    assert game.latest.lines == ["Bo: gold 1 to 0 (3 past the minimum)"]


def test_a_question_survives_adjust_even_to_nothing(game):
    game.set("p1", fuel=0, sanity=0)
    assert (game["p1"]["status"], list(game.offers)) == ("active", ["flip"])


def test_a_question_survives_corrections_to_other_players(game):
    game.do("p2", "place", at="C3")
    game.do("p3", "retire")
    assert (game.turn, list(game.offers)) == ("p1", ["flip"])


@pytest.mark.parametrize(
    ("kind", "fields", "turn"),
    [
        ("set_turn", {}, "p1"),
        ("place", {"at": "C3"}, "p1"),
        ("set_status", {"status": "escaped"}, "p2"),
        ("retire", {}, "p2"),
    ],
)
def test_other_corrections_to_the_player_asked_cancel_the_question(game, kind, fields, turn):
    game.do("p1", kind, **fields)
    assert (game.turn, list(game.offers), game["p1"]["fuel"]) == (turn, ["move"], 4)


def test_while_setting_out_place_is_start_and_set_turn_sets_first(sit):
    game = sit("fade")
    game.do("p2", "set_turn")
    game.do("p1", "place", at="A1")
    assert game.turn is None
    game.do("p2", "place", at="B1")
    assert (game.turn, list(game.offers)) == ("p2", ["flip"])


def test_a_retired_player_cannot_win_and_one_who_got_out_cannot_retire(game):
    game.set("p1", gold=50)
    game.do("p1", "retire")
    game.do("p2", "set_status", status="escaped")
    game.refused("p2", "retire")
    game.do("p3", "retire")
    assert game.winners == ["p2"]


def test_reviving_reopens_the_game_and_gives_the_turn_to_the_revived(game):
    for player in ("p3", "p2", "p1"):
        game.do(player, "retire")
    game.do("p3", "set_status", status="active")
    assert (game.winners, game.turn) == (None, "p3")
    game.do("p2", "set_status", status="active")
    assert game.turn == "p3"


def test_a_status_that_counters_decide_cannot_be_set(game):
    assert "Counters decide" in game.refused("p2", "set_status", status="mad").message
    game.set("p2", fuel=0, sanity=0)
    assert "Counters decide" in game.refused("p2", "set_status", status="active").message


def test_a_game_that_takes_no_latecomers_says_so(game):
    assert game.refused(None, "join", name="Di").rule == "players"


@pytest.mark.parametrize(
    ("action", "named"),
    [
        ({}, "“type” is missing"),
        ({"type": "dance"}, "dance"),
        ({"type": "flip", "player": "p1"}, "“card” is missing"),
        ({"type": "flip", "player": "p1", "card": "joker"}, "“card” must be one of"),
        ({"type": "flip", "player": "p9", "card": "exit"}, "“player” must be one of"),
        ({"type": "flip", "player": "p1", "card": "exit", "colour": 1}, "“colour”"),
        ({"type": "adjust", "player": "p1", "counter": "luck", "by": 1}, "“counter”"),
        ({"type": "adjust", "player": "p1", "counter": "gold", "by": True}, "“by”"),
        ({"type": "adjust", "player": "p1", "counter": "gold", "by": 10**9 + 1}, "“by”"),
        ({"type": "adjust", "counter": "gold", "by": 1}, "“player” is missing"),
        ({"type": "undo", "id": "x" * 65}, "“id”"),
        ({"type": "undo", "override": "yes"}, "“override”"),
        ({"type": "amend", "entry": 2}, "“with” is missing"),
        ({"type": "amend", "entry": 2, "with": [{"type": "undo"}]}, "“with” takes moves"),
    ],
)
def test_a_malformed_action_names_the_field(game, action, named):
    with pytest.raises(Malformed, match=named):
        game.send(action)


def test_an_id_counts_once_even_after_an_undo(game):
    entry = game.do("p1", "flip", card="gold3", id="a")
    assert game.do("p1", "flip", card="gold3", id="a") == entry
    game.do(None, "undo")
    assert game.do("p1", "flip", card="gold3", id="a") == entry + 1
    assert game["p1"]["gold"] == 1
    assert "another action" in game.refused("p1", "flip", card="gold2", id="a").message


def test_refusals_and_previews_use_up_no_id_and_store_nothing(game):
    seq = game.table.seq
    game.refused("p1", "stay", id="a")
    preview = game.send(
        {"type": "flip", "player": "p1", "card": "gold3", "id": "a", "preview": True}
    )
    assert (preview.state.player("p1").counters["gold"], game.table.seq) == (4, seq)
    assert game.do("p1", "flip", card="gold2", id="a") == seq + 1


def test_an_answer_to_a_closed_question_is_stale_even_if_the_same_is_asked_again(game):
    seen = game.table.seq
    game.do("p1", "flip", card="trip", seen=seen)
    game.do("p1", "move", to="A3")
    assert game.refused("p1", "flip", card="trip", seen=seen, override=True).rule == "stale"


def test_nothing_else_is_refused_because_someone_acted_first(game):
    seen = game.table.seq
    game.do("p2", "adjust", counter="gold", by=1, seen=1)
    game.do("p1", "flip", card="gold3", seen=seen)
    game.do("p3", "place", at="B2", seen=1)
    assert (game["p1"]["gold"], game["p2"]["gold"], game["p3"]["at"]) == (4, 2, "B2")


@pytest.mark.parametrize(
    "action",
    [{"type": "redo"}, {"type": "rewind", "entry": 6}, {"type": "amend", "entry": 6, "with": []}],
)
def test_mends_are_stale_once_anything_has_been_recorded(game, action):
    game.do("p2", "adjust", counter="gold", by=1)
    seen = game.do("p2", "adjust", counter="gold", by=1)
    now = game.do(None, "undo")
    fields = {key: value for key, value in action.items() if key != "type"}
    assert game.refused(None, action["type"], **fields, seen=seen).rule == "stale"
    assert game.do(None, action["type"], **fields, seen=now) == now + 1


@pytest.mark.parametrize(
    ("game_id", "options", "ready", "first_move"),
    [
        ("fade", {}, {"at": "A1"}, {"type": "flip", "card": "hole"}),
        ("gold_rush", {"map": "../.G"}, {"at": "A0"}, {"type": "roll", "die": 4}),
        ("cave_race", {}, None, {"type": "flip", "card": "gold3"}),
        ("cave_race", {"tracking": "board"}, None, {"type": "roll", "die": 1}),
    ],
)
def test_anyone_left_out_may_join_until_the_first_move(sit, game_id, options, ready, first_move):
    def set_out(table, *players):
        for player in players if ready else ():
            table.do(player, "start", **ready)
        if "begin" in table.offers:
            table.do(None, "begin")

    late, punctual = sit(game_id, "Ann Bo Cy", **options), sit(game_id, "Ann Bo Cy Di", **options)
    set_out(late, "p1", "p2", "p3")
    late.do(None, "join", name="Di")
    set_out(late, "p4")
    set_out(punctual, "p1", "p2", "p3", "p4")
    assert late.table.state == punctual.table.state
    late.send({**first_move, "player": "p1"})
    assert "after the first move" in late.refused(None, "join", name="Eve").message


def test_one_more_than_a_game_is_made_for_joins_only_if_the_table_insists(sit):
    race = sit("cave_race", "Ann Bo Cy Di")
    assert race.refused(None, "join", name="Eve").overridable
    race.do(None, "join", name="Eve", override=True)
    assert race["p5"]["name"] == "Eve"
