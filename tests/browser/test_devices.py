"""What iPhones and old browsers do, acted out in Chromium."""

from playwright.sync_api import expect

NO_HAS = """{
  const real = document.querySelector.bind(document);
  document.querySelector = (selector) => real(selector.replace(":has(", ":unknown("));
}"""
KEEP_SOUND = """window.AudioContext = class extends AudioContext {
  constructor() { super(); window.sound = this; }
}"""
UNDER_THE_NOTCH = """() => [...document.querySelectorAll("a, button, input, h1, .toast")]
  .filter((each) => !each.closest("#board, .sideways, .filters, .tray"))
  .filter((each) => {
    const { left, right, width } = each.getBoundingClientRect();
    return width > 1 && (left < 47 || right > innerWidth - 47);
  }).map((each) => `${location.pathname}: ${each.outerHTML.slice(0, 80)}`)"""
RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


def test_only_an_old_browser_is_told_so(phone, server):
    path, old = f"/t/{server.fade()}", phone(size=(320, 568))
    old.altered.add_init_script(NO_HAS)
    expect(old.open(path).sees("needs iOS 15.4", ".too-old").find(".too-old")).to_be_in_viewport()
    expect(old.page.locator("body > :visible")).to_have_count(1)
    expect(phone().open(path).ready().find(".too-old")).to_have_count(0)


def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(phone, server):
    code, ann = server.fade(), phone(size=(844, 390))
    session = ann.context.new_cdp_session(ann.altered)
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
    ann.join(code, "Ann").tap("#undo").page.evaluate(
        "document.querySelector('main').insertAdjacentHTML('beforeend', '<p class=toast>No')"
    )
    found = ann.page.evaluate(UNDER_THE_NOTCH)
    for path in ("/", *(f"/t/{code}/{each}" for each in ("history", "display", "middle"))):
        found += ann.open(path).page.evaluate(UNDER_THE_NOTCH)
    ann.open("/new/fade").tap("Open the table").ready("lobby").sees("scan with the Camera app")
    assert not found + ann.page.evaluate(UNDER_THE_NOTCH)


def test_the_chime_comes_back_after_the_screen_was_locked(phone, server):
    code, bo = server.fade(), phone()
    bo.altered.add_init_script(KEEP_SOUND)
    bo.join(code, "Bo").tap("Menu").tap("Chime on my turn").tap("Close")
    server.do(code, "p1", "move", to="A2")
    for wake in (lambda: server.do(code, "p1", "flip", card="hole"), lambda: bo.tap("Menu")):
        assert bo.page.evaluate("sound.suspend().then(() => sound.state)") == "suspended"
        wake()
        bo.page.wait_for_function("() => sound.state === 'running'")


def test_a_page_that_back_restores_stays_while_the_host_is_away(phone, server):
    ann = phone().join(server.fade(), "Ann").tap("Menu")
    ann.context.set_offline(True)
    with ann.page.expect_event("requestfailed", lambda request: ".svg?" in request.url):
        ann.page.evaluate(RESTORE)
    expect(ann.find("#dialog")).to_be_hidden()
    ann.shows("p1", gold=1)


def test_a_history_that_back_restores_is_loaded_again_once_the_host_answers(phone, server):
    code = server.tally()
    ann = phone().join(code, "Ann").open(f"/t/{code}/history")
    ann.context.set_offline(True)
    server.do(code, "p1", "adjust", counter="points", by=417)
    ann.page.evaluate(RESTORE)
    ann.has("body[data-ui-away]").context.set_offline(False)
    ann.sees("417", ".page")


def test_back_from_a_rule_keeps_the_form_that_it_refused(phone, server):
    code = server.table("dungeon")
    server.do(code, None, "add_poi", at="Entrance", name="Door", needs="Key")
    ann = phone().join(code, "Ann").tap("Resolve Door").tap("+ Note").type("The note", "It creaks")
    ann.tap("Record").sees("The rule", ".problem").page.evaluate(RESTORE)
    ann.tap("Do it anyway").sees("It creaks", "#latest")


def test_a_request_that_leaving_cuts_short_is_no_failure_without_beforeunload(phone):
    host = phone().open("/").type("Join with a code", "K7QM2XDP")
    host.altered.clock.install()
    host.altered.clock.pause_at(4e9)
    host.page.route("**/join", lambda route: route.abort())
    with host.page.expect_event("requestfailed"):
        host.find("Join").click()
    host.page.evaluate("dispatchEvent(new Event('pagehide'))")
    host.altered.clock.run_for(5000)
    expect(host.find(".problem")).to_have_count(0)
