"""Mends that the later entries are in the way of."""

import pytest

from companion.engine import Malformed
from companion.history import reading as history
from companion.web.pages.api import history_entry
from tests.support.sitting import action


@pytest.fixture
def game(sit):
    return sit("dungeon", "Ann Bo Cy")


def health(player, by):
    return action(player, "adjust", counter="health", by=by)


def amend(game, entry, *instead, **more):
    return game.do(None, "amend", entry=entry, **{"with": list(instead)}, **more)


def insert(game, before, *added, **more):
    return game.do(None, "insert", before=before, **{"with": list(added)}, **more)


def told(game):
    entries = (history_entry(game.table, row) for row in history.rows(game.table.log))
    return {each["seq"]: each for each in entries}


def room(game, name, beside="Entrance"):
    return game.do(None, "reveal", name=name, next_to=beside, override=True)


def test_an_insertion_counts_where_it_happened_and_is_amended_by_its_own_number(game):
    heal = game.send(health("p1", 2)).seq
    added = insert(game, heal, health("p1", -3))
    assert game["p1"]["health"] == 9
    assert told(game)[added]["text"].startswith("Added: Ann: health −3, before “Ann: health +2”")
    assert told(game)[heal]["text"] == "Ann: health +2. Ann: health 7 to 9"
    amend(game, added, health("p1", -6))
    insert(game, heal, health("p1", -1))
    assert game["p1"]["health"] == 5


def test_nothing_goes_before_the_start_and_an_insertion_is_never_empty(game):
    entry = game.send(health("p1", -1)).seq
    game.refused(None, "insert", before=1, **{"with": [health("p1", -1)]})
    with pytest.raises(Malformed, match="with"):
        insert(game, entry)


def test_insisting_keeps_the_turns_that_skipped_someone_and_the_history_says_so(game):
    slip = game.send(health("p2", -10)).seq
    game.do("p1", "end_turn")
    skipped = game.do("p3", "end_turn")
    refusal = game.refused(None, "amend", entry=slip, **{"with": [health("p2", -1)]})
    assert refusal.conflict == skipped
    mend = amend(game, slip, health("p2", -1), insist=True)
    assert (game["p2"]["health"], game.turn, told(game)[skipped]["waived"]) == (9, "p1", ["turn"])
    assert "Kept as played, against a rule: 1 later entry" in told(game)[mend]["text"]


def test_the_end_turn_of_a_turn_that_is_over_is_left_out_and_comes_back_with_a_revert(game):
    room(game, "Hall")
    slip = game.do("p1", "gain", name="Charm", kind="card")
    game.do("p1", "move", to="Hall")
    ended = game.do("p1", "end_turn")
    mend = amend(game, slip, insist=True)
    assert (game.turn, told(game)[ended]["fate"]) == ("p2", "struck_out")
    assert "Left out: Ann ends the turn" in told(game)[mend]["text"]
    game.do("p2", "move", to="Hall")
    back = game.do(None, "revert", entry=mend)
    fates = [told(game)[each]["fate"] for each in (slip, ended, mend, back)]
    assert fates == ["stands", "stands", "taken_back", "mend"]
    assert (game["p1"]["holds"], game["p2"]["at"], game.turn) == (["Charm"], "Hall", "p3")


def test_a_second_turn_that_was_really_played_keeps_its_effects(sit):
    game = sit("king_of_tokyo", "Ann Bo Cy")
    game.do("p1", "press", button="enter")
    slip = game.do("p2", "set", counter="health", value=0)
    for player in ("p1", "p3", "p1", "p3"):
        game.do(player, "end_turn")
    amend(game, slip, insist=True)
    assert (game["p1"]["points"], game.turn) == (5, "p1")


def test_the_end_turn_of_someone_who_has_now_fallen_is_left_out(game):
    first = game.do("p1", "end_turn")
    game.do("p2", "end_turn")
    insert(game, first, health("p2", -10), insist=True)
    assert (game["p2"]["status"], game.turn) == ("incapacitated", "p3")


def test_a_passage_that_is_there_already_is_left_out_even_among_other_effects(game):
    room(game, "Hall"), room(game, "Crypt")
    passage = action(None, "connect", a="Hall", b="Crypt")
    event = game.do(None, "event", then=[passage, health("p1", -2)])
    assert game.refused(None, "insert", before=event, **{"with": [passage]}).conflict == event
    insert(game, event, passage, insist=True)
    assert told(game)[event]["action"]["then"] == [passage, health("p1", -2)], "as it was stored"
    assert game.board["locations"]["Hall"]["next_to"] == ["Entrance", "Crypt"]
    assert game["p1"]["health"] == 8


def test_a_cell_that_is_struck_out_costs_no_later_round(sit):
    game = sit("score_pad")
    cells = [game.do(f"p{n % 2 + 1}", "write", value=n + 1) for n in range(6)]
    assert game.refused(None, "amend", entry=cells[1], **{"with": []}).conflict == cells[2]
    amend(game, cells[1], insist=True)
    assert (game["p1"]["points"], game["p2"]["points"], game.board["round"]) == (9, 10, 4)


def test_a_forgotten_cell_closes_its_round_once(sit):
    game = sit("score_pad")
    game.do("p1", "write", value=1)
    closed = game.do(None, "next_round")
    game.do("p1", "write", value=2)
    insert(game, closed, action("p2", "write", value=5), insist=True)
    assert game.board["pad"] == {
        "1": {"p1": {"points": 1}, "p2": {"points": 5}},
        "2": {"p1": {"points": 2}},
    }
    assert game.board["round"] == 2


def test_what_cannot_stand_is_named_until_it_is_dropped(game):
    slip = game.do("p1", "gain", name="Rope")
    gifts = [game.do(a, "give", name="Rope", to=b) for a, b in (("p1", "p2"), ("p2", "p3"))]
    for count, gift in enumerate(gifts):
        wanted = {"entry": slip, "with": [], "insist": True, "drop": gifts[:count]}
        assert game.refused(None, "amend", **wanted).conflict == gift
    assert game.refused(None, "amend", entry=slip, drop=[99], **{"with": []}).rule == "history"
    mend = amend(game, slip, drop=gifts)
    assert game["p3"]["holds"] == []
    game.do(None, "revert", entry=mend)
    assert game["p3"]["holds"] == ["Rope"]


def test_a_revert_takes_back_one_mend_and_leaves_the_others(game):
    hit, other = (game.send(health(player, -3)).seq for player in ("p1", "p2"))
    first = amend(game, hit, health("p1", -5))
    second = amend(game, first, health("p1", -7))
    amend(game, other, health("p2", -1))
    for entry in (first, other, hit):
        assert game.refused(None, "revert", entry=entry).rule == "history"
    healths = []
    for entry in (second, first):
        game.do(None, "revert", entry=entry)
        healths.append([game[each]["health"] for each in ("p1", "p2")])
    assert healths == [[5, 9], [7, 9]]
    assert "Strike it out instead" in game.refused(None, "revert", entry=hit).message


def test_a_revert_is_refused_by_what_has_since_been_built_on_the_mend(game):
    mend = insert(game, game.send(health("p1", -1)).seq, action("p1", "gain", name="Rope"))
    gift = game.do("p1", "give", name="Rope", to="p2")
    assert game.refused(None, "revert", entry=mend, insist=True).conflict == gift
    game.do(None, "revert", entry=mend, drop=[gift])
    assert game["p2"]["holds"] == []


def test_a_forgotten_room_takes_no_name_that_a_later_one_has(game):
    game.do("p1", "explore")
    later = game.do(None, "reveal", next_to="Entrance")
    game.do("p2", "move", to="Room 2")
    insert(game, later, action(None, "reveal", next_to="Entrance"))
    assert (list(game.board["locations"]), game["p2"]["at"]) == (
        ["Entrance", "Room 3", "Room 2"],
        "Room 2",
    )


def test_later_moves_follow_a_room_that_a_mend_calls_otherwise(game):
    slip = room(game, "Hall")
    game.do("p1", "move", to="Hall")
    crypt = action(None, "reveal", name="Crypt", next_to="Entrance", override=True)
    amend(game, slip, crypt, insist=True)
    assert game["p1"]["at"] == "Crypt"


def test_a_figure_that_comes_back_takes_no_hit_from_one_that_came_since(sit):
    game = sit("dungeon_crawler")
    mend = amend(game, game.do(None, "add_figure", kind="goblin"))
    game.do(None, "add_figure", kind="ogre")
    game.send(health("f1", -3))
    game.do(None, "revert", entry=mend)
    found = [(each["name"], each["counters"]["health"]) for each in game.view["figures"]]
    assert found == [("Goblin 1", 4), ("Ogre 1", 7)]


def test_with_the_rules_changed_insisting_goes_on_under_todays(game, monkeypatch):
    slip = game.send(health("p1", -1)).seq
    hit = game.do(None, "adjust_all", by=-2)
    rules, kind = game.table.game.unasked, game.table.game.actions["adjust_all"]
    monkeypatch.setitem(
        rules, kind, lambda play, _: play.change(play.state.players[1], "health", -4)
    )
    assert "rules have changed" in game.refused(None, "amend", entry=slip, **{"with": []}).message
    mend = amend(game, slip, insist=True)
    assert [each["counters"]["health"] for each in game.view["players"]] == [10, 6, 10]
    assert "Cy: health 8 to 10" in told(game)[mend]["text"]
    assert told(game)[hit]["text"].endswith("Bo: health 10 to 6")
    game.do(None, "revert", entry=mend)
    assert game["p1"]["health"] == 9


def test_a_figure_that_an_undo_brings_back_has_lost_nothing(game):
    game.do(None, "add_figure", name="Bat", health=2)
    game.do(None, "remove_figure", figure="f1")
    game.do(None, "undo")
    assert game.latest.lines == ["Bat comes into play"]
