"""The corrections that reach a sheet's rarer states."""

from companion.web.pages.recap import placings

HEALTH = "[counters.health]\nstart = 3\n"


def test_the_map_has_floors_and_is_corrected(play):
    game = play(f"map = true\nitems = true\n{HEALTH}")
    game.do("p1", "reveal", name="Cellar", next_to="Entrance", floor="Basement")
    game.do(None, "reveal", name="Hall", next_to="Entrance")
    game.do(None, "attach_room", at="Cellar", next_to="Hall")
    cellar = game.board["locations"]["Cellar"]
    assert (cellar["floor"], cellar["next_to"]) == ("Basement", ["Hall"])
    game.do(None, "remove_room", at="Cellar", to="Hall")
    assert (game["p1"]["at"], [*game.board["locations"]]) == ("Hall", ["Entrance", "Hall"])


def test_an_undo_says_which_items_change_hands(play):
    game = play(f"items = true\n{HEALTH}")
    game.do("p1", "gain", name="Rope")
    game.do("p1", "give", name="Rope", to="p2")
    game.do(None, "undo")
    assert game.latest.hands == ["Take Rope from Bo", "Give Rope to Ann"]


def test_a_game_that_was_ended_by_hand_is_reopened(play):
    game = play(HEALTH)
    game.do(None, "finish", winners=["p2"])
    game.do(None, "reopen")
    assert game.winners is None


def test_a_tick_that_ended_the_game_is_taken_off(play):
    lists = '[checklists.cures]\nentries = ["Red"]\n'
    game = play(f'{HEALTH}{lists}[[endings]]\nwhen = "cures >= 1"\nwinner = "everyone"')
    game.do(None, "tick", checklist="cures", name="Red")
    game.do(None, "set_entry", checklist="cures", name="Red", done=False)
    assert (game.winners, game.board["ticked"]) == (None, {"cures": []})


def test_a_status_is_put_on_with_less_of_it_left(play):
    game = play(f"turns = true\n{HEALTH}[statuses.slow]\nlasts = 3")
    game.do("p2", "mark", status="slow", left=1)
    for player in ("p1", "p2"):
        game.do(player, "end_turn")
    assert game["p2"]["statuses"] == []


def test_who_has_had_this_rounds_turn_is_corrected(play):
    game = play(f'turn_order = "most health"\n{HEALTH}')
    game.do(None, "begin_round")
    game.do("p2", "set_had")
    game.do("p1", "end_turn")
    assert game.turn == "p3"
    game.do("p1", "set_had", had=False)
    game.do("p3", "end_turn")
    assert game.turn == "p1"


def test_where_all_win_together_the_fallen_are_not_ranked_last(play):
    down = '[statuses.down]\nwhen = "health <= 0"\nblocks = true\n'
    game = play(f'{HEALTH}{down}[[endings]]\nwinner = "everyone"')
    game.set("p1", health=0)
    assert [each.place for each in placings(game.table)] == [1, 1, 1]
