"""Before a game and after it: set-up, the lobby and the rematch."""

import pytest
from playwright.sync_api import expect


def names(server, code):
    return [each["name"] for each in server.view(code)["players"]]


def test_only_the_host_starts_and_a_wrong_seat_is_given_back(phone):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby").sit_down("Ann")
    guest = phone().open(host.page.url).tap("That’s me")
    expect(guest.find("[data-ui-me] bdi")).to_have_text("Ann")
    expect(guest.find("#start-game")).to_be_hidden()
    assert (
        guest.page.evaluate("fetch(`${location}/start`, { method: 'POST' }).then((r) => r.status)")
        == 403
    )
    guest.tap("Not me").sit_down("Bo")
    expect(host.find(".seats .has-phone")).to_have_count(2)


def test_a_lobby_comes_with_its_qr_code_so_that_nothing_moves_under_a_finger(phone):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby")
    assert 'class="qr"' in host.page.reload().text()
    moved = """() => new Promise((done) => {
      const shifts = new PerformanceObserver((list) => done(list.getEntries().length));
      shifts.observe({ type: "layout-shift", buffered: true });
      setTimeout(done, 300, 0);
    })"""
    assert host.ready("lobby").page.evaluate(moved) == 0


def test_someone_left_out_sits_down_until_the_first_move_and_is_told_so_after_it(phone, server):
    code = server.table("fade", "Ann")
    server.do(code, "p1", "start", at="A1")
    bo = phone().open(f"/t/{code}").type("A new player", "Bo").tap("Join as me")
    bo.sees("Bo: tap a square to start on").ready().tap("#B2").tap("Hole")
    assert names(server, code) == ["Ann", "Bo"]
    cy = phone().open(f"/t/{code}").sees("Nobody can join Fade in the Dark after the first move")
    cy.tap("#dialog-body > [data-close]").page.reload()
    expect(cy.ready().unguarded().find("[open], [aria-busy]")).to_have_count(0)


def test_players_has_leaving_early_and_giving_up_a_seat(phone, server):
    ann = phone().join(server.fade(), "Ann").tap("Menu").tap("Players")
    ann.tap(ann.find("Leave early").last).tap("Yes").sees("Bo leaves the table", "#latest")
    ann.tap("Menu").tap("Players").tap("Not me").page.wait_for_selector('[data-me=""]')


def test_a_rematch_waits_for_people_and_every_old_page_leads_to_it(phone, server):
    code = server.table("score_pad", "Ann Bo Cy")
    server.do(code, None, "finish")
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    new = bo.tap("Rematch").ready("lobby").code
    bo.tap("Cy", ".seats").tap("Remove from the table").type("Someone with no phone", "Di").tap(
        "Add"
    )
    bo.sees("Di", ".seats").tap("Start the game").ready("play")
    assert names(server, new) == ["Ann", "Bo", "Di"]

    assert ann.sees("Go to the rematch").sees("win with the highest points").code == code
    for page in ("", "/recap", "/history", "/rules", "/middle"):
        ann.open(f"/t/{code}{page}").tap("Go to the rematch")
        ann.page.wait_for_url(f"**/t/{new}{page if page == '/middle' else ''}")
    expect(ann.find("#p1")).to_have_attribute("data-ui-me", "")

    screen = phone(size=(1280, 720))
    screen.open(f"/t/{code}/display").page.wait_for_url(f"**/t/{new}/display")


def test_a_new_dungeon_is_in_the_menu_and_moves_no_other_phone(phone, server):
    code = server.table("dungeon")
    server.do(code, None, "win_chapter")
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    expect(bo.find(".rematch")).to_have_count(0)
    bo.tap("Menu").tap("Start a new game").ready("lobby")
    ann.sees("Go to the rematch").tap("Begin the next chapter").sees("Ch. 2")
    assert ann.code == code


@pytest.mark.parametrize("detour", [False, True])
def test_back_from_a_table_goes_home(phone, detour):
    host = phone().open("/").tap('[href="/new/score_pad"]')
    if detour:
        host.tap("Rules").tap("Back")
    host.host("Ann").write(5).page.evaluate("history.back()")
    if detour:
        host.sees("Rules: Score pad").page.evaluate("history.back()")
    host.sees("Start a game")


def test_set_up_keeps_what_was_typed_through_the_rules_and_printing(phone):
    host = phone().open("/new/gold_rush").type("Columns", "6").tap("Or type the map")
    host.type("A line for each", "..\n.G")
    for page in ("rules", "print"):
        host.tap(f'[href*="/{page}"]').tap("Back")
        expect(host.page.get_by_label("Columns")).to_have_value("6")
        expect(host.page.get_by_label("A line for each")).to_have_value("..\n.G")
        expect(host.page.get_by_label("A line for each")).to_be_visible()


def test_a_hidden_field_refuses_nothing_and_a_folded_one_opens(phone):
    host = phone().open("/new/cave_race")
    host.page.get_by_label("The full board").check()
    host.type("Your own board", "nonsense").sees("Line 1", "#preview")
    host.page.get_by_label("Cards only").check()
    host.tap("Open the table").ready("lobby")
    host.open("/new/dungeon").tap("House rules").type("Hand limit", "-1").tap("House rules")
    host.tap("Open the table").sees("“Hand limit” must be 0 or more")
    expect(host.page.get_by_label("Hand limit")).to_be_visible()


def test_start_waits_for_a_name_that_is_typed_and_not_added(phone, server):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby").sit_down("Ann")
    host.type("Someone with no phone", "Cy").tap("Start the game").sees("Cy is not at the table")
    host.tap("Add").sees("Cy", ".seats").tap("Start the game").ready("play")
    assert names(server, host.code) == ["Ann", "Cy"]


def test_closing_a_dialog_asks_before_typed_text_is_lost(phone, server):
    ann = phone().join(server.table("dungeon"), "Ann").tap("Chapter 1").type("A new note", "Cold")
    ann.tap("Close").tap("Keep it").page.keyboard.press("Escape")
    expect(ann.page.get_by_label("A new note")).to_have_value("Cold")
    expect(ann.tap("Discard").find("[open]")).to_have_count(0)
