"""What a button's effects do, to whom, and in what order."""

import pytest

from companion.engine import Malformed
from tests.support.sheets import amend, column, fault, press, put

BASE = """
teams = ["Red", "Blue"]
figures.imp.start = { life = 5 }
figures.ogre.start = { life = 5 }
[statuses]
shield = {}
[counters]
life = { start = 5, max = "vigour" }
vigour.start = 8
gold = {}
pot.for = "table"
ours.for = "team"
hits.for = "opponent"
[buttons.go]
"""


@pytest.fixture
def button(play):
    return lambda text: play(BASE + text)


@pytest.mark.parametrize(
    ("on", "hit"),
    [
        ("me", ["p3"]),
        ("players", ["p1", "p2", "p3"]),
        ("others", ["p1", "p2"]),
        ("team", ["p1", "p3"]),
        ("next", ["p1"]),
        ("figures", ["f1", "f2"]),
        ("ogre", ["f2"]),
    ],
)
def test_an_effect_is_on_a_group_as_seen_from_the_presser(button, on, hit):
    game = button(f'on = "{on}"\nchange.life = -1')
    for kind in ("imp", "ogre"):
        game.do(None, "add_figure", kind=kind)
    press(game, "p3", "go")
    assert [each for each in ("p1", "p2", "p3", "f1", "f2") if game[each]["life"] == 4] == hit


def test_any_player_or_figure_may_be_chosen_for_an_amount(button):
    game = button('on = "chosen"\namount = true\nchange.life = "-amount"')
    game.do(None, "add_figure", kind="imp")
    for target, amount in (("p1", 1), ("p2", 9), ("p3", 0), ("f1", 2)):
        press(game, "p1", "go", target=target, amount=amount)
    assert (column(game, "life"), game["f1"]["life"]) == ([4, 0, 5], 3)
    assert game.latest.headline == "Ann: GO 2, on Imp 1"


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"target": "p2"}, "“amount” is missing"),
        ({"amount": 1}, "“target” is missing"),
        ({"target": "p2", "amount": -1}, "“amount” must"),
        ({"target": "f9", "amount": 1}, "f9"),
    ],
)
def test_a_button_needs_what_it_asks_for(button, fields, named):
    game = button('on = "chosen"\namount = true\nchange.life = "-amount"')
    with pytest.raises(Malformed, match=named):
        press(game, "p1", "go", **fields)


def test_a_button_that_asks_is_offered_with_an_example_amount_and_its_targets(button):
    game = button('on = "chosen"\namount = true\nonly = "not shield"\nchange.life = "-amount"')
    game.do("p1", "mark", status="shield")
    assert game.offers["press"] == {"button": ["go"], "amount": [1], "target": ["p2", "p3"]}


def test_a_buttons_condition_may_go_by_the_amount(button):
    game = button('amount = true\nwhen = "amount <= life"\nchange.life = "-amount"')
    assert game.refused("p1", "press", button="go", amount=6).overridable
    press(game, "p1", "go", amount=5)
    assert game["p1"]["life"] == 0


def test_only_is_asked_of_each_and_me_is_the_presser(button):
    game = button('on = "others"\nonly = "gold < me.gold"\nchange.gold = "me.gold - gold"')
    put(game, "p1", gold=4)
    put(game, "p3", gold=6)
    press(game, "p1", "go")
    assert column(game, "gold") == [4, 4, 6]


def test_a_target_that_fails_only_is_skipped_and_the_rest_goes_on(button):
    game = button('on = "chosen"\nonly = "not shield"\nchange.life = -1\nthen.change.gold = 1')
    game.do("p2", "mark", status="shield")
    press(game, "p1", "go", target="p2")
    assert (column(game, "life"), column(game, "gold")) == ([5, 5, 5], [1, 0, 0])


def test_all_formulas_are_worked_out_before_any_is_applied(button):
    game = button('on = "players"\nset = { gold = "sum(next, life)", life = "gold" }')
    put(game, "p2", life=2, gold=7)
    press(game, "p1", "go")
    assert (column(game, "gold"), column(game, "life")) == ([2, 5, 5], [0, 7, 0])


def test_later_effects_see_what_earlier_ones_did_and_each_has_its_own_on(button):
    game = button("""on = "others"
        change.gold = 2
        then = [{ change.gold = "sum(others, gold)" }, { on = "next", set.life = "me.gold" }]""")
    press(game, "p1", "go")
    assert (column(game, "gold"), column(game, "life")) == ([4, 2, 2], [5, 4, 5])


def test_later_effects_see_formulas_and_statuses_afresh(play):
    game = play("""[counters]
        a = {}
        b = {}
        twice.formula = "2 * a"
        [statuses]
        rich.when = "twice > 5"
        [buttons.go]
        change.a = 3
        then = { only = "rich", change.b = "twice" }""")
    press(game, "p1", "go")
    assert game["p1"]["b"] == 6


def test_spend_comes_first_and_is_the_pressers(button):
    game = button('spend = "life"\non = "others"\nset.gold = "me.life"')
    press(game, "p1", "go")
    assert (column(game, "life"), column(game, "gold")) == ([4, 5, 5], [0, 4, 4])


def test_set_comes_before_change_and_unmark_before_mark(button):
    game = button('change.gold = 1\nset.gold = 5\nmark = "shield"\nunmark = "shield"')
    for _ in range(2):
        press(game, "p1", "go")
        assert (game["p1"]["gold"], game["p1"]["statuses"]) == (6, ["shield"])


@pytest.mark.parametrize(
    ("effect", "life"),
    [
        ("set = { life = 12, vigour = 11 }", 11),
        ("set.life = 12\nchange.vigour = 2", 10),
        ("change = { life = -1, vigour = -5 }", 2),
    ],
)
def test_a_cap_moves_before_what_it_caps(button, effect, life):
    game = button(effect)
    press(game, "p1", "go")
    assert game["p1"]["life"] == life


def test_a_cap_with_a_formula_moves_first_too(play):
    game = play("""buttons.grow.change = { life = 10, level = 1 }
        [counters]
        life = { start = 5, max = "most" }
        most.formula = "5 * level"
        level.start = 1""")
    press(game, "p1", "grow")
    assert game["p1"]["life"] == 10


def test_a_tables_counter_changes_once_and_a_teams_once_as_for_the_first_subject(button):
    game = button('on = "players"\nchange = { pot = "gold", ours = "gold" }')
    for seat in (1, 2, 3):
        put(game, f"p{seat}", gold=seat * 10)
    press(game, "p3", "go")
    assert (game.view["counters"], column(game, "ours")) == ({"pot": 10}, [10, 20, 10])


def test_an_opponent_counter_is_the_one_kept_for_the_presser(button):
    game = button('on = "players"\nchange.hits = 3')
    press(game, "p2", "go")
    hits = [{k: v for k, v in each.items() if ":" in k and v} for each in column(game, "counters")]
    assert hits == [{"hits:p2": 3}, {}, {"hits:p2": 3}]


def test_an_opponent_counter_is_not_kept_for_a_figure_or_by_one(button):
    game = button('on = "chosen"\nchange = { hits = 3, life = -1 }')
    game.do(None, "add_figure", kind="imp")
    press(game, "f1", "go", target="p1")
    press(game, "p1", "go", target="f1")
    assert game["f1"]["counters"] == {"life": 4}
    assert [game["p1"][each] for each in ("life", "hits:p2", "hits:p3")] == [4, 0, 0]


def test_amending_an_earlier_entry_works_later_effects_out_again(button):
    game = button('on = "others"\nchange.life = "-me.gold"')
    entry = game.do("p1", "set", counter="gold", value=1)
    press(game, "p1", "go")
    amend(game, entry, {"type": "set", "player": "p1", "counter": "gold", "value": 3})
    assert column(game, "life") == [5, 2, 2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('on = "other"\nset.gold = 1', "buttons.go.on: There is no target “other”. Did you mean"),
        ('then = { on = "others" }', "buttons.go.then[1]: It does nothing"),
        ('mark = "sheild"', "buttons.go.mark: There is no status “sheild”. Did you mean"),
        ("set.gold = 1\n[at.turn_end]\nset.gold = 1", "at.turn_end: It needs turns = true."),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(text, said):
    assert fault(BASE + text).startswith(said)
