"""Every screen of every game: accessible in both themes, and nothing spilling over."""

import random

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from companion import registry
from companion.sheets import shelf
from tests.support import random_play

NAMES = ["Zoë", "李雷", "O'Neil", "<b>Al</b>", "=1+1 🦇", "W" * 60]
VIOLATIONS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] }))
  .violations.map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`)"""
# A theme changes only colours.
THEMES = {"light": {"runOnly": ["color-contrast", "link-in-text-block"]}, "dark": {}}
SPILLS = """() => [document.documentElement, ...document.querySelectorAll("main, dialog[open]")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName)"""
CLIPPED = """() => [...document.querySelectorAll("html, main, #board, .pane, #cards, .card")]
  .filter((e) => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
  .map((each) => each.id || each.tagName)"""
# An iPhone zooms in on a small field, and on a double tap.
ZOOMS = """() => [...document.querySelectorAll("body *")].filter((each) => {
  const { fontSize, touchAction } = getComputedStyle(each);
  const small = each.matches("input, select, textarea") && parseFloat(fontSize) < 16;
  return each.offsetWidth && (small || touchAction === "auto");
}).map((each) => `zooms: ${each.cloneNode().outerHTML}`)"""


def mid_game(server, game_id, options):
    code, rng = (
        server.table(game_id, random_play.seated(game_id, NAMES), **options),
        random.Random(1),
    )
    random_play.served_moves(server, code, rng, 26)
    return code


def faults(phone, themes=THEMES):
    """Of the screen as it stands: at 360x640 in both themes, and then with text at 200%."""
    page, found = phone.page, []
    if themes and not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        found += page.evaluate(VIOLATIONS, THEMES[theme])
    found += page.evaluate(SPILLS) + page.evaluate(ZOOMS)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    found += [f"{each} at 200%" for each in page.evaluate(SPILLS)]
    page.evaluate("document.documentElement.style.fontSize = ''")
    return [f"{page.url}: {each}" for each in found]


@pytest.fixture
def small(phone):
    return phone(size=(360, 640))


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_games_own_screens(server, small, game_id, options):
    code = mid_game(server, game_id, options)
    found = faults(small.join(code, "Zoë").tidy())
    # The middle and the shared screen arrange that same panel, so axe reads them in two games.
    again = THEMES if game_id in ("fade", "haunted_house") else ()
    own = THEMES if again or not (options or shelf.has(game_id)) else ()
    found += faults(small.tap("Menu").tap("Fix the table").tap("Zoë", "#dialog"), own)
    if not options:
        found += faults(small.open(f"/new/{game_id}"), own)
    if registry.load(game_id, options).main:
        found += faults(small.open(f"/t/{code}/middle").ready(), again)
    small.page.set_viewport_size({"width": 1280, "height": 720})
    small.open(f"/t/{code}/display").ready().page.wait_for_selector("img.qr")
    found += small.page.evaluate(CLIPPED)
    found += faults(small, again)
    assert not found


def test_the_playtest_report(server, small):
    for side in (3, 4, 5):
        code = server.table("fade", NAMES[:2], columns=side)
        server.do(code, None, "note", text="W" * 60)
        for player, status in (("p1", "escaped"), ("p2", "walled_in")):
            server.do(code, player, "adjust", counter="gold", by=side)
            server.do(code, player, "set_status", status=status)
        small.open(f"/t/{code}/recap")
    small.open("/new/fade").tap("Playtest report").sees("3 finished games")
    assert not faults(small.tap("Board size").sees("4 × 5").tap("The games that saw each"))


def test_the_games_own_dialogs(server, small):
    code, found = server.table("dungeon", NAMES), []
    for name in ("W" * 60, "Map"):
        server.do(code, "p1", "gain", name=name, text="Words " * 30)
        server.do(code, None, "add_poi", at="Entrance", name=name, needs="Key")
        server.do(code, None, "reveal", next_to="Entrance", name=name, override=True)
    server.do(code, "p6", "adjust", counter="health", by=-10)
    found += faults(small.join(code, "Zoë"))
    for taps in (
        [".room[data-focus]"],
        ["Chapter 1"],
        ["#p1 .hand > :last-child", "Give, discard", "+ Item or card"],
    ):
        for each in taps:
            small.tap(each)
        found += faults(small)
        small.tap("Close")
    code = server.table("gold_rush", map="_./.G")
    for player in ("p1", "p2"):
        server.do(code, player, "start", at="A0")
    server.do(code, None, "begin")
    server.do(code, "p1", "roll", die=4)
    found += faults(small.join(code, "Ann").tap("#A1").tap("Card"))
    code = server.table("survival_crawl", NAMES)
    server.do(code, "p1", "gain", name="Rope")
    found += faults(small.join(code, "Zoë").tap("Items"))
    found += faults(small.join(server.table("haunted_house", NAMES), "Zoë").sees("Who does"))
    for taps in (
        ["Medium", ".room"],
        ["Close", "Add a figure"],
        ["Close", "Menu", "End the game"],
    ):
        for each in taps:
            small.tap(each)
        found += faults(small)
    assert not found


def test_the_screens_that_every_game_shares(server, small):
    code = mid_game(server, "fade", {})
    found = faults(small.open("/new/fade").tap("Open the table").ready("lobby"))
    small.sit_down(NAMES[-1]).sees("Start the game")
    found += faults(small)
    found += faults(small.open(f"/t/{code}").sees("Who are you?"))
    small.tap("Close")
    for last in ("QR code", "Players", "Name, export, delete", None):
        taps = ["Menu", last] if last else ["Menu"]
        for each in taps:
            small.tap(each)
        found += faults(small)
        small.tap("Close")
    found += faults(small.tap("#latest > button"))
    found += faults(small.tap("Close").tap(small.find(".player[data-ui-mine] .value").first))
    for page in ("/", *(f"/t/{code}/{each}" for each in ("recap", "rules", "print", "history"))):
        found += faults(small.open(page))
    found += faults(small.tap(small.find(".entry button").first))
    found += faults(small.tap("Strike out"))
    code = mid_game(server, "dungeon", {})
    found += faults(small.open(f"/t/{code}").sees("to start on"))
    found += faults(small.tap("Close").tap("Menu").tap("Write a note"))
    found += faults(small.open(f"/t/{code}/history"))
    assert not found
