"""What goes wrong at real tables, while the network holds."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import agree

PLUS_GOLD = '[data-counter="gold"] [data-by="1"]'
LESS_SANITY = '[data-counter="sanity"] [data-by="-1"]'


@pytest.fixture
def code(server):
    return server.fade()


def test_a_repeat_from_another_phone_is_pointed_out_with_a_one_tap_undo(phone, code):
    ann, scribe = phone().join(code, "Ann"), phone().join(code)
    ann.tap(LESS_SANITY, "#p1")
    expect(ann.find("#repeat")).to_have_count(0)
    scribe.tap(LESS_SANITY, "#p1").shows("p1", sanity=3)
    ann.tap("Undo the repeat")
    scribe.shows("p1", sanity=4)


def test_a_seat_survives_a_reload_and_comes_back_in_one_tap_on_a_new_browser(phone, server, code):
    bo = phone().join(code, "Bo")
    bo.page.reload()
    for each in (bo, phone().open(f"/t/{code}").sees("Who are you?").tap("Bo", ".claim")):
        expect(each.find("#p2")).to_have_attribute("data-ui-mine", "")
        expect(each.ready().unguarded().find("[open], [aria-busy]")).to_have_count(0)
    assert len(server.view(code)["players"]) == 2


def test_entry_is_quick_and_five_taps_undo_as_one(phone, code):
    ann = phone().join(code, "Ann")
    ann.tap('[data-counter="gold"] .value', "#p1").enter("8", "Add").shows("p1", gold=9)
    ann.find('[data-counter="gold"] [data-by="-1"]', "#p1").click(click_count=5)
    expect(ann.dial("p1", "gold").locator(".value")).to_have_attribute("data-ui-total", "−5")
    ann.tap("Undo: Ann: gold −5").shows("p1", gold=9)
    ann.tap('[data-counter="gold"] .value', "#p1").enter("120", "Set").shows("p1", gold=120)


def test_half_typed_text_its_focus_and_an_open_card_survive_other_moves(phone, server, code):
    ann = phone(size=(360, 640)).join(code, "Ann").tap(".who", "#p2-other")
    scrolled = ann.find("#board").evaluate("board => (board.scrollTop = 99, board.scrollTop)")
    ann.tap('[data-counter="gold"] .value', "#p2").page.keyboard.type("12")
    for _ in range(3):
        server.do(code, "p1", "adjust", counter="gold", by=1)
    ann.catches_up(code).page.keyboard.type("3")
    assert ann.find("#board").evaluate("board => board.scrollTop") == scrolled > 0
    ann.enter("", "Add").shows("p2", gold=124)
    expect(ann.find("#p2")).to_be_visible()


def test_the_table_can_overrule_the_app(phone, server, code):
    server.do(code, None, "set_way", at="A1", toward="A2", blocked=True)
    ann = phone().join(code, "Ann").tap("#A2").sees("The way from A1 to A2 is blocked.")
    expect(ann.find("The rule")).to_have_attribute("href", f"/t/{code}/rules#blocking")
    ann.tap("Do it anyway").sees("which card is on A2?")
    ann.tap("History").sees("Overridden: Cave in, and blocked ways").tap("Back to the table")
    ann.ready().tap("Undo: Ann steps to A2").shows("p1", fuel=5)


def test_the_shared_screen_stays_current_without_focus(phone, server, code):
    screen = phone(size=(1280, 720)).open(f"/t/{code}/display").ready()
    screen.page.evaluate("dispatchEvent(new Event('blur'))")
    screen.context.new_page().bring_to_front()
    server.do(code, "p2", "adjust", counter="gold", by=4)
    screen.shows("p2", gold=5)
    assert screen.scan() == f"{server.url}/t/{code}"


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "flare"), ("reduce", "none")])
def test_a_change_flares_unless_motion_is_reduced(phone, server, code, motion, animation):
    ann = phone(motion=motion).join(code, "Ann")
    ann.page.evaluate("document.addEventListener('animationend', (e) => e.stopPropagation(), true)")
    server.do(code, "p1", "move", to="A2")
    expect(ann.find("#A2 [data-ui-changed]")).to_have_css("animation-name", animation)


def test_the_number_that_changed_last_is_marked(phone, server, code):
    ann = phone().join(code, "Ann")
    for counter, value in (("gold", "2"), ("fuel", "6")):
        server.do(code, "p1", "adjust", counter=counter, by=1)
        expect(ann.find("#p1 [data-ui-changed]")).to_have_text([value])


def test_the_eighth_tab_works(phone, code):
    ann = phone().join(code, "Ann")
    for _ in range(7):
        ann.page = ann.context.new_page()
        ann.open(f"/t/{code}").ready()
    ann.tap(PLUS_GOLD, "#p1")
    agree(code, ann)
    ann.page = ann.context.pages[0]
    ann.shows("p1", gold=2)


def test_the_second_sam_is_asked_for_another_name(phone):
    sam = phone().open("/new/fade").tap("Open the table").ready("lobby")
    sam.sit_down("Sam")
    other = phone().open(sam.page.url).type("Your name", "sam").tap("Sit down")
    other.sees("Sam is already at this table. Tap “That’s me”, or pick another name.")
    other.type("Your name", "<b>Sam</b>").tap("Sit down")
    expect(sam.find(".seats bdi")).to_have_text(["Sam", "<b>Sam</b>"])
    shapes = sam.find(".seats .piece use").evaluate_all("all => all.map(use => use.href.baseVal)")
    assert len(set(shapes)) == 2
