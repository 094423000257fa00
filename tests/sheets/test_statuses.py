"""Statuses that are put on by hand, and how they run out."""

import pytest

from tests.support.sheets import column, end_turns, fault, press, put

STATUSES = """
counters.life.start = 3
[statuses]
hurt.when = "life < 3"
cursed = {}
king.only_one = true
out.blocks = true
"""
LASTING = """
counters.life.start = 3
figures.imp.start.life = 1
[statuses]
shield.lasts = 2
stunned = { lasts = 1, blocks = true }
out.blocks = true
"""
IN_TURNS = f"turns = true\nrounds = true\n{LASTING}"


def test_a_status_is_put_on_and_taken_off_by_hand_and_the_view_has_all_that_hold(play):
    game = play(STATUSES)
    put(game, "p1", life=2)
    game.do("p1", "mark", status="Cursed")
    game.do("p1", "mark", status="out")
    assert (game["p1"]["status"], game["p1"]["statuses"]) == ("out", ["out", "hurt", "cursed"])
    game.do("p1", "mark", status="out", on=False)
    assert column(game, "statuses") == [["hurt", "cursed"], [], []]


def test_two_phones_may_both_mark_or_unmark(play):
    game = play(STATUSES)
    for on in (True, True, False, False):
        game.do("p1", "mark", status="cursed", on=on)
        assert game["p1"]["statuses"] == ["cursed"] * on


def test_a_status_with_a_when_is_not_marked(play):
    assert play(STATUSES).refused("p1", "mark", status="hurt").rule == "corrections"


def test_only_one_takes_it_off_everyone_else_and_undo_gives_it_back(play):
    game = play(STATUSES)
    game.do("p1", "mark", status="king")
    game.do("p2", "mark", status="king")
    assert column(game, "statuses") == [[], ["king"], []]
    game.do(None, "undo")
    assert game.latest.hands == ["Give King to Ann", "Take King from Bo"]


def test_a_status_lasts_for_its_holders_own_turns(play):
    game = play(IN_TURNS)
    game.do("p2", "mark", status="shield")
    end_turns(game, 4)
    assert (game.turn, game["p2"]["statuses"]) == ("p2", ["shield"])
    end_turns(game)
    assert game["p2"]["statuses"] == []


def test_the_turn_in_which_it_was_put_on_does_not_count(play):
    game = play(IN_TURNS, "Ann")
    game.do("p1", "mark", status="shield")
    end_turns(game, 2)
    assert game["p1"]["statuses"] == ["shield"]
    end_turns(game)
    assert game["p1"]["statuses"] == []


def test_putting_it_on_again_starts_the_count_again(play):
    game = play(IN_TURNS, "Ann Bo")
    game.do("p2", "mark", status="shield")
    end_turns(game, 2)
    game.do("p2", "mark", status="shield")
    end_turns(game, 2)
    assert game["p2"]["statuses"] == ["shield"]
    end_turns(game, 2)
    assert game["p2"]["statuses"] == []


def test_a_missed_turn_counts(play):
    game = play(IN_TURNS)
    game.do("p2", "mark", status="stunned")
    assert end_turns(game, 3) == ["p3", "p1", "p2"]


def test_blocked_in_their_own_turn_they_lose_the_rest_of_it_and_the_next(play):
    game = play(IN_TURNS, "Ann Bo")
    game.do("p1", "mark", status="stunned")
    assert [game.turn, *end_turns(game, 2)] == ["p2", "p2", "p1"]


def test_a_turn_cut_short_counts_and_has_no_turn_end(play):
    game = play(f"{IN_TURNS}\n[[at.turn_end]]\nchange.life = 1")
    game.do("p2", "mark", status="shield")
    end_turns(game, 4)
    game.do("p2", "mark", status="out")
    assert (game.turn, game["p2"]["statuses"], game["p2"]["life"]) == ("p3", ["out"], 4)


def test_with_no_turns_it_lasts_for_rounds(play):
    game = play(f"rounds = true\n{LASTING}")
    game.do("p1", "mark", status="shield")
    game.do(None, "next_round")
    assert game["p1"]["statuses"] == ["shield"]
    game.do(None, "next_round")
    assert game["p1"]["statuses"] == []


def test_a_holder_who_takes_no_turns_counts_rounds(play):
    game = play(IN_TURNS, "Ann Bo")
    game.do(None, "add_figure", kind="imp")
    game.do("f1", "mark", status="shield")
    end_turns(game, 3)
    assert game["f1"]["statuses"] == ["shield"]
    end_turns(game)
    assert game["f1"]["statuses"] == []


def test_a_rounds_effects_still_see_what_runs_out_with_it(play):
    game = play("""rounds = true
        counters.life.start = 3
        statuses.burning.lasts = 1
        at.round_end = { only = "burning", change.life = -1 }""")
    game.do("p1", "mark", status="burning")
    for _ in range(2):
        game.do(None, "next_round")
    assert column(game, "life") == [2, 3, 3]


def test_an_effect_marks_and_unmarks_a_list(play):
    game = play(f"""{STATUSES}
        [buttons]
        crown.mark = ["king", "cursed"]
        cleanse = {{ on = "players", unmark = ["king", "cursed"] }}""")
    press(game, "p1", "crown")
    press(game, "p2", "crown")
    assert column(game, "statuses") == [["cursed"], ["cursed", "king"], []]
    press(game, "p3", "cleanse")
    assert column(game, "statuses") == [[], [], []]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('turns = true\nstatuses.s = { when = "a", lasts = 1 }', "statuses.s.lasts: It cannot go"),
        ('statuses.s = { when = "a", only_one = true }', "statuses.s.only_one: It cannot go"),
        ("statuses.s.lasts = 1", "statuses.s.lasts: It needs turns"),
        ('statuses.s.when = "a"\nbuttons.b.mark = "s"', "buttons.b.mark: “s” follows its own when"),
    ],
)
def test_a_status_that_makes_no_sense_is_refused(text, said):
    assert fault(f"counters.a = {{}}\n{text}").startswith(said)


SWITCHES = """
    counters.heat = {}
    statuses.hot = { on_when = "heat >= 3", off_when = "heat == 0" }
"""


def test_a_switch_goes_on_and_off_by_itself_and_is_the_tables_in_between(play):
    game = play(SWITCHES)
    for heat, statuses in ((2, []), (3, ["hot"]), (1, ["hot"]), (0, [])):
        put(game, "p1", heat=heat)
        assert game["p1"]["statuses"] == statuses
    put(game, "p1", heat=3)
    assert "Counters decide" in game.refused("p1", "mark", status="hot", on=False).message
    put(game, "p1", heat=1)
    game.do("p1", "mark", status="hot", on=False)
    assert game["p1"]["statuses"] == []


def test_a_switch_that_is_marked_against_its_off_when_stays_until_that_comes_true_again(play):
    game = play(SWITCHES)
    game.do("p1", "mark", status="hot")
    for heat, statuses in ((1, ["hot"]), (0, [])):
        put(game, "p1", heat=heat)
        assert game["p1"]["statuses"] == statuses
