"""The turn clock on real pages. Their time stands still unless a test moves it."""

import re

from playwright.sync_api import expect

BOXES = """() => [...document.querySelectorAll("#panel > *, #panel button, .bar")]
  .map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width)"""
FITS = """(clock) => {
  const [own, room, prompt] = [clock, clock.parentElement, clock.closest("#prompt")]
    .map((each) => each.getBoundingClientRect());
  const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.bottom <= b.bottom + 1;
  const clear = [...document.querySelectorAll("#prompt > :not(#clock)")].every((each) => {
    const box = each.getBoundingClientRect();
    return box.left >= room.right || box.right <= room.left || box.bottom <= room.top + 1;
  });
  return own.width > 0 && inside(own, room) && inside(room, prompt) && clear;
}"""
DAY = 24 * 3600


def clock(phone):
    return phone.page.get_by_role("timer", name="This turn")


def test_one_phone_switches_it_for_every_screen_and_nothing_else_moves(phone, server):
    code = server.fade()
    ann, other, asked = phone(size=(360, 640)).join(code, "Ann"), phone(size=(640, 360)), []
    other.altered.on("request", lambda request: asked.append(request.url))
    other.join(code, "Bo").tap("Menu").tap("Write a note").page.fill("dialog textarea", "Half")
    before = [each.page.evaluate(BOXES) for each in (ann, other)]
    assert asked and not [each for each in asked if re.search("clock|/now", each)]

    ann.tap("Menu").tap("Turn clock")
    for each, boxes in zip((ann, other), before, strict=True):
        expect(clock(each)).to_have_text(re.compile(r"^\d:\d\d$"))
        expect(each.page.locator("#clock")).to_have_css("position", "absolute")
        assert each.page.evaluate(BOXES) == boxes
        assert clock(each).evaluate("clock => !clock.closest('[aria-live], [role=status]')")
    expect(other.page.locator("dialog textarea")).to_have_value("Half")

    other.open(f"/t/{code}/display").ready()
    expect(clock(other)).to_be_visible()
    expect(ann.tap("Menu").find("Turn clock")).to_have_attribute("aria-pressed", "true")
    ann.tap("Turn clock")
    for each in (ann, other):
        expect(each.page.locator("#clock, link[href*=clock]")).to_have_count(0)
    ann.unguarded().tap("Menu").tap("Turn clock")
    expect(clock(other)).to_have_text(re.compile(r"^\d:\d\d$"))


def test_it_goes_by_the_hosts_time_whatever_the_phone_says(phone, server):
    code = server.table("dungeon")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.call("POST", f"/t/{code}/clock", "on=yes", form)[0] == 204
    began = float(re.search(r'reading="\S+ (\S+)', server.call("GET", f"/t/{code}")[1])[1])
    ann, host = phone(size=(360, 640)), {"now": began + 65.5}
    ann.page.route("**/now", lambda route: route.fulfill(json=host) if host else route.abort())
    ann.altered.clock.set_fixed_time(began - 3 * DAY)
    expect(clock(ann.join(code, "Ann"))).to_have_text("1:05")

    # Its owner puts the phone's time right.
    host["now"] += 10
    ann.altered.clock.set_fixed_time(host["now"])
    expect(clock(ann)).to_have_text("1:15")

    # It sleeps, and wakes with the host out of reach.
    host.clear()
    ann.pocketed(True).altered.clock.set_fixed_time(began + 1728.5)
    expect(clock(ann.pocketed(False))).to_have_text("28:48")
    host["now"] = began + 1728.5
    for screen, size in (("/middle", (360, 640)), ("/display", (1280, 720)), ("", (640, 360))):
        ann.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        expect(clock(ann.open(f"/t/{code}{screen}").ready())).to_have_text("28:48")
        assert clock(ann).evaluate(FITS), screen

    # The pause has become a break.
    host["now"] = began + 1801
    ann.altered.clock.set_fixed_time(host["now"])
    expect(clock(ann)).to_have_text("0:00")
    expect(clock(ann)).to_have_attribute("data-ui-stopped", "")
    server.do(code, "p1", "end_turn")
    began = float(clock(ann.catches_up(code)).get_attribute("reading").split()[1])
    host["now"] = began + 7.5
    ann.altered.clock.set_fixed_time(host["now"])
    expect(clock(ann)).to_have_text("0:07")
    server.do(code, None, "win_chapter")
    expect(clock(ann)).to_have_count(0)
