"""After a mend, later entries follow the thing that they meant, and what was won stays won."""

import random

import pytest

from companion.engine import Refusal
from companion.history import reading as history
from companion.history.slots import slots_from
from companion.tables import sheets
from companion.web.pages.api import history_entry
from tests.support import mending, random_play
from tests.support.sitting import action

CRAWL = """
title = "Crawl"
map = "Entrance"
items = true
counters.points = {}
counters.health = { start = 3 }
statuses.down = { when = "health <= 0", blocks = true }
endings = [{ when = "count(players, not down) == 0", winner = "nobody" }, { winner = "everyone" }]
"""
QUEST = """
title = "Quest"
rounds = true
counters.points = {}
counters.health = { start = 3 }
statuses.down = { when = "health <= 0", blocks = true }
buttons.find = { change = { points = 1 } }
endings = [
  { when = "count(players, not down) == 0", winner = "nobody" },
  { when = "points >= 2 or round > 2", winner = "everyone" },
]
"""
BRINGS_IN = {
    "gain": ["name"],
    "add_poi": ["name"],
    "add_figure": ["name"],
    "reveal": ["name", "floor"],
    "set_floor": ["floor"],
    "rename_floor": ["to"],
    "set_thing": ["to"],
}


@pytest.fixture(scope="module")
def crawl(tables):
    return sheets.save(tables.database, CRAWL, "test")


@pytest.fixture(params=["dungeon", "sheet"])
def game(request, sit, crawl):
    return sit("dungeon" if request.param == "dungeon" else crawl)


@pytest.fixture
def dungeon(sit):
    return sit("dungeon")


def points(player, by):
    return action(player, "adjust", counter="points", by=by)


def amend(game, entry, *instead, **more):
    return game.do(None, "amend", entry=entry, insist=True, **{"with": list(instead)}, **more)


def insert(game, before, *added):
    return game.do(None, "insert", before=before, insist=True, **{"with": list(added)})


def told(game):
    return {row.item.seq: history_entry(game.table, row) for row in history.rows(game.table.log)}


def rooms(game, *names):
    for name in names:
        game.do(None, "reveal", name=name, next_to="Entrance", override=True)


def holds(game):
    return [each["holds"] for each in game.view["players"]]


def test_a_gift_follows_an_item_through_a_new_name_another_and_a_revert(game):
    slip = game.do("p1", "gain", name="Sword")
    gift = game.do("p1", "give", name="Sword", to="p2")
    second = amend(
        game, amend(game, slip, action("p1", "gain", name="Axe")), action("p1", "gain", name="Mace")
    )
    assert (holds(game), told(game)[gift]["text"]) == ([[], ["Mace"]], "Ann gives Mace to Bo")
    game.do("p2", "give", name="Mace", to="p1")
    game.do(None, "revert", entry=second)
    assert holds(game) == [["Axe"], []]


def test_a_monster_that_a_misnamed_item_killed_stays_dead(dungeon):
    dungeon.do(None, "add_figure", name="Orc", health=3)
    slip = dungeon.do("p1", "gain", name="Sword", single_use=True)
    dungeon.do("p1", "use", name="Sword", then=[action(None, "remove_figure", figure="f1")])
    amend(dungeon, slip, action("p1", "gain", name="Axe", single_use=True))
    assert (dungeon.view["figures"], holds(dungeon)) == ([], [[], []])


def test_another_players_item_of_the_old_name_is_left_alone(game):
    slip = game.do("p1", "gain", name="Sword")
    for name in ("Axe", "Sword"):
        game.do("p2", "gain", name=name)
    game.do("p2", "discard", name="Sword")
    amend(game, slip, action("p1", "gain", name="Axe"))
    assert holds(game) == [["Axe"], ["Axe"]]


def test_entries_follow_a_renaming_that_is_struck_out(dungeon):
    dungeon.do("p1", "gain", name="Sword")
    slip = dungeon.do("p1", "rename", name="Sword", to="Blade")
    dungeon.do("p1", "give", name="Blade", to="p2")
    amend(dungeon, slip)
    assert holds(dungeon) == [[], ["Sword"]]


def test_an_item_that_was_really_a_card_was_still_used(dungeon):
    slip = dungeon.do("p1", "gain", name="Charm")
    used = dungeon.do("p1", "use", name="Charm", then=[points("p1", 2)])
    amend(dungeon, slip, action("p1", "gain", name="Charm", kind="card"))
    assert (dungeon["p1"]["points"], told(dungeon)[used]["waived"]) == (2, ["things"])


def test_a_gift_that_put_the_wrong_holder_right_has_nothing_left_to_do(game):
    slip = game.do("p1", "gain", name="Rope")
    game.do("p1", "give", name="Rope", to="p2")
    amend(game, slip, action("p2", "gain", name="Rope"))
    assert holds(game) == [[], ["Rope"]]


def test_a_misnamed_key_is_still_used_up_by_its_lock_after_a_later_mend(dungeon):
    early = dungeon.send(points("p2", 1)).seq
    slip = dungeon.do("p1", "gain", name="Kye", single_use=True)
    dungeon.do(None, "add_poi", at="Entrance", name="Door", needs="Kye")
    opened = dungeon.do("p1", "resolve", poi="Door")
    amend(dungeon, slip, action("p1", "gain", name="Key", single_use=True))
    dungeon.do(None, "amend", entry=early, **{"with": []})
    assert (holds(dungeon), told(dungeon)[opened]["waived"]) == ([[], []], [])


def test_a_lock_follows_the_item_that_it_needs(game):
    slip = game.do("p1", "gain", name="Kye")
    game.do(None, "add_poi", at="Entrance", name="Door", needs="Kye")
    game.do(None, "add_poi", at="Entrance", name="Gate")
    game.do(None, "set_poi", at="Entrance", name="Gate", needs="Kye")
    amend(game, slip, action("p1", "gain", name="Key"))
    assert [point.needs for point in game.table.state.map.points] == ["Key", "Key"]
    game.do("p1", "resolve", poi="Door")
    assert game.board["locations"]["Entrance"]["resolved"] == ["Door"]


def test_a_lock_stays_as_it_is_while_another_item_has_the_old_name(game):
    game.do("p2", "gain", name="Key")
    slip = game.do("p1", "gain", name="Key")
    game.do(None, "add_poi", at="Entrance", name="Door", needs="Key")
    amend(game, slip, action("p1", "gain", name="Rope"))
    assert game.table.state.map.points[0].needs == "Key"


def test_a_gift_and_a_discard_follow_an_item_to_its_right_holder(sit, game):
    game = sit(game.table.game.id, "Ann Bo Cy")
    rope, lamp = (game.do("p1", "gain", name=name) for name in ("Rope", "Lamp"))
    gift = game.do("p1", "give", name="Rope", to="p3")
    game.do("p1", "discard", name="Lamp")
    amend(game, rope, action("p2", "gain", name="Rope"))
    amend(game, lamp, action("p2", "gain", name="Lamp"))
    assert (holds(game), told(game)[gift]["text"]) == ([[], [], ["Rope"]], "Bo gives Rope to Cy")


@pytest.mark.parametrize("kind", ["use", "resolve"])
def test_an_item_with_the_wrong_holder_was_still_used_and_is_used_up(dungeon, kind):
    early = dungeon.send(points("p2", 1)).seq
    slip = dungeon.do("p1", "gain", name="Bomb", single_use=True)
    dungeon.do(None, "add_poi", at="Entrance", name="Wall", needs="Bomb")
    what = {"use": {"name": "Bomb"}, "resolve": {"poi": "Wall"}}[kind]
    used = dungeon.do("p1", kind, **what, then=[points("p1", 2)])
    amend(dungeon, slip, action("p2", "gain", name="Bomb", single_use=True))
    dungeon.do(None, "amend", entry=early, **{"with": []})
    assert (dungeon["p1"]["points"], holds(dungeon)) == (2, [[], []])
    assert told(dungeon)[used]["waived"] == [{"use": "things", "resolve": "points"}[kind]]


def test_a_point_stays_resolved_under_its_right_name(game):
    slip = game.do(None, "add_poi", at="Entrance", name="Chset")
    game.do("p1", "resolve", poi="Chset", then=[points("p1", 5)])
    amend(game, slip, action(None, "add_poi", at="Entrance", name="Chest"))
    assert game.board["locations"]["Entrance"]["resolved"] == ["Chest"]
    assert game["p1"]["points"] == 5


@pytest.mark.parametrize("order", [("move", "point"), ("point", "move")])
def test_a_wrong_room_takes_two_mends_in_either_order_and_loses_nothing(game, order):
    rooms(game, "Hall", "Crypt", "Vault")
    game.do(None, "add_poi", at="Vault", name="Altar")
    entries = {
        "move": game.do("p1", "move", to="Hall"),
        "point": game.do(None, "add_poi", at="Hall", name="Altar"),
    }
    resolved = game.do("p1", "resolve", poi="Altar", then=[points("p1", 5)], override=True)
    right = {
        "move": action("p1", "move", to="Crypt"),
        "point": action(None, "add_poi", at="Crypt", name="Altar"),
    }
    for each in order:
        amend(game, entries[each], right[each])
        assert game["p1"]["points"] == 5
    found = [game.board["locations"][each]["resolved"] for each in ("Hall", "Crypt", "Vault")]
    assert found == [[], ["Altar"], []]
    assert "points" not in told(game)[resolved]["waived"]


def test_a_point_that_never_was_does_not_resolve_its_namesake_elsewhere(game):
    rooms(game, "Hall")
    game.do(None, "add_poi", at="Hall", name="Chest")
    slip = game.do(None, "add_poi", at="Entrance", name="Chest")
    resolved = game.do("p1", "resolve", poi="Chest")
    with pytest.raises(Refusal) as refused:
        amend(game, slip)
    assert refused.value.conflict == resolved


def test_a_chapter_that_was_won_stays_won_with_what_was_found_after_a_forgotten_hit(dungeon):
    dungeon.do("p2", "set", counter="health", value=0)
    search = dungeon.do("p1", "explore", then=[action("p1", "gain", name="Crown")])
    won = dungeon.do(None, "win_chapter")
    dungeon.do(None, "next_chapter")
    dungeon.do(None, "adjust_all", by=5)
    insert(dungeon, search, action("p1", "adjust", counter="health", by=-10))
    assert (dungeon.board["chapter"], dungeon.winners, holds(dungeon)) == (2, None, [["Crown"], []])
    assert (dungeon["p1"]["health"], told(dungeon)[won]["waived"]) == (5, ["over"])


def test_a_chapter_that_was_begun_again_still_is_when_the_last_hit_is_struck_out(dungeon):
    dungeon.do("p1", "gain", name="Crown")
    hit = dungeon.do(None, "adjust_all", by=-10)
    dungeon.do(None, "retry_chapter")
    amend(dungeon, hit)
    assert holds(dungeon) == [[], []]


def test_the_winners_that_a_table_named_outlast_a_forgotten_hit(sit, crawl):
    game = sit(crawl)
    game.do("p2", "set", counter="health", value=0)
    finish = game.do(None, "finish", winners=["p1", "p2"])
    insert(game, finish, action("p1", "adjust", counter="health", by=-3))
    assert game.winners == ["p1", "p2"]


WAYS_TO_WIN = {
    "a button": [action("p1", "press", button="find")] * 2,
    "a counter": [points("p1", 1), points("p2", 2)],
    "a round": [action(None, "next_round")] * 2,
}


@pytest.mark.parametrize("way", WAYS_TO_WIN)
def test_a_win_by_a_sheets_own_ending_outlasts_a_forgotten_hit(sit, tables, way):
    game = sit(sheets.save(tables.database, QUEST, "test"))
    game.do("p2", "set", counter="health", value=0)
    first, won = (game.send(each).seq for each in WAYS_TO_WIN[way])
    scored = [game[each]["points"] for each in ("p1", "p2")]
    hit = insert(game, first, action("p1", "adjust", counter="health", by=-3))
    assert (game.winners, game["p1"]["health"]) == (["p1", "p2"], 0)
    assert [game[each]["points"] for each in ("p1", "p2")] == scored
    assert "over" in told(game)[won]["waived"]

    game.do(None, "revert", entry=hit)
    assert (game.winners, game.table.state.called) == (["p1", "p2"], False)


def test_a_win_that_was_itself_the_slip_does_not_stay(sit, tables):
    game = sit(sheets.save(tables.database, QUEST, "test"))
    game.do("p2", "set", counter="health", value=0)
    slip = game.send(points("p1", 2)).seq
    amend(game, slip, action("p1", "adjust", counter="health", by=-3))
    assert game.winners == []


def test_an_entry_that_has_to_go_can_leave_its_effects_and_be_put_back(dungeon):
    slip = dungeon.do("p1", "gain", name="Wand")
    effects = [points("p1", 3), action("p1", "give", name="Wand", to="p2")]
    effects.append(action(None, "reveal", name="Hall", next_to="Entrance"))
    used = dungeon.do("p1", "use", name="Wand", then=effects)
    dungeon.do("p2", "move", to="Hall")
    amend(dungeon, slip, drop=[used], keep_effects=True)
    assert (dungeon["p1"]["points"], dungeon["p2"]["at"], holds(dungeon)) == (3, "Hall", [[], []])
    entry = told(dungeon)[used]
    assert (entry["fate"], entry["left_out"]) == ("struck_out", True)
    assert entry["text"].startswith("Ann uses Wand")
    assert dungeon.carried().state == dungeon.table.state

    insert(dungeon, used, action("p1", "gain", name="Wand"))
    back = amend(dungeon, used, entry["action"])
    assert (dungeon["p1"]["points"], dungeon["p2"]["at"]) == (3, "Hall")
    assert holds(dungeon) == [[], ["Wand"]]
    assert told(dungeon)[back]["text"].startswith("Put back: Ann uses Wand")
    assert not told(dungeon)[used]["left_out"]


def test_the_effects_of_a_move_that_lists_none_are_its_changes_once_for_a_team(sit):
    game = sit("spades", "Ann Bo Cy Di")
    cells = [("bid", 2, 2, 2, 3), ("tricks", 3, 3, 3, 4)]
    written = [
        game.do(player, "write", field=field, value=value)
        for field, *values in cells
        for player, value in zip(("p1", "p2", "p3", "p4"), values, strict=True)
    ]
    before = [each["counters"] for each in game.view["players"]]
    amend(
        game,
        written[0],
        action("p1", "write", field="bid", value=2),
        drop=written[-1:],
        keep_effects=True,
    )
    assert [each["counters"] for each in game.view["players"]] == before
    assert (before[2]["score"], game.board["round"]) == (42, 1)


def names_brought_in(table):
    """Each as its entry, that entry's action, and the part of the action that has the name."""
    for slot in slots_from(table.log, 2)[1]:
        for step in slot.steps if len(slot.steps) == 1 else ():
            whole = step.model_copy(deep=True).action
            for part in (whole, *whole.get("then", ())):
                for field in BRINGS_IN.get(part["type"], ()):
                    if field in part or part["type"] == "add_figure":
                        yield slot.item.seq, whole, part, field


def numbers(game):
    view = game.view
    pieces = [
        (p["counters"], p["status"], len(p["holds"])) for p in view["players"] + view["figures"]
    ]
    rooms = [
        (len(r["resolved"]), len(r["unresolved"])) for r in view["board"]["locations"].values()
    ]
    return pieces, rooms, view["turn"], game.winners


@pytest.mark.parametrize("seed", range(2))
def test_putting_only_a_name_right_changes_no_number_and_leaves_nothing_out(game, seed):
    rng = random.Random(seed)
    for name in ("Key", "Rope"):
        game.do("p1", "gain", name=name)
    game.do(None, "add_poi", at="Entrance", name="Door", needs="Key")
    random_play.play(game, rng, 70)
    before, mended = numbers(game), set()
    for count in range(8):
        entry, whole, part, field = rng.choice([*names_brought_in(game.table)])
        part[field] = f"Right name {count}"
        kept = {
            seq: len(steps) for seq, steps in mending.standing(game.table).items() if seq != entry
        }
        amend(game, entry, whole, override=True)
        now = mending.standing(game.table)
        assert {seq: len(now[seq]) for seq in kept} == kept, whole
        assert numbers(game) == before, whole
        mended.add(part["type"])
    assert len(mended) >= 2
