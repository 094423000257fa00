"""Checklists with states, and the map."""

import pytest

from companion.engine import Malformed
from tests.support.sheets import amend, column, fault, put

TILES = """
[checklists]
tiles = { entries = ["Cave", "Old Gate", "Reef"], states = ["dry", "flooded", "sunk"], columns = 2 }
keys.entries = ["Iron", "Gold"]
[counters]
wet.formula = "tiles"
dry.formula = "tiles.dry"
sunk.formula = "tiles.sunk"
gate.formula = "tiles.old_gate"
key.formula = "10 * keys + keys.gold"
"""
MAP = """
map = "Hall"
turns = true
items = true
counters.life.start = 3
counters.seen = { for = "table", formula = "10 * rooms + open_points" }
statuses.down = { when = "life == 0", blocks = true }
statuses.cursed = {}
figures.ghost = {}
"""


def tick(game, name, state):
    game.do(None, "tick", checklist="tiles", name=name, state=state)


def test_the_board_lists_the_entries_that_are_past_their_first_state(play):
    game = play(TILES)
    tick(game, "cave", "Flooded")
    tick(game, "Reef", "sunk")
    assert game.board["states"] == {"tiles": {"Cave": "flooded", "Reef": "sunk"}}
    game.refused(None, "tick", checklist="tiles", name="Reef", state="sunk")
    tick(game, "Reef", "dry")
    assert game.board["states"] == {"tiles": {"Cave": "flooded"}}
    with pytest.raises(Malformed, match="Did you mean “sunk”"):
        tick(game, "Reef", "sunken")


def test_formulas_count_a_checklist_and_its_states_and_read_one_entry(play):
    game = play(TILES)
    tick(game, "Cave", "flooded")
    tick(game, "Old Gate", "sunk")
    game.do(None, "tick", checklist="keys", name="Gold")
    assert game["p1"]["counters"] == {"wet": 2, "dry": 1, "sunk": 1, "gate": 2, "key": 11}


def test_undo_says_how_to_turn_a_tile_back(play):
    game = play(TILES)
    tick(game, "Cave", "sunk")
    game.do(None, "undo")
    assert (game.board["states"], game.latest.hands) == ({"tiles": {}}, ["Make Cave dry"])


def test_a_checklist_needs_two_states_or_none():
    said = fault('counters.a = {}\nchecklists.t = { entries = 2, states = "dry" }')
    assert said.startswith("checklists.t.states: It needs two or more")


@pytest.mark.parametrize(("written", "first"), [('"Hall"', "Hall"), ("true", "Entrance")])
def test_everyone_starts_in_the_first_location(play, written, first):
    game = play(f"map = {written}\ncounters.a = {{}}", "Ann")
    game.do(None, "join", name="Bo")
    assert (column(game, "at"), [*game.board["locations"]]) == ([first, first], [first])


def test_a_sheet_with_no_map_has_nothing_to_reveal(play):
    game = play("counters.a = {}")
    game.refused(None, "reveal", next_to="Entrance")
    assert "locations" not in game.board


def test_the_map_waits_for_no_turn_and_counts_in_formulas(play):
    game = play(MAP)
    game.do(None, "reveal", name="Attic", next_to="Hall")
    game.do(None, "add_poi", name="Chest", at="Attic")
    assert game.view["counters"] == {"seen": 21}
    game.do("p2", "move", to="Attic")
    game.do("p2", "resolve", poi="Chest")
    assert (game.view["counters"], game["p2"]["at"], game.turn) == ({"seen": 20}, "Attic", "p1")


def test_a_location_is_explored_by_entering_it(play):
    game = play(MAP)
    game.do(None, "reveal", name="Attic", next_to="Hall")
    assert game.refused(None, "reveal", next_to="Attic").overridable
    game.do("p1", "move", to="Attic")
    assert game.offers["reveal"] == {"next_to": ["Hall", "Attic"]}


def test_a_move_needs_a_passage(play):
    game = play(MAP)
    game.do("p1", "reveal", name="Attic", next_to="Hall")
    game.do("p1", "reveal", name="Roof", next_to="Attic")
    assert game.refused("p2", "move", to="Roof").overridable
    game.do("p2", "move", to="Roof", override=True)
    game.do(None, "connect", a="Hall", b="Roof")
    game.do("p3", "move", to="Roof")
    assert column(game, "at") == ["Roof"] * 3


def test_a_blocked_player_may_neither_move_nor_resolve_unless_the_table_insists(play):
    game = play(MAP)
    game.do(None, "reveal", name="Attic", next_to="Hall")
    game.do(None, "add_poi", name="Chest", at="Hall")
    put(game, "p2", life=0)
    for kind, fields in (("resolve", {"poi": "Chest"}), ("move", {"to": "Attic"})):
        assert game.refused("p2", kind, **fields).overridable
        game.do("p2", kind, override=True, **fields)
    assert (game["p2"]["at"], game.view["counters"]) == ("Attic", {"seen": 20})


def test_resolving_may_list_what_came_of_it(play):
    game = play(MAP)
    game.do(None, "add_poi", name="Chest", at="Hall", needs="Key")
    assert game.refused("p1", "resolve", poi="Chest").overridable
    game.do("p1", "gain", name="Key")
    then = [
        {"type": "adjust", "player": "p1", "counter": "life", "by": -1},
        {"type": "mark", "player": "p1", "status": "cursed"},
        {"type": "reveal", "name": "Pit", "next_to": "Hall"},
        {"type": "place", "player": "p1", "at": "Pit"},
    ]
    game.do("p1", "resolve", poi="Chest", then=then)
    assert [game["p1"][each] for each in ("life", "statuses", "at")] == [2, ["cursed"], "Pit"]


def test_a_figure_comes_in_where_it_is_put_and_moves_like_a_player(play):
    game = play(MAP)
    game.do(None, "reveal", name="Attic", next_to="Hall")
    game.do(None, "add_figure", kind="ghost", at="attic")
    game.do(None, "add_figure", kind="ghost")
    assert (game["f1"]["at"], game["f2"]["at"]) == ("Attic", "Hall")
    game.do("f1", "move", to="Hall")
    assert game["f1"]["at"] == "Hall"


def test_a_location_is_renamed_and_an_earlier_move_is_still_amended(play):
    game = play(MAP)
    game.do(None, "reveal", name="Attic", next_to="Hall")
    moved = game.do("p1", "move", to="Attic")
    game.do(None, "rename", name="Attic", to="Loft")
    amend(game, moved, {"type": "move", "player": "p2", "to": "Attic"})
    assert column(game, "at") == ["Hall", "Loft", "Hall"]
