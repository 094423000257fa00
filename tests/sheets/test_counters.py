"""Counters that are worked out, shared, kept for an opponent or shown as labels."""

import pytest

from companion.engine import Malformed
from companion.engine.limits import NUMBER
from tests.support.sheets import column, fault, press, put

TOTAL = """[counters]
gold.start = 2
debt = {}
worth.formula = "gold - debt"
"""


def test_a_formula_is_worked_out_after_every_change_with_no_floor(play):
    game = play(TOTAL)
    assert game["p1"]["counters"] == {"gold": 2, "debt": 0, "worth": 2}
    put(game, "p1", debt=5)
    assert column(game, "worth") == [-3, 2, 2]


def test_a_counter_with_a_formula_cannot_be_changed(play):
    game = play(TOTAL)
    assert not game.refused("p1", "adjust", counter="worth", by=1, override=True).overridable
    assert not game.refused("p1", "set", counter="worth", value=1).overridable


def test_a_formula_may_name_one_that_comes_later(play):
    game = play('[counters]\nc.formula = "b * 2"\nb.formula = "a + 1"\na = {}')
    put(game, "p1", a=4)
    assert game["p1"]["c"] == 10


def test_a_formula_may_be_a_cap(play):
    game = play("""[counters]
        hand = { start = 9, max = "limit" }
        limit.formula = "2 * level"
        level.start = 3""")
    assert game["p1"]["hand"] == 6
    put(game, "p1", level=1)
    put(game, "p2", level=4, hand=20)
    assert column(game, "hand") == [2, 8, 6]


def test_a_tables_formula_goes_by_groups(play):
    game = play(
        '[counters]\ngold.start = 2\nbank = { for = "table", formula = "sum(players, gold)" }'
    )
    game.do("p3", "retire")
    assert game.view["counters"] == {"bank": 4}


STARTS = """[counters]
life = { start = "most", max = "most" }
most.start = "30 / count(players)"
deck = { for = "table", start = "52 - 5 * count(players)" }
"""


def test_a_start_goes_by_the_count_of_players_and_by_other_starts(play):
    game = play(STARTS)
    assert (column(game, "life"), game.view["counters"]) == ([10, 10, 10], {"deck": 37})


def test_a_latecomer_starts_by_the_new_count_and_nobody_else_starts_again(play):
    game = play(STARTS, "Ann Bo")
    game.do(None, "join", name="Cy")
    assert (column(game, "life"), game.view["counters"]) == ([15, 15, 10], {"deck": 42})


def test_a_start_that_is_worked_out_keeps_to_its_floor_and_cap(play):
    game = play(
        '[counters]\na = { start = "count(players)", max = 2 }\nb.start = "1 - count(players)"'
    )
    assert game["p1"]["counters"] == {"a": 2, "b": 0}


def test_for_the_table_reads_as_shared(play):
    game = play('[counters]\na = { for = "table", start = 1 }\nb.shared = true\nc.for = "player"')
    assert (game.view["counters"], game["p1"]["counters"]) == ({"a": 1, "b": 0}, {"c": 0})


def test_a_teams_counter_is_in_each_members(play):
    game = play('teams = ["Red", "Blue"]\ncounters.score.for = "team"')
    game.do("p3", "adjust", counter="score", by=4)
    assert (column(game, "score"), game.view["counters"]) == ([4, 0, 4], {})


def test_a_teams_formula_uses_its_first_member(play):
    game = play("""teams = ["Red", "Blue"]
        counters.gold = {}
        counters.ours = { for = "team", formula = "gold" }""")
    put(game, "p1", gold=1)
    put(game, "p3", gold=5)
    assert column(game, "ours") == [1, 0, 1]


OPPONENTS = '[counters]\nhits = { for = "opponent", max = 9 }\nworst.formula = "hits"'


def test_an_opponent_counter_is_one_for_each_other_player_and_reads_as_the_greatest(play):
    game = play(OPPONENTS)
    put(game, "p1", **{"hits:p2": 4, "hits:p3": 20})
    assert game["p1"]["counters"] == {"hits:p2": 4, "hits:p3": 9, "worst": 9}
    game.refused("p1", "set", counter="hits:p1", value=1)
    with pytest.raises(Malformed, match="whom it is kept for"):
        put(game, "p1", hits=1)


def test_a_latecomer_is_everyones_opponent(play):
    game = play(OPPONENTS, "Ann")
    game.do(None, "join", name="Bo")
    assert column(game, "counters") == [{"hits:p2": 0, "worst": 0}, {"hits:p1": 0, "worst": 0}]


def test_labels_run_from_0_to_the_last_and_formulas_use_the_position(play):
    game = play(
        '[counters]\nmight = { start = 1, labels = ["dead", 2, 3, 3, 8] }\nit.formula = "might"'
    )
    put(game, "p2", might=-4)
    put(game, "p3", might=4)
    assert "8" in game.latest.headline
    game.do("p3", "adjust", counter="might", by=1)
    assert column(game, "might") == column(game, "it") == [1, 0, 4]


def test_a_size_is_only_for_the_screens(play):
    game = play('[counters]\na.size = "hidden"\nb.size = "small"\nc.size = "big"')
    put(game, "p1", a=1)
    assert game["p1"]["counters"] == {"a": 1, "b": 0, "c": 0}
    assert game.table.game.main == "c"


def test_two_phones_that_set_one_number_agree(play):
    game = play("counters.life = { start = 5, max = 8 }")
    for _ in range(2):
        game.do("p1", "set", counter="life", value=3, seen=1)
    put(game, "p2", life=99)
    assert column(game, "life") == [3, 8, 5]


def test_a_counter_is_set_from_one_limit_to_the_other(play):
    game = play('counters.a.min = "none"\nbuttons.flip.set.a = "-a"')
    put(game, "p1", a=NUMBER)
    press(game, "p1", "flip")
    assert game["p1"]["a"] == -NUMBER


def test_the_round_is_corrected_without_its_effects(play):
    game = play("rounds = true\ncounters.a = {}\nat.round_end.change.a = 1")
    game.do(None, "set_round", value=7)
    assert (game.board["round"], game["p1"]["a"]) == (7, 0)
    assert play("counters.a = {}").refused(None, "set_round", value=2).rule == "corrections"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('counters.b = { formula = "a", max = 3 }', "counters.b.max: It cannot go with a formula"),
        ('counters.b.formula = "a"\nbuttons.x.set.b = 1', "buttons.x.set: “b” has a formula"),
        ('counters.b.formula = "a"\nbuttons.x.spend = "b"', "buttons.x.spend: “b” has a formula"),
        ('counters.b.for = "team"', "counters.b.for: It needs teams"),
        ('counters.b.for = "tabel"', "Did you mean “table”?"),
        ('counters.b.size = "smal"', "Did you mean “small”?"),
        ('counters.b = { labels = ["x", "y"], start = 2 }', "2 is above its cap of 1"),
        ('counters.b = { labels = ["x", "y"], min = -1 }', "labels runs from 0"),
    ],
)
def test_a_counter_that_makes_no_sense_is_refused(text, said):
    assert said in fault(f"counters.a = {{}}\n{text}")
