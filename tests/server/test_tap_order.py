"""A tap that waited asks about the order only where the order matters."""

import pytest

from tests.support.sitting import Sitting, action


@pytest.fixture
def start(app):
    tables = app.extensions["companion"].tables
    return lambda game, players="Ann Bo Cy": Sitting.start(tables, game, players, {})


@pytest.fixture
def arrive(client):
    def post(game, *waiting, seen=1):
        taps = [{**each, "seen": seen} for each in waiting]
        return client.post(f"/t/{game.code}/act?waited", json=taps)

    return post


def health(by):
    return action("p1", "adjust", counter="health", by=by)


def test_taps_whose_order_changes_nothing_are_simply_recorded(start, arrive):
    game = start("cave_race")
    game.do("p2", "flip", card="gold6")
    assert arrive(game, action("p1", "flip", card="gold3")).status_code == 200
    assert game["p1"]["gold"] == 3


def test_a_later_tap_of_those_waiting_is_asked_about_before_the_first_is_recorded(start, arrive):
    game = start("cave_race")
    left = game.do("p2", "exit")
    answer = arrive(game, action("p1", "flip", card="gold3"), action("p1", "exit"))
    assert (answer.status_code, answer.json["error"]["before"], game.table.seq) == (409, left, left)
    assert "Ann: gold 3 to 13" in answer.json["error"]["message"]


def test_a_hit_and_a_heal_at_the_cap_cross(start, arrive):
    game = start("dungeon")
    game.send(health(3))
    assert "Ann: health 7 to 10" in arrive(game, health(-3)).json["error"]["message"]


def test_two_numbers_for_one_cell_cross(start, arrive):
    game = start("score_pad")
    game.do("p1", "write", value=7)
    assert arrive(game, action("p1", "write", value=5, round=1)).json["error"]["before"] == 2


def test_a_second_answer_to_one_question_is_stale_and_not_asked_about(start, arrive):
    game = start("terraforming_mars")
    game.do(None, "next_round")
    error = arrive(game, action(None, "next_round")).json["error"]
    assert (error["rule"], "before" in error) == ("stale", False)


def test_a_tap_whose_answer_was_lost_is_not_asked_about(start, arrive):
    game, hit = start("dungeon"), {**health(-3), "id": "once"}
    arrive(game, hit)
    game.send(health(9))
    assert (arrive(game, hit).status_code, game.table.seq) == (200, 3)


@pytest.mark.parametrize("body", [[], {}, [7]])
def test_a_body_that_lists_no_action_is_refused(start, client, body):
    assert client.post(f"/t/{start('fade').code}/act?waited", json=body).status_code == 400


def test_a_third_phone_is_asked_about_each_move_that_it_crosses_and_no_other(start, client):
    game = start("cave_race", "Ann Bo Cy Di")
    game.do("p4", "flip", card="gold3")
    cy = game.do("p3", "exit")
    insert = {"type": "insert", "before": cy, "with": [action("p2", "exit")], "insist": True}
    client.application.test_client().post(f"/t/{game.code}/act", json=insert)
    taps = [{**action("p1", "exit"), "seen": 1}]
    asked = client.post(f"/t/{game.code}/act?waited=0", json=taps).json["error"]
    assert (asked["theirs"], asked["before"], asked["after"]) == ("Bo gets out", 2, 4)
    assert client.post(f"/t/{game.code}/act?waited=4", json=taps).status_code == 200
