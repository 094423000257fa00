"""Characters, teams and figures."""

import pytest

from companion.engine import Malformed
from tests.support.sheets import amend, column, press, put

CHARACTERS = """
[counters]
life = { start = 5, max = "vigour" }
vigour.start = 5
might = { start = 1, labels = [0, 1, 2] }
gold = {}
[characters]
giant = { start = { life = 9, vigour = 9, might = 4 }, labels.might = [0, 2, 4, 6, 8] }
thief.start.gold = 3
"""
TEAMS = """
teams = ["Red", "Blue", "Gold"]
counters.score = { for = "team", start = 1 }
"""
FIGURES = """
[counters]
life = { start = 5, max = "vigour" }
vigour.start = 5
gold.start = 2
doom = { for = "table", start = 1 }
[statuses]
down = { when = "life == 0 and doom", blocks = true }
poor.when = "gold == 0 or life == 0"
[figures]
goblin.start.life = 7
boss.start = { life = "vigour + 1", vigour = "4 * count(players) + doom" }
[buttons]
hit = { on = "chosen", change = { life = -1, gold = 1 } }
loot.change.gold = "10 + sum(figures, gold)"
"""


def test_picking_a_character_sets_its_counters_and_no_others(play):
    game = play(CHARACTERS)
    put(game, "p1", gold=7)
    game.do("p1", "pick", character="Giant")
    assert game["p1"]["counters"] == {"life": 9, "vigour": 9, "might": 4, "gold": 7}
    assert column(game, "character") == ["giant", None, None]


def test_a_characters_track_is_its_own(play):
    game = play(CHARACTERS)
    game.do("p1", "pick", character="giant")
    put(game, "p2", might=3)
    put(game, "p1", might=3)
    assert column(game, "might") == [3, 2, 1]
    assert game.latest.headline.endswith("6")


def test_picking_a_second_character_resets_the_first_ones_counters(play):
    game = play(CHARACTERS)
    for character in ("giant", "thief"):
        game.do("p1", "pick", character=character)
    assert game["p1"]["counters"] == {"life": 5, "vigour": 5, "might": 1, "gold": 3}
    with pytest.raises(Malformed, match="Did you mean “thief”"):
        game.do("p1", "pick", character="theif")


def test_seats_are_dealt_out_in_turn_and_a_latecomer_joins_the_next_team_as_it_stands(play):
    game = play(TEAMS, "Ann Bo Cy Di")
    put(game, "p2", score=6)
    game.do(None, "join", name="Ed")
    assert column(game, "team") == ["Red", "Blue", "Gold", "Red", "Blue"]
    assert column(game, "score") == [1, 6, 1, 1, 6]


def test_whoever_changes_teams_takes_the_new_teams_counters_and_an_empty_team_keeps_its_own(play):
    game = play(TEAMS, "Ann Bo")
    put(game, "p1", score=4)
    put(game, "p2", score=6)
    seen = []
    for team in ("blue", "Gold", "Red"):
        game.do("p1", "set_team", team=team)
        seen.append((game["p1"]["team"], column(game, "score")))
    assert seen == [("Blue", [6, 6]), ("Gold", [1, 6]), ("Red", [4, 6])]


def test_a_cap_that_sank_while_a_team_was_empty_holds_for_its_next_member(play):
    game = play(
        """teams = ["Red", "Blue"]
        counters.cap = { for = "table", start = 9 }
        counters.score = { for = "team", start = 8, max = "cap" }""",
        "Ann Bo",
    )
    game.do("p1", "set_team", team="Blue")
    put(game, None, cap=3)
    game.do(None, "join", name="Cy")
    assert column(game, "score") == [3, 3, 3]


def test_a_new_teams_counter_is_not_capped_by_the_old_teams_formula(play):
    game = play(
        """teams = ["Red", "Blue"]
        counters.level = { for = "team", start = 5 }
        counters.cap = { for = "team", formula = "2 * level" }
        counters.score = { for = "team", start = 8, max = "cap" }""",
        "Ann",
    )
    put(game, "p1", level=1)
    game.do("p1", "set_team", team="Blue")
    assert game["p1"]["counters"] == {"level": 5, "cap": 10, "score": 8}


def test_figures_are_numbered_named_and_listed_in_the_shape_of_players(play):
    game = play(FIGURES)
    game.do(None, "add_figure", kind="goblin", count=2)
    game.do(None, "add_figure", kind="Boss", name="Grim")
    figures = game.view["figures"]
    assert [(each["id"], each["name"]) for each in figures] == [
        ("f1", "Goblin 1"),
        ("f2", "Goblin 2"),
        ("f3", "Grim"),
    ]
    assert figures[0].keys() >= game.view["players"][0].keys()


def test_a_figure_starts_by_its_formulas_within_its_own_caps(play):
    game = play(FIGURES)
    game.do(None, "add_figure", kind="boss")
    assert game["f1"]["counters"] == {"life": 13, "vigour": 13}


def test_figures_that_come_together_start_as_if_they_came_one_by_one(play):
    game = play("""counters = { life = {}, twice.formula = "2 * life" }
        figures.imp.start = { life = "1 + sum(figures, twice)", twice = 0 }""")
    game.do(None, "add_figure", kind="imp", count=2)
    assert [each["counters"] for each in game.view["figures"]] == [
        {"life": 1, "twice": 2},
        {"life": 3, "twice": 6},
    ]


def test_a_counter_that_a_figure_lacks_reads_as_0_is_not_changed_and_caps_nothing(play):
    game = play(FIGURES)
    game.do(None, "add_figure", kind="goblin")
    game.do("f1", "adjust", counter="life", by=20)
    press(game, "p1", "hit", target="f1")
    press(game, "p1", "loot")
    assert (game["f1"]["counters"], game["p1"]["gold"]) == ({"life": 26}, 12)
    game.refused("f1", "adjust", counter="gold", by=1)


def test_a_status_applies_to_a_figure_that_has_every_players_counter_in_it(play):
    game = play(FIGURES)
    game.do(None, "add_figure", kind="goblin")
    for piece in ("p1", "f1"):
        put(game, piece, life=0)
    assert (game["p1"]["statuses"], game["f1"]["statuses"]) == (["down", "poor"], ["down"])


def test_a_removed_figures_id_is_not_given_out_again(play):
    game = play(FIGURES)
    game.do(None, "add_figure", kind="goblin")
    game.do(None, "remove_figure", figure="f1")
    game.do(None, "add_figure", kind="goblin")
    assert [each["id"] for each in game.view["figures"]] == ["f2"]
    with pytest.raises(Malformed, match="f1"):
        press(game, "p1", "hit", target="f1")
    with pytest.raises(Malformed, match="must be a figure"):
        game.do(None, "remove_figure", figure="p1")


def test_striking_out_a_figure_leaves_later_hits_with_the_one_that_took_them(play):
    game = play(FIGURES)
    first, _ = (game.do(None, "add_figure", kind="goblin") for _ in range(2))
    press(game, "p1", "hit", target="f2")
    amend(game, first)
    assert [(f["id"], f["name"], f["counters"]) for f in game.view["figures"]] == [
        ("f2", "Goblin 2", {"life": 6})
    ]


def test_an_amended_figure_keeps_its_number_and_so_renames_no_other(play):
    game = play(FIGURES)
    first, second = (game.do(None, "add_figure", kind="goblin") for _ in range(2))
    amend(game, first)
    game.do(None, "add_figure", kind="goblin")
    amend(game, second, {"type": "add_figure", "kind": "goblin"})
    assert [(f["id"], f["name"]) for f in game.view["figures"]] == [
        ("f2", "Goblin 2"),
        ("f3", "Goblin 1"),
    ]


def test_a_figure_that_was_hit_is_not_struck_out_but_may_become_another_kind(play):
    game = play(FIGURES)
    first, _ = (game.do(None, "add_figure", kind="goblin") for _ in range(2))
    hit = press(game, "p1", "hit", target="f1")
    assert game.refused(None, "amend", entry=first, **{"with": []}).conflict == hit
    amend(game, first, {"type": "add_figure", "kind": "boss"})
    assert (game["f1"]["name"], game["f1"]["life"], game["f2"]["life"]) == ("Boss 1", 12, 7)


@pytest.mark.parametrize(
    "end",
    [
        '[end]\nwinner = "last standing"',
        '[end]\nwhen_any = "down"\nwinner = "most life"',
        '[[endings]]\nwhen = "count(players, not down) == 1"\nwinner = "most life"',
    ],
)
def test_a_figure_never_ends_a_game_holds_it_up_or_wins(play, end):
    game = play(FIGURES + end, "Ann Bo")
    game.do(None, "add_figure", kind="goblin", count=2)
    put(game, "f1", life=0)
    assert game.winners is None
    game.refused(None, "finish", winners=["f2"])
    put(game, "p1", life=0)
    assert game.winners == ["p2"]
