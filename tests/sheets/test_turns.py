"""What happens between turns and rounds, and turns that go by a counter."""

import pytest

from tests.support.sheets import amend, column, end_turns, press, put

# Each moment writes its digit at the end of the trail.
MOMENTS = """
turns = true
rounds = true
counters.trail.for = "table"
counters.starts = {}
counters.ends = {}
statuses.out.blocks = true
statuses.stunned = { blocks = true, lasts = 1 }
buttons.pass.ends_turn = true
at.turn_start = { set.trail = "10 * trail + 1", change.starts = 1 }
at.turn_end = { set.trail = "10 * trail + 2", change.ends = 1 }
at.round_end.set.trail = "10 * trail + 3"
"""


def trail(game):
    return game.view["counters"]["trail"]


def test_the_first_turn_has_its_start_and_a_round_ends_between_two_turns(play):
    game = play(MOMENTS, "Ann Bo", first="p2")
    assert (trail(game), column(game, "starts")) == (1, [0, 1])
    end_turns(game)
    press(game, "p1", "pass")
    assert (trail(game), game.board["round"], game.turn) == (121231, 2, "p2")


def test_they_belong_to_the_entry_that_caused_them(play):
    game = play(MOMENTS, "Ann")
    end_turns(game)
    assert (trail(game), game.view["seq"]) == (1231, 2)
    game.do(None, "undo")
    assert (trail(game), game.board["round"]) == (1, 1)


def test_a_rounds_end_is_on_the_players_before_the_round_goes_up(play):
    game = play("""turns = true
        rounds = true
        counters = { ended = {}, began = {}, shielded = {} }
        statuses.shield.lasts = 1
        at.turn_end.change.shielded = "shield"
        at.round_end.set.ended = "10 * round + shield"
        at.turn_start.set.began = "round"
    """)
    game.do("p3", "mark", status="shield")
    end_turns(game, 3)
    assert column(game, "shielded") == [0, 0, 1]
    assert (column(game, "ended"), column(game, "began")) == ([10, 10, 10], [2, 1, 1])


def test_me_is_whoever_has_the_turn(play):
    game = play("""turns = true
        counters.gold.start = 1
        at.turn_end = [{ change.gold = 1 }, { on = "others", change.gold = "me.gold" }]""")
    end_turns(game)
    assert column(game, "gold") == [2, 3, 3]


def test_a_missed_turn_has_no_effects(play):
    game = play(MOMENTS)
    game.do("p2", "mark", status="stunned")
    end_turns(game)
    assert (column(game, "starts"), column(game, "ends")) == ([1, 0, 1], [1, 0, 0])


def test_set_turn_causes_no_effects_and_may_take_the_round_back_too(play):
    game = play(MOMENTS, "Ann Bo")
    end_turns(game, 2)
    game.do("p2", "set_turn", round=1)
    assert (trail(game), game.turn, game.board["round"]) == (121231, "p2", 1)
    game.do("p1", "set_turn")
    assert (trail(game), game.turn, game.board["round"]) == (121231, "p1", 1)


def test_a_turn_begun_by_an_override_has_no_start(play):
    game = play(MOMENTS)
    game.do("p2", "end_turn", override=True)
    assert (column(game, "starts"), column(game, "ends")) == ([1, 0, 1], [0, 1, 0])


@pytest.mark.parametrize("fix", [{"type": "retire"}, {"type": "mark", "status": "out"}], ids=str)
def test_a_turn_or_round_that_passes_by_a_correction_has_its_effects(play, fix):
    game = play(MOMENTS, "Ann Bo")
    end_turns(game)
    game.send({**fix, "player": "p2"})
    assert (trail(game), game.turn, game.board["round"]) == (12131, "p1", 2)


def test_a_turns_start_may_cut_it_short(play):
    game = play("""turns = true
        counters.life.start = 2
        statuses.down = { when = "life == 0", blocks = true }
        at.turn_start.change.life = -1""")
    put(game, "p2", life=1)
    assert (end_turns(game), column(game, "life")) == (["p3"], [1, 0, 1])


def test_one_entry_closes_one_round_and_then_the_table_goes_on_by_hand(play):
    game = play(MOMENTS.replace("lasts = 1", "lasts = 3"), "Ann")
    game.do("p1", "mark", status="stunned")
    seen = [(game.board["round"], game.turn)]
    while "next_round" in game.offers:
        game.do(None, "next_round")
        seen.append((game.board["round"], game.turn))
    assert seen == [(2, None), (3, None), (4, None), (5, "p1")]
    assert trail(game) == 133331


def test_when_everyone_is_out_rounds_go_by_hand_until_someone_is_back(play):
    game = play(MOMENTS, "Ann Bo")
    game.do(None, "join", name="Cy")
    for player in ("p3", "p2", "p1"):
        game.do(player, "mark", status="out")
    assert (game.turn, game.board["round"]) == (None, 1)
    game.do(None, "next_round")
    assert (game.turn, game.board["round"], trail(game)) == (None, 2, 13)
    game.do("p2", "mark", status="out", on=False)
    assert (game.turn, game.board["round"], trail(game)) == ("p2", 2, 131)
    game.refused(None, "next_round")


def test_everyone_may_be_out_while_a_figure_with_no_turns_stands(play):
    game = play(f"{MOMENTS}\nfigures.imp = {{}}", "Ann")
    game.do(None, "add_figure", kind="imp")
    game.do("p1", "mark", status="out")
    assert (game.turn, "next_round" in game.offers) == (None, True)


ORDER = """
turn_order = "most speed"
counters.speed.start = 5
counters.starts = {}
statuses.stunned = { blocks = true, lasts = 1 }
figures.imp.start.speed = 5
figures.chest.start.starts = 0
at.turn_start.change.starts = 1
"""


def test_each_round_waits_to_be_begun_and_goes_by_the_counter(play):
    game = play(ORDER)
    put(game, "p3", speed=9)
    put(game, "p1", speed=1)
    assert (game.turn, game.board["round"], "begin_round" in game.offers) == (None, 1, True)
    game.do(None, "begin_round")
    game.refused(None, "begin_round")
    assert [game.turn, *end_turns(game, 3)] == ["p3", "p2", "p1", None]
    assert (game.board["round"], column(game, "starts")) == (2, [1, 1, 1])


def test_the_fewest_may_go_first(play):
    game = play(ORDER.replace("most", "fewest"))
    put(game, "p2", speed=1)
    game.do(None, "begin_round")
    assert [game.turn, *end_turns(game, 2)] == ["p2", "p1", "p3"]


def test_ties_go_by_seat_and_then_to_the_figures_that_have_the_counter(play):
    game = play(ORDER, "Ann Bo")
    for kind in ("imp", "chest", "imp"):
        game.do(None, "add_figure", kind=kind)
    game.do(None, "begin_round")
    assert [game.turn, *end_turns(game, 4)] == ["p1", "p2", "f1", "f3", None]


def test_a_change_in_mid_round_orders_only_those_who_have_not_had_or_missed_a_turn(play):
    game = play(ORDER, "Ann Bo Cy Di Ed")
    game.do("p2", "mark", status="stunned")
    game.do(None, "begin_round")
    assert end_turns(game) == ["p3"]
    for player in ("p1", "p2", "p5"):
        put(game, player, speed=9)
    assert end_turns(game, 3) == ["p5", "p4", None]


def test_set_turn_begins_a_waiting_round_and_whoever_it_interrupts_is_still_owed_a_turn(play):
    game = play(ORDER)
    game.do("p2", "set_turn")
    game.do("p3", "set_turn")
    assert [game.turn, *end_turns(game, 3)] == ["p3", "p1", "p2", None]


def test_removing_the_figure_whose_turn_it_is_passes_the_turn_on(play):
    game = play(ORDER, "Ann")
    game.do(None, "add_figure", kind="imp", count=2)
    game.do(None, "begin_round")
    end_turns(game)
    game.do(None, "remove_figure", figure="f1")
    assert game.turn == "f2"
    game.do(None, "remove_figure", figure="f2")
    assert (game.turn, game.board["round"]) == (None, 2)


def test_a_round_that_everyone_misses_closes_and_the_next_waits(play):
    game = play(ORDER, "Ann")
    game.do("p1", "mark", status="stunned")
    game.do(None, "begin_round")
    assert (game.turn, game.board["round"], game["p1"]["statuses"]) == (None, 2, [])


def test_an_amended_initiative_changes_who_began(play):
    game = play(ORDER)
    entry = game.do("p2", "set", counter="speed", value=9)
    game.do(None, "begin_round")
    amend(game, entry, {"type": "set", "player": "p3", "counter": "speed", "value": 9})
    assert (game.turn, column(game, "starts")) == ("p3", [0, 0, 1])
