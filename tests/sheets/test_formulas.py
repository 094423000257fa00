"""What a formula comes to."""

import pytest

from companion.engine.limits import NUMBER
from companion.engine.steps import begin
from companion.registry import load
from tests.support.sheets import column, end_turns, fault, press, put


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + a * b", 15),
        ("(1 + a) * b", 16),
        ("a - b - 1", 4),
        ("a-b", 5),
        ("a -1", 6),
        ("a / b * b", 6),
        ("a / b", 3),
        ("-a / b", -4),
        ("a / -b", -4),
        ("a / (b - 2)", 0),
        ("a - -b", 9),
        ("a × b − a ÷ b", 11),
        ("a + 1 > b * 3", 1),
        ("(a > b) + (a >= 7) + (b <= 2) + (b < a) + (a == 7) + (a != b)", 6),
        ("(b > b) + (b >= a) + (a <= b) + (a < a) + (a == b) + (a != a)", 0),
        ("not a == 1", 1),
        ("not 0 and 0", 0),
        ("not not -a", 1),
        ("a and b", 1),
        ("0 or a", 1),
        ("a = 7 or a = 2 and b = 9", 1),
        ("(a = 7 or a = 2) and b = 9", 0),
        ("B<A AND -1<a", 1),
        ("a or 0 if 0 else 5", 5),
        ("a + 1 if -1 else b + 1", 8),
        ("1 if 0 else 2 if 0 else 3", 3),
        ("1 if a else 2 if 0 else 3", 1),
        ("min(a, b, 4)", 2),
        ("max(b, a, 4)", 7),
        ("abs(b - a)", 5),
        ("nth(-3, 10, 20, 30)", 10),
        ("nth(0, 10, 20, 30)", 10),
        ("nth(1, 10, 20, 30)", 20),
        ("nth(a, 10, 20, 30)", 30),
        ("1000000000 * a", NUMBER),
        ("-1000000000 - a", -NUMBER),
        ("1000000000 * a / b", NUMBER // 2),
        ("sum(players, 1000000000)", NUMBER),
        ("sum(figures, 1) + most(figures, 1) + least(figures, 1) + count(figures)", 0),
    ],
)
def test_with_a_at_7_and_b_at_2(formula, value):
    text = f'title = "x"\n[counters]\na.start = 7\nb.start = 2\nc.formula = "{formula}"'
    state, _ = begin(load("x", {}, text), 2)
    assert state.players[0].counters["c"] == value


GROUPS = """
teams = ["Red", "Blue"]
counters.gold.min = "none"
counters.it.formula = "{}"
statuses.out = {{ blocks = true }}
figures.imp.start.gold = 100
figures.ogre.start.gold = 1000
"""


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("sum(players, gold)", [15, 15, 15, 15]),
        ("count(players)", [4, 4, 4, 4]),
        ("count(players, gold > 1)", [3, 3, 3, 3]),
        ("count(players, out)", [1, 1, 1, 1]),
        ("most(others, gold)", [8, 8, 8, 4]),
        ("least(others, gold)", [2, 1, 1, 1]),
        ("sum(team, gold)", [5, 10, 5, 10]),
        ("sum(next, gold)", [4, 4, 8, 1]),
        ("sum(figures, gold)", [1200] * 4),
        ("sum(imp, gold)", [200] * 4),
        ("count(players, gold > me.gold)", [3, 2, 1, 0]),
        ("sum(next, sum(next, gold - me.gold))", [7, 6, -3, -4]),
    ],
)
def test_a_group_has_those_who_are_out_and_never_the_retired(play, formula, values):
    game = play(GROUPS.format(formula), "Ann Bo Cy Di Ed")
    for seat in range(5):
        put(game, f"p{seat + 1}", gold=2**seat)
    game.do("p2", "mark", status="out")
    game.do("p5", "retire")
    game.do(None, "add_figure", kind="imp", count=2)
    game.do(None, "add_figure", kind="ogre")
    assert column(game, "it")[:4] == values


def test_with_no_teams_a_team_is_one_player(play):
    game = play('[counters]\ngold.start = 3\nours.formula = "sum(team, gold)"')
    put(game, "p2", gold=5)
    assert column(game, "ours") == [3, 5, 3]


def test_next_passes_over_the_out_but_not_those_who_only_miss_a_turn(play):
    game = play("""rounds = true
        counters.gold = {}
        statuses.stunned = { blocks = true, lasts = 1 }
        buttons.pay = { on = "next", change.gold = 1 }""")
    game.do("p2", "mark", status="stunned")
    press(game, "p1", "pay")
    assert column(game, "gold") == [0, 1, 0]


def test_round_and_turn_follow_the_game(play):
    game = play('turns = true\nrounds = true\ncounters.it.formula = "10 * round + turn"')
    assert column(game, "it") == [11, 10, 10]
    end_turns(game, 4)
    assert column(game, "it") == [20, 21, 20]


def test_a_name_is_the_subjects_their_teams_or_the_tables(play):
    game = play("""teams = ["Red", "Blue"]
        [counters]
        own = {}
        ours.for = "team"
        all.for = "table"
        it.formula = "own + ours + all"
    """)
    put(game, "p1", own=1, ours=10, all=100)
    assert column(game, "it") == [111, 100, 110]


def test_a_counter_comes_before_round_and_a_checklist_before_both_round_and_a_status(play):
    parts = {
        "counters": "counters.round.start = 7",
        "checklists": "checklists.round.entries = 3",
        "statuses": 'statuses.round.when = "1"',
    }

    def value(*kinds):
        text = "\n".join(['rounds = true\ncounters.it.formula = "round"', *map(parts.get, kinds)])
        game = play(text)
        game.do(None, "set_round", value=4)
        return game["p1"]["it"]

    assert [value("counters", "statuses"), value("checklists", "statuses")] == [7, 0]
    assert value("statuses") == 4


def test_the_longest_name_comes_first_and_bare_digits_are_a_number(play):
    game = play("""[counters]
        a.start = 9
        b.start = 2
        "a-b".start = 100
        "a and b".start = 50
        "+1".start = 77
        one.formula = "a-b + a - b"
        two.formula = "a and b"
        three.formula = "+1"
    """)
    assert [game["p1"][name] for name in ("one", "two", "three")] == [107, 50, 1]


def test_a_function_or_a_group_is_still_that_where_only_one_can_stand(play):
    game = play("""[counters]
        min.start = 4
        players.start = 10
        it.formula = "min(min, 9) + sum(players, players)"
    """)
    assert game["p1"]["it"] == 34


@pytest.mark.parametrize(
    ("text", "circle"),
    [
        ('counters.a.formula = "a + 1"', "a → a"),
        ('counters.a.formula = "b"\ncounters.b.formula = "sum(others, a)"', "a → b → a"),
        ('counters.a.formula = "rich"\nstatuses.rich.when = "a > 3"', "a → rich → a"),
        ('counters.a.max = "b"\ncounters.b.formula = "a + 1"', "a → b → a"),
        ('counters.a.start = "b"\ncounters.b.start = "a"', "a → b → a"),
        ('counters.a = {}\nstatuses.out = { when = "sum(next, a)", blocks = true }', "out → out"),
    ],
)
def test_a_circle_is_refused_by_name(text, circle):
    assert f"depend on each other: {circle}." in fault(text)
