"""How many figures and rounds a table holds, and how much work a sheet may ask for."""

import pytest

from companion.engine import Refusal
from companion.engine.soundness import check_state
from companion.engine.steps import begin
from companion.registry import load
from companion.sheets.format import reading
from tests.support.sheets import fault
from tests.support.sitting import action, performed


def test_a_table_has_40_figures_at_most(play):
    game = play("counters.a = {}\nfigures.imp = {}")
    game.refused(None, "add_figure", kind="imp", count=41)
    game.do(None, "add_figure", kind="imp", count=40)
    assert (
        "40 figures at most" in game.refused(None, "add_figure", kind="imp", override=True).message
    )
    game.do(None, "remove_figure", figure="f1")
    game.do(None, "add_figure", kind="imp")
    assert [each["id"] for each in game.view["figures"]] == [f"f{n}" for n in range(2, 42)]


def test_the_pad_has_500_rounds_and_a_full_one_is_still_corrected():
    game = load("score_pad", {})
    state, _ = begin(game, 1)
    for _ in range(500):
        performed(game, state, action("p1", "write", value=1))
    with pytest.raises(Refusal, match="The pad is full, at 500 rounds"):
        performed(game, state, action("p1", "write", value=1))
    performed(game, state, action(None, "next_round"))
    performed(game, state, action("p1", "write", value=3, round=500))
    assert (state.round, len(state.rows), state.players[0].counters) == (502, 500, {"points": 502})
    check_state(game, state)


def nested(group, depth):
    return f"sum({group}, " * depth + "a" + ")" * depth


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('counters.b.formula = "{}"', "counters.b.formula"),
        ('counters.b.start = "{}"', "counters.b.start"),
        ('statuses.s.when = "{}"', "statuses.s.when"),
        ('buttons.b = {{ spend = "a", when = "{}" }}', "buttons.b.when"),
        ('buttons.b.then.set.a = "{}"', "buttons.b.then[1].set.a"),
        ('turns = true\nat.turn_start.set.a = "{}"', "at.turn_start[1].set.a"),
        ('rounds = true\nat.round_end = {{ only = "{}", set.a = 1 }}', "at.round_end[1].only"),
        ('pad = {{ each_round = "a", check = "{}" }}', "pad.check"),
        ('figures.imp.start.a = "{}"', "figures.imp.start.a"),
        ('endings.when = "{}"', "endings[1].when"),
        ('end.when = "{}"', "end.when"),
    ],
)
def test_groups_within_groups_multiply_wherever_they_stand(text, key):
    text = "counters.a = {{}}\n" + text
    assert reading.read('title = "Fits"\n' + text.format(nested("players", 2))).file.title == "Fits"
    said = fault(text.format(nested("players", 6)))
    assert said.startswith(f"{key}: The sheet’s formulas could take more than 1,000,000 steps")


def test_the_work_is_judged_at_the_fullest_table():
    text = 'counters.a = {{}}\ncounters.b.formula = "{}"\n'
    few = "max_players = 4\n" + text.format(nested("players", 5))
    assert reading.read(f'title = "Fits"\n{few}').file.title == "Fits"
    assert "lower max_players" in fault(few.replace("= 4", "= 12"))
    assert "1,000,000 steps" in fault(text.format(nested("figures", 3)) + "figures.imp = {}")


def test_figures_that_start_by_each_other_count_once_for_each():
    text = (
        'counters = { a = {}, b.formula = "sum(figures, sum(players, a))" }\nfigures.imp.start.a = '
    )
    assert reading.read(f'title = "Fits"\n{text}"count(players)"').file.title == "Fits"
    assert "1,000,000 steps" in fault(f'{text}"count(figures)"')


def test_formulas_that_each_fit_are_refused_when_together_they_do_not():
    lines = [f'counters.c{n}.formula = "{nested("players", 4)}"' for n in range(20)]
    assert reading.read(f'title = "Fits"\ncounters.a = {{}}\n{lines[0]}').file.title == "Fits"
    assert "1,000,000 steps" in fault("\n".join(["counters.a = {}", *lines]))
