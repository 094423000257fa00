"""Cave Race by tapping, both ways."""

from playwright.sync_api import expect

from tests.support.phone import agree

BOARD = "tunnel: entrance 1-8 exit\ntunnel: 2 9 6\nevents: 1 4 9"


def test_cards_only_takes_one_tap_an_event(phone):
    ann = phone().open("/new/cave_race").host("Ann", "Bo", "Cy")
    bo = phone().join(ann.code, "Bo")
    for who, player, tap in [
        (ann, "#p1", "Gold +6"),
        (bo, "#p2", "Rubble, odd"),
        (ann, "#p3", "Old Rubble"),
        (bo, "#p2", "4"),
        (bo, "#p2", "5"),
        (bo, "#p2", "Diamond"),
        (ann, "#p1", "Exit"),
        (bo, "#p2", "Exit"),
    ]:
        who.catches_up(ann.code).tap(tap, f"{player}-row", scroll=False)
    bo.sees("Needs 1, 3 or 5", "#p3-row").sees("2nd", "#p2")
    expect(bo.find("#deck b")).to_have_text(["9", "6", "3", "7"])
    ann.press(ann.find("3", "#p3-row"), ann.find("Exit", "#p3-row"))
    bo.sees("Ann wins with 16 gold", "#prompt")


def test_a_table_describes_its_own_board_races_on_it_and_finds_it_again(phone):
    ann = phone().open("/new/cave_race")
    ann.page.get_by_label("The full board").check()
    ann.sees("Our own layout: 117 tiles, 28 events").type(
        "Your own board", f"{BOARD}\ntunnel: 3 20"
    )
    ann.sees("Tile 20 is a dead end", "#preview").tap("Open the table").sees("dead end", ".problem")
    expect(ann.page.get_by_label("Your own board")).to_have_value(f"{BOARD}\ntunnel: 3 20")
    ann.type("Your own board", BOARD).sees("Your board: 11 tiles, 3 events").host("Ann", "Bo", "Cy")
    bo = phone().join(ann.code, "Bo")

    ann.press("1", "Rubble, even")
    bo.turn("3", ".landings > :last-child", "Diamond")
    ann.turn("6", ".landings > :first-child")
    ann.turn("3").sees("Ann is still trapped")
    bo.turn("4")
    ann.turn("Roll for me")
    while turn := ann.server.view(ann.code)["turn"]:
        who = (bo if turn == "p2" else ann).catches_up(ann.code)
        who.tap(who.find("#controls button:not(.quiet)").last)
    bo.sees("Bo wins with 20 gold", "#prompt")
    agree(ann.code, ann, bo)

    ann.open("/new/cave_race").sees("Your board: 11 tiles").tap("Our board").sees("117 tiles")
    ann.tap("Yours, of 11 tiles").sees("Your board: 11 tiles")


def test_our_board_is_legible_on_a_phone_and_follows_the_player(phone, server):
    code = server.table("cave_race", "Ann Bo Cy", tracking="board")
    server.do(code, "p1", "place", at="99")
    ann = phone().join(code, "Ann").turn("3")
    for landing in ann.find(".landing").all():
        expect(landing).to_be_in_viewport(ratio=0.9)
        assert landing.bounding_box()["width"] >= 36
    ann.tap(ann.find(".landing").first).sees("Ann lands on tile 102")


def test_old_rubble_asks_which_once_both_kinds_lie_face_up(phone, server):
    code = server.table("cave_race", "Ann Bo Cy")
    server.do(code, "p1", "flip", card="rubble_odd")
    server.do(code, "p2", "flip", card="rubble_even")
    phone().join(code, "Cy").tap("Old Rubble", "#p3-row").tap("Even").sees("Needs 2, 4 or 6", "#p3")
