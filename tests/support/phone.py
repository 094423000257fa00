"""A browser with a player's verbs."""

import io
import re
import shutil
import time
from contextlib import suppress

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.support import in_page

CHROMIUM_ARGUMENTS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP localhost 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Fewer processes and threads, for a machine whose cores the tests keep busy.
    "--in-process-gpu",
    "--js-flags=--single-threaded",
    # Each window would load two pages of its own for the address bar, which doubles the cost of a
    # phone. This list replaces Playwright's, so it repeats what matters from that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,RenderDocument,HttpsUpgrades,MediaRouter,OptimizationHints,Translate",
]
PATIENCE_MS = 20_000
# Chromium logs each refusal and each failed connection itself. Those are no faults of a page.
# Asking any other origin is one, and is logged as a breach of the content security policy.
EXPECTED = re.compile(r"Failed to load resource: (net::|.* status of (40[039]|41[03]|429|503))")
# The topmost dialog, or else the page.
IN_FRONT = "html, dialog[open] >> nth=-1"


def launch(playwright):
    """A Chromium on PATH, or else the one that Playwright has fetched."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    on_path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=on_path, args=CHROMIUM_ARGUMENTS)


class Phone:
    SIZE = (390, 844)

    def __init__(self, chromium, server, size=SIZE, theme="dark", motion="reduce", **more):
        self.server = server
        self.faults = []
        self.taps = 0
        self.origins = set()
        self.is_altered = False
        self._touch = more.get("has_touch", False)
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = chromium.new_context(
            viewport=viewport, color_scheme=theme, reduced_motion=motion, **more
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda event: self.faults.append(event.error.message))
        self.page = self.context.new_page()
        self.page.on("framenavigated", self._visited)

    @property
    def altered(self):
        """The page, for what cannot be wiped off it: a clock, a first script or a listener."""
        self.is_altered = True
        return self.page

    def _visited(self, frame):
        if frame.url != "about:blank":
            self.origins.add("/".join(frame.url.split("/")[:3]))

    def _logged(self, line):
        if line.type == "error" and not EXPECTED.match(line.text):
            self.faults.append(f"{line.text} at {line.location['url']}")

    def open(self, address):
        """A page may ask something as it loads, such as whose phone it is. That is waited for."""
        self.page.goto(address if "://" in address else self.server.url + address)
        return self.until("() => !document.querySelector('dialog[aria-busy]')")

    def until(self, condition, given=None):
        """Waits for a function to be true of what it is given, here or on the next page."""
        self._outcome(condition, given)
        return self

    def _outcome(self, condition, given=None):
        waiting = in_page.UNTIL.format(condition=condition, patience=PATIENCE_MS)
        while True:
            try:
                return self.page.evaluate(waiting, given)
            except Error as error:
                if "navigation" not in error.message:
                    raise

    def has(self, selector):
        return self.until("(selector) => document.querySelector(selector)", selector)

    def join(self, code, name=None):
        """Open a game in progress, as that player or with no seat."""
        if name is None:
            self.open(f"/t/{code}").page.get_by_role("button", name="No seat").click()
            return self.ready()
        # The seat is taken from outside, which spares a page load.
        key = [each["name"] for each in self.server.view(code)["players"]].index(name) + 1
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in self.context.cookies())
        if new := self.server.sit(code, key, cookies):
            name, _, value = new.partition(";")[0].partition("=")
            self.context.add_cookies([{"name": name, "value": value, "url": self.server.url}])
        return self.open(f"/t/{code}").ready()

    def sit_down(self, name):
        return self.type("Your name", name).tap("Sit down").seated()

    def seated(self):
        return self.has('body:not([data-seat=""])[data-ui-ready]')

    def host(self, *names):
        """From a set-up page: open the table, seat these players with the first as ours, start."""
        self.tap("Open the table").ready("lobby").sit_down(names[0])
        for name in names[1:]:
            self.type("Someone with no phone", name).tap("Add").sees(name, ".seats")
        return self.tap("Start the game").ready("play")

    def turn(self, *taps):
        """These taps and no scrolling, once the newest entry is on the screen."""
        self.catches_up(self.code)
        for each in taps:
            self.tap(each, scroll=False)
        return self

    def press(self, *controls):
        """By keyboard alone."""
        for each in controls:
            self.tab_to(each).find(each).evaluate(in_page.AIM)
            self.page.keyboard.press("Enter")
            self.settled()
        return self

    def ready(self, screen=""):
        return self.has(f"body{screen and '.'}{screen}[data-ui-ready]")

    def find(self, what, within=None):
        """By a selector that begins with `#`, `.` or `[`; else a control, by its name."""
        if not isinstance(what, str):
            return what
        scope = self.page.locator(within or IN_FRONT)
        if what[0] in "#.[":
            return (scope if within else self.page).locator(what)
        found = scope.locator("summary", has_text=what)
        for role in ("button", "link", "checkbox"):
            found = found.or_(scope.get_by_role(role, name=what, exact=True))
        return found

    def tap(self, what, within=None, *, scroll=True):
        """Tap, and wait until it has counted. With `scroll=False` it must already be in view."""
        for _ in range(3):
            self._touch_once(what, within, scroll)
            if self._outcome(in_page.LANDED) != "missed":
                self.taps += 1
                return self
        raise AssertionError(f"{what} never holds still")

    def _touch_once(self, what, within, scroll):
        target, spot = self.find(what, within), None
        if isinstance(what, str):
            with suppress(Error):
                spot = self.page.evaluate(in_page.FIND_AND_AIM, [what, within, scroll])
        if spot is None:
            # This is slower, but waits for it or its page to come, and fails if there are several.
            spot = target.evaluate(in_page.AIM_A_TAP, scroll)
        if not (scroll or spot["inView"]):
            expect(target).to_be_in_viewport(ratio=0.99)
        if spot["ready"]:
            finger = self.page.touchscreen.tap if self._touch else self.page.mouse.click
            finger(spot["x"], spot["y"])
        else:
            # Playwright waits for it, or scrolls it to a spot that cannot be foreseen.
            self.unguarded()
            target.tap() if self._touch else target.click()

    def spot(self, what, within=None):
        """The middle of a control, once it is in view and no longer guarded."""
        target = self.find(what, within)
        target.scroll_into_view_if_needed()
        target.evaluate(in_page.AIM)
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def poke(self, spot, times=1, apart=0.15):
        """A finger that comes down there, whatever is under it by then.

        Each tap carries its own time, so that a busy machine does not pull a double tap apart.
        """
        session, began = self.context.new_cdp_session(self.page), time.time()
        for number in range(times):
            when = began + number * apart
            time.sleep(max(0, when - time.time()))
            at = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1, "timestamp": when}
            for kind in ("mousePressed", "mouseReleased"):
                session.send("Input.dispatchMouseEvent", {"type": kind, **at})
        session.detach()
        return self.settled()

    def swipe(self, spot, across, down):
        """A real touch that comes down there, and slides that far."""
        session = self.context.new_cdp_session(self.page)
        for step in range(11):
            finger = {"x": spot[0] + across * step / 10, "y": spot[1] + down * step / 10}
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        return self.settled()

    def unguarded(self):
        """Wait until a tap anywhere would count."""
        return self.until(in_page.UNGUARDED)

    def tidy(self):
        """Put away whatever a tap has opened."""
        self.page.evaluate(in_page.TIDY)
        return self

    def double_tap(self, what, within=None, apart=0.15):
        return self.poke(self.spot(what, within), 2, apart)

    def enter(self, keys, result="OK"):
        """On the open number pad."""
        for key in keys:
            self.tap(f'[data-key="{key}"]', "#keypad")
        return self.tap(self.page.locator(".results button", has_text=result))

    def write(self, *numbers):
        """On a sheet's pad, from the cell that it is at. Only the taps beyond the digits count."""
        for number in numbers:
            for key in str(number).replace("-", "−"):
                self.tap(f'[data-key="{key}"]', "#foot")
                self.taps -= 1
            self.tap("#write")
        return self

    def settled(self):
        return self.until(in_page.IDLE)

    def pocketed(self, hidden):
        self.page.evaluate(in_page.HIDE, hidden)
        return self

    def tab_to(self, what):
        target = self.find(what)
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return self
        raise AssertionError(f"the keyboard never reaches {what}")

    def type(self, label, text):
        with suppress(Error):
            if text and self.page.evaluate(in_page.SELECT_FIELD, label):
                self.page.keyboard.insert_text(text)
                return self
        self.page.get_by_label(label).locator("visible=true").fill(text)
        return self

    def dial(self, player, counter):
        return self.page.locator(f'#{player} .dial[data-counter="{counter}"]')

    def sees(self, text, within="body"):
        with suppress(Error):
            return self.until(in_page.CONTAINS, [within, text])
        # This takes any of Playwright's selectors, and says what is there instead.
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)
        return self

    def reads(self, selector, texts):
        """The elements of a selector have just these texts."""
        with suppress(Error):
            return self.until(in_page.READS, [selector, texts])
        expect(self.page.locator(selector)).to_have_text(texts)
        return self

    def shows(self, player, **counters):
        for counter, value in counters.items():
            self.reads(f'#{player} .dial[data-counter="{counter}"] .value b', [str(value)])
        return self

    def catches_up(self, code):
        return self.has(f'#panel[data-seq="{self.server.seq(code)}"]')

    def scan(self):
        """What a camera reads from the QR code on this screen."""
        picture = self.page.locator("img.qr")
        expect(picture).not_to_have_js_property("naturalWidth", 0)
        [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.screenshot())))
        return code.text

    @property
    def code(self):
        return self.page.url.partition("/t/")[2][:8]


def agree(code, *phones):
    """Every phone shows the server's newest entry, with its counters."""
    players = phones[0].server.view(code)["players"]
    expected = [str(value).replace("-", "−") for p in players for value in p["counters"].values()]
    for phone in phones:
        phone.catches_up(code).reads(".player .value b", expected)
