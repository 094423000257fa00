"""Undo, redo, rewind and amend, as a specification."""

import pytest

from companion.games.fade import cards
from companion.history import alternatives
from companion.history import reading as history
from companion.history.requests import Request
from companion.tables import lobby
from companion.tables.cache import Tables
from companion.web.live.view import View
from companion.web.pages import recap
from tests.support.sitting import Sitting, action, imported


@pytest.fixture
def game(sit):
    """Ann alone on B2, with 5 fuel, 5 sanity and 1 gold, at entry 3."""
    game = sit("fade", "Ann")
    game.do("p1", "start", at="B2")
    game.do("p1", "flip", card="gold1")
    return game


def gold(game, by, **more):
    return game.do("p1", "adjust", counter="gold", by=by, **more)


def amend(game, entry, *instead, **more):
    return game.do(None, "amend", entry=entry, **{"with": list(instead)}, **more)


def story(game):
    say = game.table.say
    return [(say(row.headline), row.fate) for row in history.rows(game.table.log)]


def test_undo_restores_and_never_subtracts(game):
    game.set("p1", sanity=9)
    game.do("p1", "adjust", counter="sanity", by=3)
    game.do(None, "undo")
    assert game["p1"]["sanity"] == 9


def test_undo_says_what_to_put_back(game):
    game.do("p1", "move", to="C2")
    game.do("p1", "flip", card="cave_in")
    game.do(None, "undo")
    assert game.latest.headline == "Undone: Ann flips Cave in"
    assert game.latest.hands == [
        "Put Ann on C2",
        "Turn C2 face down",
        "Clear the way between B2 and C2",
    ]


def test_two_phones_undo_one_thing_once(game):
    gold(game, 1)
    entry = gold(game, 5)
    game.do(None, "undo", entry=entry)
    game.refused(None, "undo", entry=entry)
    assert game["p1"]["gold"] == 2


def test_the_start_cannot_be_undone_rewound_or_amended(sit):
    game = sit("fade")
    game.refused(None, "undo")
    game.refused(None, "rewind", entry=1)
    game.refused(None, "amend", entry=1, **{"with": []})


def test_redo_puts_back_each_undo_in_turn_until_something_new_happens(game):
    gold(game, 10)
    gold(game, 100)
    game.do(None, "undo")
    game.do(None, "undo")
    game.do(None, "redo")
    assert game["p1"]["gold"] == 11
    gold(game, 1)
    assert game.refused(None, "redo").message == "There is nothing to redo."


def test_an_entry_outside_the_line_is_refused(game):
    gone = gold(game, 1)
    undo = game.do(None, "undo")
    for entry in (gone, undo, 99, 0):
        game.refused(None, "rewind", entry=entry)
        game.refused(None, "amend", entry=entry, **{"with": []})


def test_a_burst_shows_undoes_and_amends_as_one(game):
    first, *_ = [gold(game, 1, burst="b") for _ in range(5)]
    assert (game.latest.headline, game.latest.lines) == ("Ann: gold +5", ["Ann: gold 1 to 6"])
    game.do(None, "undo")
    assert game["p1"]["gold"] == 1
    game.do(None, "redo")
    amend(game, first + 2)
    assert game["p1"]["gold"] == 1


def test_a_burst_through_cap_and_floor_reads_as_its_taps_would(game):
    for by in (4, 4, -9, -3, 2):
        game.do("p1", "adjust", counter="sanity", by=by, burst="b")
    told = ("Ann: sanity −2", ["Ann: sanity 5 to 2 (3 lost to the cap, 2 past the minimum)"], [])
    assert game.latest == Sitting(Tables(game.tables.database), game.code).latest == told


def test_a_tap_in_or_after_a_long_burst_reads_and_tells_no_more_than_its_first(game, monkeypatch):
    gold(game, 1, burst="b")
    assert View(game.table).earlier
    monkeypatch.delattr("companion.store.log._entries")
    for _ in range(200):
        gold(game, 1, burst="b")
    [step] = game.table.log.item(game.table.seq).steps
    assert (step.action["by"], len(step.consequences.changes)) == (201, 1)
    gold(game, 5)
    assert View(game.table).earlier[0] == "Ann: gold +201"


def test_only_adjacent_entries_of_a_burst_merge(game):
    gold(game, 1, burst="b")
    gold(game, 10)
    gold(game, 1, burst="b")
    game.do(None, "undo")
    assert game["p1"]["gold"] == 12


def test_an_amendment_pays_later_steps_anew_and_the_history_and_recap_show_it(game):
    game.set("p1", fuel=1)
    game.do("p1", "move", to="B3")
    slip = game.do("p1", "flip", card="gold2")
    later = game.do("p1", "move", to="B2")
    amend(game, slip, action("p1", "flip", card="fuel2"))
    assert game["p1"]["counters"] == {"fuel": 1, "sanity": 5, "gold": 1}
    row = next(row for row in history.rows(game.table.log) if row.item.seq == later)
    assert game.table.say.changes(row.consequences.changes) == [
        "Ann: fuel 2 to 1 (−1 for the step)"
    ]
    assert [values for _, values in recap.charts(game.table)[0].rows] == [[5], [1], [0], [2], [1]]


def test_a_replacement_is_addressed_by_its_amendments_number(game):
    slip = gold(game, -5)
    gold(game, 2)
    struck = amend(game, slip)
    game.refused(None, "amend", entry=slip, **{"with": []})
    amend(game, struck, action("p1", "adjust", counter="gold", by=-9))
    assert game["p1"]["gold"] == 2


def test_the_history_keeps_what_was_taken_back_or_amended(game):
    slip = gold(game, 2)
    gold(game, 3)
    game.do(None, "undo")
    amend(game, slip)
    assert story(game)[:4] == [
        ("Struck out: Ann: gold +2", "stands"),
        ("Undone: Ann: gold +3", "mend"),
        ("Ann: gold +3", "taken_back"),
        ("Ann: gold +2", "struck_out"),
    ]
    game.do(None, "undo")
    assert ("Ann: gold +2", "stands") in story(game)


def test_a_conflict_names_the_later_entry_in_the_way(game):
    game.do("p1", "move", to="C2")
    slip = game.do("p1", "flip", card="gold1")
    later = game.do("p1", "move", to="C3")
    refusal = game.refused(
        None, "amend", entry=slip, **{"with": [action("p1", "flip", card="tunnel")]}
    )
    assert refusal.conflict == later
    assert "“Ann steps to C3”" in refusal.message
    assert "A Tunnel forbids" in refusal.message


def test_replay_waives_what_was_waived_and_no_more(game):
    game.do("p1", "move", to="C2")
    slip = game.do("p1", "flip", card="gold1")
    game.do("p1", "move", to="C3", override=True)
    game.do("p1", "flip", card="gold1")
    game.do("p1", "move", to="E5", override=True)
    amend(game, slip, action("p1", "flip", card="gold2"))
    tunnel = {"with": [action("p1", "flip", card="tunnel")]}
    assert game.refused(None, "amend", entry=game.table.seq, override=True, **tunnel).conflict


def test_a_card_goes_with_its_follow_up_answers(game):
    move = game.do("p1", "move", to="C2")
    slip = game.do("p1", "flip", card="dynamite")
    answer = game.do("p1", "block", toward="D2")
    game.do("p1", "move", to="B2")
    rules, log = game.table.game, game.table.log

    def plan(entry, instead):
        return alternatives.plan(rules, log, entry, [Request.read(rules, instead)])

    instead = action("p1", "flip", card="gold3")
    assert plan(slip, instead).through == answer
    asked = plan(slip, action("p1", "flip", card="exit"))
    assert [step.action["type"] for step in asked.answers] == ["leave", "stay"]
    assert plan(move, action("p1", "move", to="C2")).through is None
    amend(game, slip, instead, through=answer)
    assert (game.board["blocked"], game["p1"]["gold"]) == ([], 4)


def test_among_many_choices_a_slip_is_one_wrong_field(sit):
    game = sit("gold_rush")
    slip = game.do(None, "paint", at="A4", tile="oil")
    choices = alternatives.choices(game.table.game, game.table.log, slip)
    painted = [(step.action["at"], step.action["tile"]) for step in choices.alike]
    assert ({at for at, _ in painted[:7]}, {tile for _, tile in painted[7:]}) == ({"A4"}, {"oil"})
    assert len(painted) == 7 + 31


def test_striking_out_a_whole_turn_says_that_a_turn_cannot_be_skipped(sit):
    game = sit("cave_race", "Ann Bo Cy", tracking="board")
    slip = game.do("p1", "roll", die=1)
    later = game.do("p2", "roll", die=2)
    refusal = game.refused(None, "amend", entry=slip, **{"with": []})
    assert (refusal.conflict, refusal.rule) == (later, "turn")
    assert "A turn cannot just be left out" in refusal.message


def test_a_new_name_reaches_old_entries(game):
    lobby.rename_seat(game.tables, game.code, 1, "Annabel")
    assert ("Annabel flips Gold +1", "stands") in story(game)
    game.do(None, "undo")
    assert game["p1"]["name"] == "Annabel"


def test_with_the_rules_changed_an_old_table_opens_undoes_and_goes_on(game, monkeypatch):
    slip = gold(game, 1)
    game.do("p1", "move", to="C2")
    game.do("p1", "flip", card="gold3")
    before, told, exported = game.view, story(game), game.exported()
    monkeypatch.setitem(cards.CARDS, "gold3", cards.Card("Gold +3", "coins", gold=30))

    later = Sitting(Tables(game.tables.database), game.code)
    assert (later.view, story(later)) == (before, told)
    assert imported(later.tables, exported).state == later.table.state
    refusal = later.refused(None, "amend", entry=slip, **{"with": []})
    assert "rules have changed" in refusal.message
    later.do(None, "undo")
    later.do("p1", "flip", card="gold3")
    assert later["p1"]["gold"] == 32


def test_an_older_state_format_is_upgraded_as_it_is_read(game, monkeypatch):
    exported = game.exported()
    upgrade = lambda state: {**state, "blocked": ["E4-E5"]}  # noqa: E731
    monkeypatch.setattr(type(game.table.game), "upgrades", (upgrade,))
    later = Sitting(Tables(game.tables.database), game.code)
    later.do(None, "undo")
    assert later.board["blocked"] == ["E4-E5"]
    assert imported(later.tables, exported).state.blocked == ["E4-E5"]
