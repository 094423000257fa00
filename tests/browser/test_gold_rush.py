"""Gold Rush by tapping."""

from playwright.sync_api import expect

from tests.support.phone import agree


def test_two_phones_paint_a_map_and_dig_to_the_gold(phone):
    ann = phone().open("/new/gold_rush").host("Ann", "Bo")
    bo = phone().join(ann.code, "Bo")
    ann.turn("#A8", "Boulder", "#B1", "Rock", "#C1", "Oil", "#A4", "#A5", "#A6", "#A0")
    bo.turn("#D0", "Begin")

    ann.turn("4", "#A1", "#A2", "End turn")
    bo.turn("4", "#D1", "#D2", "End turn")
    ann.turn("2").sees("B2 boulder: 2 damage, ends your turn").sees("−2 HP", "#B2")
    for each in ("#A0", "#D8", "End turn", "#undo", "#p1"):
        expect(ann.find(each)).to_be_in_viewport(ratio=0.99)
    ann.turn("#B2", "No card").shows("p1", hp=6)
    bo.turn("3", "#C2", "Booster").shows("p2", hp=8, cards=4)
    expect(ann.sees("Turn C1 open", "#latest").find(".shifted")).to_have_attribute("id", "C1")
    bo.turn("End turn")
    ann.turn("Card", "Drillaser right").shows("p2", hp=7).turn("3", "#A2", "#A3")
    bo.press("1", "#D2", "End turn")
    ann.turn("4", "#A4", "#A5", "#A6", "#A7").sees("Win", "#A8").turn("#A8")
    bo.sees("Ann strikes gold, and wins", "#prompt")
    agree(ann.code, ann, bo)


def test_the_app_deals_a_map_of_our_own_mix(phone, server):
    ann = phone().join(server.table("gold_rush"), "Ann").turn("Deal a map", "Without the Grue")
    expect(ann.sees("our own mix").find(".cell.boulder")).to_have_count(4)
    expect(ann.find(".cell.grue")).to_have_count(0)


def test_a_step_that_would_kill_asks_first(phone, server):
    code = server.table("gold_rush", map=".../U../..G")
    for player in ("p1", "p2"):
        server.do(code, player, "start", at="A0")
    ann = phone().join(code, "Ann").turn("Begin", "2", "#A1").sees("A1: the Grue, kills you")
    ann.tap("Cancel").shows("p1", hp=8).tap("#A1").tap("Yes").sees("Dead", "#p1")


def test_a_faulty_map_is_refused_and_the_form_keeps_it(phone):
    host = (
        phone().open("/new/gold_rush").tap("Or type the map").type("A line for each", "..\n.X\nG.")
    )
    host.tap("Open the table").sees("B2 is “X”", ".problem")
    expect(host.page.get_by_label("A line for each")).to_have_value("..\n.X\nG.")


def test_a_turn_along_open_tunnel_takes_three_taps_and_the_board_follows(phone, server):
    code = server.rush(map="_./_./_./_./_./_./_./_./_./.G")
    ann = phone(size=(360, 640)).join(code, "Ann")
    before = ann.taps
    ann.turn("4", "#A4", "End turn")
    assert (ann.taps - before, server.view(code)["players"][0]["at"]) == (3, "A4")
    ann.turn("End turn", "4", "#A8")
