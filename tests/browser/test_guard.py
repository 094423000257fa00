"""A tap records what its finger meant: not a double tap's second half, nor what slid under it."""

import pytest
from playwright.sync_api import expect

PLUS_GOLD = '[data-counter="gold"] [data-by="1"]'
# In one task with the change, as no real test could aim within 400 ms on a busy machine.
TAP_ON_NEXT_CHANGE = """(selector) => {
  const tap = () => {
    const control = document.querySelector(selector);
    window.said = control.getAttribute("aria-disabled");
    control.click();
  };
  document.addEventListener("panel", () => queueMicrotask(tap), { once: true });
}"""
STOP_ANIMATIONS = """addEventListener("animationstart", () => {
  for (const each of document.getAnimations()) each.pause();
})"""
TAP_THE_LINK_THERE = """([clientX, clientY]) => document.querySelector("a").dispatchEvent(
  new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }))"""


def recorded_by(phone, *tap, **more):
    """The types of action that a double tap records."""
    server, code = phone.server, phone.code
    before = server.seq(code)
    phone.catches_up(code).double_tap(*tap, **more)
    entries = server.call("GET", f"/api/tables/{code}/history")[1]["entries"]
    return [each["action"]["type"] for each in entries if each["seq"] > before]


@pytest.mark.parametrize("apart", [0.15, 0.8])
def test_a_card_rubble_and_the_freeing_roll_each_count_once(phone, server, apart):
    ann = phone().join(server.table("cave_race", "Ann Bo Cy"), "Ann")
    assert recorded_by(ann, "Diamond", "#p1-row", apart=apart) == ["flip"]
    assert recorded_by(ann, "Rubble, odd", "#p1-row", apart=apart) == ["flip"]
    assert recorded_by(ann, "3", "#p1-row", apart=apart) == ["roll"]
    ann.shows("p1", gold=10)


def test_a_roll_of_4_does_not_end_the_turn(phone, server):
    assert recorded_by(phone().join(server.rush(), "Ann"), "4") == ["roll"]


def test_leaving_the_cave_last_starts_no_rematch(phone, server):
    code = server.fade("Ann")
    server.do(code, "p1", "move", to="A2")
    ann = phone().join(code, "Ann")
    assert recorded_by(ann, "Exit") == ["flip"]
    assert recorded_by(ann, "Leave the cave") == ["leave"]
    expect(ann.sees("Ann wins").find("Rematch")).to_be_visible()
    assert ann.code == code


def test_one_square_places_one_player_and_quick_taps_on_others_are_not_slowed(phone, server):
    code = server.table("fade", "Ann Bo Cy Di")
    scribe = phone().join(code)
    assert recorded_by(scribe, "#A1") == ["start"]
    for spot in [scribe.spot(square) for square in ("#B1", "#C1")]:
        scribe.page.mouse.click(*spot)
    expect(scribe.find("#prompt p")).to_have_text("Di: tap a square to start on")
    assert [each["at"] for each in server.view(code)["players"]] == ["A1", "B1", "C1", None]


@pytest.mark.parametrize("apart", [0.15, 0.9])
def test_undo_and_redo_each_count_once(phone, server, apart):
    ann = phone().join(server.fade(), "Ann")
    assert recorded_by(ann, "#undo", apart=apart) == ["undo"]
    assert recorded_by(ann, "#redo", apart=apart) == ["redo"]


def test_the_same_spot_counts_again_after_a_second_and_looks_answered_until_then(phone, server):
    ann = phone().join(server.table("cave_race"), "Ann")
    gold = ann.find("Gold +6", "#p1-row")
    assert gold.evaluate("each => (each.click(), getComputedStyle(each).opacity)") == "0.55"
    expect(gold).to_have_css("opacity", "1")
    assert recorded_by(ann, gold, apart=1.6) == ["flip", "flip"]


def test_the_next_players_turn_is_not_ended_too(phone, server):
    scribe = phone().join(server.table("king_of_tokyo", "Ann Bo Cy"))
    assert recorded_by(scribe, "#end-turn", apart=0.7) == ["end_turn"]


def test_a_dialogs_last_button_is_not_followed_by_the_undo_under_it(phone, server):
    ann = phone().join(server.table("dungeon"), "Ann").tap("Event…").tap("Less: Ann’s health")
    assert recorded_by(ann, "Record", apart=0.7) == ["event"]
    ann.tap("#p1 .main .value").tap('[data-key="3"]')
    assert recorded_by(ann, ann.find(".results button").first, apart=0.7) == ["adjust"]
    ann.shows("p1", health=6)


def test_a_seat_that_was_just_taken_is_not_given_back(phone):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby")
    host.type("Someone with no phone", "Bo").tap("Add").sees("Bo", ".seats")
    bo = phone().open(host.page.url).ready("lobby").double_tap("That’s me", apart=0.8)
    expect(bo.unguarded().find("Not me")).to_be_visible()


def test_a_minus_repeats_only_while_it_is_the_same_counters(phone, server):
    sheet = """
        title = "Last breath"
        counters = { air = { start = 1 }, gold = { start = 5 } }
        endings = { when = "air == 0", winner = "most gold" }
    """
    ann = phone().join(server.table(server.call("POST", "/api/games", sheet)[1]["id"]), "Ann")
    assert recorded_by(ann, '.main [data-by="-1"]', "#p2-other", apart=0.7) == ["adjust"]
    expect(ann.find("#p2-other .main")).to_have_attribute("data-counter", "gold")


def test_a_checklist_entry_stays_ticked(phone, server):
    ann = phone().join(server.table("survival_crawl"), "Ann")
    assert recorded_by(ann, "Altar") == ["tick"]


def test_import_and_save_and_play_make_one_copy(phone, server, tmp_path):
    exported = server.connect()
    exported.request("GET", f"/api/tables/{server.fade()}/export")
    (tmp_path / "table.json").write_bytes(exported.getresponse().read())
    exported.close()
    host = phone().open("/").tap("Import a file")
    host.page.set_input_files("[type=file]", tmp_path / "table.json")
    host.double_tap(".inline[hx-encoding] button").ready("play")
    host.open("/sheets/new?kind=life").double_tap("Save and play").sees("Open the table").open("/")
    expect(host.find('[href^="/t/"]')).to_have_count(1)
    expect(host.find("#browse bdi").filter(has_text="My game")).to_have_count(1)


def test_a_links_second_tap_does_nothing_on_the_next_page(phone, server):
    code = server.tally()
    ann = phone().join(code, "Ann")
    spot = ann.spot("+10", "#p1")
    # The clock stands still, so that the next page is in time however slowly it loads.
    ann.open(f"/t/{code}/history").altered.clock.set_fixed_time(2e9)
    ann.page.evaluate(TAP_THE_LINK_THERE, spot)
    ann.ready("play").poke(spot)
    assert server.seq(code) == 1


def test_a_page_whose_guard_has_yet_to_run_takes_no_tap_in_its_first_second(phone):
    ann = phone()
    ann.page.route("**/*language=*", lambda route: route.abort())
    ann.altered.add_init_script(STOP_ANIMATIONS)
    box = ann.open("/new/fade").find("Home").bounding_box()
    spot = box["x"] + 9, box["y"] + 9
    assert ann.poke(spot).page.url.endswith("/new/fade")
    # The script may never come, and links work without it.
    ann.page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
    with ann.page.expect_navigation(url="**/"):
        ann.page.mouse.click(*spot)


def test_anothers_move_brings_nothing_under_my_plus(phone, server):
    code = server.fade()
    server.do(code, None, "set_turn", player="p2")
    ann = phone(size=(360, 640)).join(code, "Ann")
    plus = ann.spot(PLUS_GOLD, "#p1")
    ann.poke(plus)
    server.do(code, "p2", "move", to="E4")
    ann.sees("which card is on E4?").poke(plus).shows("p1", gold=3)
    server.do(code, "p2", "flip", card="cave_in")
    ann.sees("Move Bo back").poke(plus, 3).shows("p1", gold=6)
    expect(ann.find("[open]")).to_have_count(0)


@pytest.mark.parametrize("control", ["#undo", "#faces button"])
def test_a_control_that_another_phone_has_just_changed_ignores_a_tap_and_says_so(
    phone, server, control
):
    code = server.fade()
    ann = phone().join(code, "Ann").unguarded()
    ann.page.evaluate(TAP_ON_NEXT_CHANGE, control)
    seq = server.do(code, "p1", "move", to="A2")["seq"]
    assert ann.catches_up(code).unguarded().page.evaluate("said") == "true"
    assert server.seq(code) == seq
    ann.tap(ann.find(control).first)
    assert server.seq(code) == seq + 1


def test_a_seatless_devices_card_waits_for_a_finger_that_is_still_counting(phone, server):
    code = server.table("dungeon", health=2)
    scribe = phone().join(code)
    scribe.poke(scribe.spot('.main [data-by="-1"]', "#p1"), 4).sees("Bo: explore")
    assert [each["counters"]["health"] for each in server.view(code)["players"]] == [0, 2]
    expect(scribe.find("#p2")).to_be_visible()
