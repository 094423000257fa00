"""Mending mistakes, and carrying a table away, from a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import agree

POINTS = {"type": "adjust", "player": "p2", "counter": "points", "by": 4}


@pytest.fixture
def code(server):
    """Ann flips Screams on A2; then Bo, Cy and Di each take a turn."""
    code = server.fade("Ann Bo Cy Di")
    turns = [("A2", "screams"), ("E4", "gold3"), ("D4", "fuel1"), ("C4", "hole")]
    for number, (square, card) in enumerate(turns, 1):
        server.do(code, f"p{number}", "move", to=square)
        server.do(code, f"p{number}", "flip", card=card)
    return code


def test_an_old_slip_is_mended_in_four_taps_and_every_screen_follows(phone, code):
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    screen = phone(size=(1280, 720)).open(f"/t/{code}/display")
    ann.tap("History").tap("Ann flips Screams").tap("Ann flips Daylight")
    ann.sees("Ann: sanity 3 to 7", "#dialog").sees("A2 lies face up, showing Daylight", "#dialog")
    bo.shows("p1", sanity=3)
    ann.tap("Confirm").ready("play")
    assert ann.taps == 4
    agree(code, ann, bo.shows("p1", sanity=7).shows("p2", gold=4), screen)
    ann.tap("History").sees("Actually: Ann flips Daylight", ".amended")


def test_a_new_card_asks_its_follow_up_question(phone, server, code):
    ann = phone().open(f"/t/{code}/history").tap("Ann flips Screams").tap("Ann flips Dynamite")
    ann.tap("Ann blocks the way to B2").tap("Confirm").ready("play")
    assert server.view(code)["board"]["blocked"] == ["A2-B2"]


def test_a_slip_is_struck_out_or_given_to_another_player_and_later_gains_stay(phone, server, code):
    for counter, player, by in (("sanity", "p1", -2), ("fuel", "p1", -1), ("gold", "p2", 3)):
        server.do(code, player, "adjust", counter=counter, by=by)
    ann = (
        phone()
        .join(code, "Ann")
        .tap("History")
        .tap("Ann: sanity −2")
        .tap("Strike out")
        .tap("Confirm")
    )
    ann.ready("play").shows("p1", sanity=3).shows("p2", gold=7)
    ann.tap("History").tap("Ann: fuel −1").find("#dialog").get_by_label("Who").select_option("p3")
    ann.tap("[data-field=by]").enter("2", "Lose").tap("Preview the change").tap("Confirm")
    ann.ready("play").shows("p1", fuel=4).shows("p3", fuel=3)


def test_an_entrys_effects_are_mended_and_later_moves_stay(phone, server):
    code = server.table("dungeon")
    found = [
        {"type": "gain", "player": "p1", "name": "Axe"},
        {"type": "reveal", "next_to": "Entrance"},
    ]
    server.do(code, "p1", "explore", then=found)
    server.do(code, "p2", "move", to="Room 2")
    ann = phone().open(f"/t/{code}/history").tap("Ann explores Entrance").tap("Less: Ann’s health")
    ann.tap(ann.find("Remove this").first).tap("Preview the change").sees("Take Axe from Ann")
    ann.tap("Confirm").ready("play").shows("p1", health=9).sees("Amended the effects of")
    players = server.view(code)["players"]
    assert (players[0]["holds"], players[1]["at"]) == ([], "Room 2")


def test_a_higher_maximum_added_to_an_old_heal_lets_the_heal_reach_it(phone, server):
    code = server.table("dungeon")
    heal = {"type": "adjust", "player": "p1", "counter": "health", "by": 3}
    server.do(code, None, "event", then=[heal])
    ann = phone().open(f"/t/{code}/history").tap("Ann: health +3").tap("Max health")
    ann.tap('[aria-label="Ann’s max health"]').enter("3", "Gain").tap("Preview the change").tap(
        "Confirm"
    )
    ann.ready("play").shows("p1", health=13, max_health=13)


def test_one_form_gives_an_item_to_a_player_and_later_to_the_right_one(phone, server):
    code = server.table("dungeon", "Ann Bo Cy")
    ann = phone().join(code, "Ann").tap("Event…").tap("+ Item or card").type("Name, if any", "Axe")
    ann.page.get_by_role("combobox", name="Who").select_option("p2")
    ann.tap("Record").tap("History").tap("Bo gains Axe")
    ann.page.get_by_role("combobox", name="Who").select_option("p3")
    ann.tap("Preview the change").sees("Take Axe from Bo").tap("Confirm").ready("play")
    assert [each["holds"] for each in server.view(code)["players"]] == [[], [], ["Axe"]]


def test_a_rewind_says_what_goes(phone, code):
    ann = phone().open(f"/t/{code}/history").tap("Ann flips Screams").tap("Rewind to before this")
    ann.sees("Bo flips Gold +3", "#dialog").tap("Rewind, and take back 7 entries")
    ann.ready("play").sees("Ann: which card is on A2?")


@pytest.fixture
def party(phone, server):
    """Ann's small phone, and two screens that must follow it."""
    code = server.table("dungeon", "Ann Bo Cy")
    server.do(code, "p1", "explore")
    for name in ("Hall", "Crypt"):
        server.do(code, None, "reveal", name=name, next_to="Entrance")
    ann = phone(size=(360, 640)).join(code, "Ann")
    others = phone().join(code, "Bo"), phone(size=(1280, 720)).open(f"/t/{code}/display")
    yield ann
    assert 0 < ann.taps <= 7
    agree(code, ann.ready("play"), *others)


def held(server, code):
    return [each["holds"] for each in server.view(code)["players"]]


def test_a_forgotten_hit_is_added_where_it_happened(server, party):
    server.do(party.code, "p2", "adjust", counter="health", by=2)
    party.tap("History").tap(party.find("Add something before this").first)
    party.tap('[aria-label="Bo’s health"]').enter("3", "Lose").tap("Preview the change")
    party.sees("Bo: health 10 to 9", "#dialog").tap("Confirm").shows("p2", health=9)


def test_a_wrong_holder_is_changed_in_the_form_that_recorded_it(server, party):
    server.do(party.code, "p1", "gain", name="Axe")
    party.tap("History").tap("Ann gains Axe").type("Name, if any", "Great axe")
    party.page.get_by_role("combobox", name="Who").select_option("p3")
    party.taps += 2
    party.tap("Preview the change").sees("Give Great axe to Cy").tap("Confirm")
    assert held(server, party.code) == [[], [], ["Great axe"]]


def test_minus_10_becomes_minus_1_though_the_others_played_on(server, party):
    server.do(party.code, "p2", "adjust", counter="health", by=-10)
    for player in ("p3", "p1", "p3"):
        server.do(party.code, player, "end_turn")
    party.tap("History").tap("Bo: health −10").tap("[data-field=by]").enter("1", "Lose")
    party.tap("Preview the change").sees("Cy ends the turn (waives")
    party.tap("Keep the rest as played", scroll=False).shows("p2", health=9).sees("Ann: move")


def test_a_card_gained_by_mistake_goes_with_the_end_turn_that_it_needed(server, party):
    server.do(party.code, "p2", "gain", name="Charm", kind="card")
    server.do(party.code, "p2", "move", to="Hall")
    server.do(party.code, "p2", "end_turn")
    party.tap("History").tap("Bo gains Charm").tap("Strike out").sees("Left out", "#dialog")
    party.sees("Bo ends the turn", "#dialog").tap("Confirm, and leave out 1 entry").sees("Cy: move")
    assert held(server, party.code) == [[], [], []]


def test_a_move_to_the_wrong_room_is_mended_though_a_room_was_added_there(server, party):
    server.do(party.code, "p2", "move", to="Hall")
    server.do(party.code, None, "reveal", name="Vault", next_to="Hall")
    party.tap("History").tap("Bo moves to Hall").tap("Bo moves to Crypt")
    party.sees("Vault is revealed beside Hall (waives The map)").tap("Keep the rest as played")
    assert server.view(party.code)["players"][1]["at"] == "Crypt"


def test_a_wrong_item_is_put_right_and_its_use_follows(server, party):
    server.do(party.code, "p2", "gain", name="Sword")
    server.do(party.code, "p2", "use", name="Sword", then=[POINTS])
    party.tap("History").tap("Bo gains Sword").type("Name, if any", "Axe").tap("Preview the change")
    party.sees("Bo uses Axe", "#dialog").tap("Confirm").shows("p2", points=4)


def test_what_has_to_go_is_said_first_keeps_its_effects_and_is_put_back(phone, server):
    code = server.table("dungeon")
    server.do(code, "p1", "gain", name="Wand")
    used = server.do(code, "p1", "use", name="Wand", then=[POINTS])["seq"]
    ann = phone(size=(360, 640)).join(code, "Ann").tap("History").tap("Ann gains Wand")
    ann.tap("Strike out").sees("1 entry could not have happened", "#dialog-title + #lost")
    ann.sees("Bo: points 0 to 4", "#lost").sees("Confirm, and leave out 1 entry", ".confirm")
    ann.tap("Keep its effects").tap("Leave out 1 entry, and keep the effects").shows("p2", points=4)
    ann.tap("History").sees("Left out", ".left_out .tag").sees("Its effects are kept", ".left_out")
    ann.tap(".left_out .what").tap("Put it back").sees("Ann holds no item called Wand")
    gain = {"type": "gain", "player": "p1", "name": "Wand"}
    server.do(code, None, "insert", before=used, **{"with": [gain]})
    ann.tap("Put it back").tap("Confirm").sees("Put back: Ann uses Wand").shows("p2", points=4)


def test_a_preview_says_when_the_winner_changes(phone, server):
    code = server.tally()
    for player, by in (("p1", 9), ("p2", 5)):
        server.do(code, player, "adjust", counter="points", by=by)
    server.do(code, None, "finish")
    ann = phone().open(f"/t/{code}/history").tap("Ann: points +9").tap("Strike out")
    ann.sees(
        "The winner changes Was: Ann wins with the highest points: 9 Now: Bo wins", "#new-result"
    )


def test_a_preview_shows_a_notes_old_and_new_text(phone, server):
    code = server.table("dungeon")
    server.do(code, None, "note", text="The door is red")
    ann = phone().open(f"/t/{code}/history").tap("A note is written")
    ann.type("The note", "The door is green").tap("Preview the change")
    ann.sees("The old text The door is red The new text The door is green", "#dialog")


def test_re_attaching_says_which_passage_goes(party):
    party.tap("Menu").tap("Fix the table").tap("The map").tap("Crypt")
    party.sees("That removes the passage between Entrance and Crypt.")


def test_a_mend_is_taken_back_later_and_everyones_amount_is_any(phone, server):
    code = server.table("dungeon")
    server.do(code, None, "adjust_all", by=-1)
    ann = phone().join(code, "Ann").tap("History").tap("Everyone: health −1").tap("[data-field=by]")
    ann.enter("4", "Lose").tap("Preview the change").tap("Confirm").shows("p2", health=6)
    server.do(code, "p2", "adjust", counter="points", by=2)
    ann.tap("History").tap("Amended: Everyone: health −1 → Everyone: health −4")
    ann.tap("Take this change back").sees("Bo: health 6 to 9").double_tap("Confirm")
    ann.shows("p2", health=9, points=2)
    assert server.seq(code) == 5


def test_the_item_used_its_rooms_and_a_lock_are_all_changed_in_one_form(phone, server):
    code = server.table("dungeon")
    for name in ("Map", "Lamp"):
        server.do(code, "p1", "gain", name=name)
    server.do(code, None, "event", then=[{"type": "reveal", "next_to": "Entrance"}] * 2)
    found = [
        {"type": "reveal", "name": "Vault", "next_to": ["Entrance", "Room 2"]},
        {"type": "add_poi", "name": "Chest", "at": "Vault", "needs": "Key"},
    ]
    server.do(code, "p1", "use", name="Map", then=found)
    ann = phone().open(f"/t/{code}/history").tap("Ann uses Map").type("Needs", "")
    ann.page.get_by_role("combobox", name="Uses").select_option("Lamp")
    ann.page.get_by_role("combobox", name="Beside").first.select_option("Room 3")
    ann.tap("Preview the change").tap("Confirm").sees("Ann uses Lamp")
    action = server.call("GET", f"/api/tables/{code}/history")[1]["entries"][0]["action"]
    room, point = action["with"][0]["then"]
    assert (room["next_to"], "needs" in point) == (["Room 3", "Room 2"], False)


def test_if_the_table_moves_on_after_the_preview_it_asks_again(phone, server, code):
    ann = phone().open(f"/t/{code}/history").tap("Ann flips Screams").tap("Ann flips Hole")
    ann.sees("What will differ now")
    seq = server.do(code, "p1", "adjust", counter="sanity", by=1)["seq"]
    ann.tap("Confirm").sees("The table has moved on").sees("Ann: sanity 4 to 5", "#dialog")
    assert server.view(code)["seq"] == seq
    ann.tap("Confirm").ready("play").shows("p1", sanity=5)


def test_the_history_is_filtered_by_player_and_paged(phone, server, code):
    for _ in range(40):
        server.do(code, "p3", "adjust", counter="gold", by=1)
    cy = phone().open(f"/t/{code}/history").tap("Cy")
    expect(cy.find(".entry")).to_have_count(40)
    cy.tap("Earlier entries").sees("Turn 3")
    expect(cy.find(".entry")).to_have_count(45)


def test_fix_the_table_reaches_every_correction(phone, server, code):
    ann = phone().join(code, "Ann")

    def fix(section):
        return ann.tap("Menu").tap("Fix the table").tap(section)

    fix("Bo").tap("Make it their turn").sees("Bo: tap a lit square")
    fix("Bo").page.get_by_label("Stands on").nth(1).select_option("C3")
    ann.tap("Place").sees("Bo is put on C3")
    fix("Cy").tap("Mark escaped").sees("Escaped", "#p3-other")
    fix("Di").tap("Retire").sees("Retired", "#p4-other")
    fix("Bo").tap("Gold 4").enter("3", "Subtract").shows("p2", gold=1)
    fix("A square").tap("Set the square").sees("A1 is marked face down")
    assert "A1" not in server.view(code)["board"]["cards"]


@pytest.mark.spare
def test_open_phones_follow_as_an_imported_table_is_named_deleted_and_brought_back(
    phone, code, tmp_path
):
    host = phone().join(code).tap("Menu").tap("Name, export, delete")
    with host.page.expect_download() as download:
        host.tap("Export it, with its history")
    download.value.save_as(tmp_path / "table.json")
    host.open("/").tap("Import a file").page.set_input_files("[type=file]", tmp_path / "table.json")
    host.tap(".inline[hx-encoding] button").ready("play").shows("p1", sanity=3)
    assert host.code != code
    guest = phone().join(host.code)
    host.tap("Menu").tap("Name, export, delete").type("Its name", "Friday").tap("Save")
    for each in (host, guest):
        expect(each.page).to_have_title("Friday · Companion")
    host.tap("Menu").tap("Name, export, delete").tap("Delete this table").tap("Yes, delete it")
    guest.sees("This table was deleted")
    host.sees("Deleted tables").tap("Deleted tables").tap("Bring back").ready("play")
    expect(guest.find("#connection")).to_be_empty()
    expect(guest.find(".problem")).to_have_count(0)
    guest.tap('[data-counter="gold"] [data-by="1"]', "#p1")
    host.shows("p1", gold=2)


def test_fix_the_table_reaches_each_games_own_board(phone, server):
    race, rush = server.table("cave_race", "Ann Bo Cy", tracking="board"), server.table("gold_rush")
    ann = phone().join(race, "Ann").tap("Menu").tap("Fix the table").tap("A tile’s card")
    ann.page.get_by_label("Showed").select_option("diamond")
    ann.tap("Set the tile").sees("Tile 3 is marked Diamond", "#latest")
    ann.tap("Menu").tap("Fix the table").tap("Who is trapped").tap("Needs even")
    assert server.view(race)["board"]["needs"] == {"p1": "even"}
    ann.join(rush, "Ann").tap("Menu").tap("Fix the table").tap("A square")
    ann.find('#dialog [name="tile"]').select_option("rock")
    ann.tap("Set the square").sees("A1 is marked Rock", "#latest")
