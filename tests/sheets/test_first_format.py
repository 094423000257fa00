"""A sheet from before formulas means what it did, however odd its names."""

import pytest

from companion.engine.steps import begin
from companion.registry import load
from tests.support.sheets import column, end_turns, press, put
from tests.support.sitting import action, performed

ODD = [
    *("max-health", "max health", "a+b", "a-b", "a - b", "a*b", "a/b", "a×b", "a÷b", "a⁻", "a,b"),
    *("amount", "round", "turn", "rooms", "open_points", "min", "max", "sum", "count", "nth"),
    *("players", "others", "team", "next", "figures", "not", "not a", "if", "else", "a if b"),
    *("me", "me.a", "a.b", "a:p2", "2nd", "1.5", "1-2", "-x", "x-", "+", "-", "hp%", "❤️", "生命"),
]


@pytest.mark.parametrize("name", ODD)
def test_a_counter_with_an_odd_name_is_that_counter(name):
    game = load(
        "odd",
        {},
        f"""title = "Odd"
        turns = true
        rounds = true
        counters = {{ a.start = 20, b.start = 30, "{name}".start = 6 }}
        buttons.hit.when = "{name} == 6 and +5<{name} and -1<{name}"
        buttons.hit.change = {{ "{name}" = -2 }}
        statuses.low.when = "(a < {name}) or {name} = 4"
        end = {{ when = "{name}<=4", winner = "fewest {name}" }}""",
    )
    state, _ = begin(game, 2)
    assert ([each.status for each in state.players], state.outcome) == (["active"] * 2, None)
    performed(game, state, action("p1", "press", button="hit"))
    assert [each.status for each in state.players] == ["low", "active"]
    assert state.outcome.winners == ["p1"]


@pytest.mark.parametrize("word", ["and", "or"])
def test_and_and_or_join_two_comparisons_even_if_a_name_has_them_in_it(play, word):
    game = play(f"""counters = {{ salt.start = 1, pepper = {{}}, salt_{word}_pepper = {{}} }}
        statuses.tasty.when = "1 < salt {word} pepper > 0 {word} salt_{word}_pepper > 0"
    """)
    put(game, "p1", salt=2, pepper=1, **{f"salt_{word}_pepper": 1})
    assert column(game, "status") == ["tasty", "active", "active"]


def test_a_status_named_like_a_counter_or_a_checklist_hides_neither(play):
    game = play("""counters.poison = {}
        checklists.rooms.entries = 2
        statuses.poison.when = "poison >= 2"
        statuses.rooms = { when = "rooms == 1", blocks = true }""")
    put(game, "p1", poison=2)
    assert column(game, "status") == ["poison", "active", "active"]
    game.do(None, "tick", checklist="rooms", name="1")
    assert column(game, "status") == ["rooms"] * 3


def test_by_end_whoever_is_out_may_still_have_the_most(play):
    game = play("""counters.gold = {}
        statuses.bust = { when = "gold > 21", blocks = true }
        end = { when_any = "bust", winner = "most gold" }""")
    put(game, "p2", gold=22)
    assert game.winners == ["p2"]


WAITING = """turns = true
rounds = true
counters.wait = {}
statuses.away = { when = "round <= wait", blocks = true }
"""


def test_a_player_whom_the_new_round_frees_plays_in_it(play):
    game = play(WAITING, "Ann Bo")
    put(game, "p1", wait=1)
    assert [game.turn, *end_turns(game)] == ["p2", "p1"]


def test_a_sheet_in_which_everyone_is_blocked_does_not_stick(play):
    game = play(WAITING, "Ann Bo")
    for player in ("p2", "p1"):
        put(game, player, wait=1)
    assert (game.turn, [*game.offers]) == (None, ["next_round", "finish"])
    game.do(None, "next_round")
    assert (game.turn, game.board["round"]) == ("p1", 2)


def test_a_chain_of_caps_moves_from_the_top(play):
    game = play("""counters = { a.max = "b", b.max = "c", c = {} }
        buttons.grow.change = { a = 2, b = 2, c = 2 }""")
    press(game, "p1", "grow")
    assert game["p1"]["counters"] == {"a": 2, "b": 2, "c": 2}


def test_a_latecomer_starts_within_the_tables_cap(play):
    game = play(
        'counters = { pool = { shared = true, start = 4 }, mana = { start = 4, max = "pool" } }'
    )
    put(game, None, pool=1)
    game.do(None, "join", name="Di")
    assert game["p4"]["mana"] == 1
