"""The play screen holds still, and shows what matters. Every registered game is in these."""

import random

import pytest
from playwright.sync_api import expect

from companion import registry
from tests.support import random_play

STEPS = 10
IN_EVERY_GAME = ("BUTTON dialogs/menu", "BUTTON dialogs/latest", "BUTTON opens")
REACH = """const inReach = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};"""
MINE = f"""() => {{ {REACH}
  const foot = document.querySelector("tr[data-choices]") ? "#foot" : "#foot .keys > button";
  const mine = `.player[data-ui-mine] .dial:not([hidden]) button, ${{foot}}, #undo`;
  return [...document.querySelectorAll(mine)].filter((each) => each.offsetParent).map((each) => {{
    const {{ x, y, width, height }} = each.getBoundingClientRect();
    return {{ box: [x, y, width, height], fit: inReach(each) && Math.min(width, height) > 43.5 }};
  }});
}}"""
# One control of each kind that does not repeat. Those that leave the page have tests of their own.
KINDS = f"""() => {{ {REACH}
  const kinds = {{}};
  const controls = "body > :not(dialog) :is(button, [data-act], [data-open])";
  for (const each of document.querySelectorAll(controls)) {{
    if (each.matches("[data-by], [data-repeats], [hx-post], :disabled") || !inReach(each)) continue;
    const {{ act = "{{}}", open = "", opens }} = each.dataset;
    const other = open.split("?")[0] || (opens && "opens") || each.className;
    const type = JSON.parse(act).type ?? (each.id === "undo" ? "undo" : other);
    const {{ x, y, width, height }} = each.getBoundingClientRect();
    (kinds[`${{each.tagName}} ${{type}}`] ??= []).push([x + width / 2, y + height / 2]);
  }}
  return kinds;
}}"""
OUT_OF_SIGHT = """(wanted) => wanted.flatMap((selector) => {
  const found = [...document.querySelectorAll(selector)];
  const cut = (each) => {
    const box = each.getBoundingClientRect();
    const zone = each.closest("#others, .card, #panel").getBoundingClientRect();
    const inside = box.left > zone.left - 1 && box.right < zone.right + 1;
    const floor = Math.min(zone.bottom + 1, innerHeight);
    return !(box.width && inside && box.top > zone.top - 4 && box.bottom < floor);
  };
  return found.length && !found.some(cut) ? [] : [selector];
})"""
PAGE_SCROLLS = """() => [document.documentElement, document.body]
  .some((each) => each.scrollHeight > innerHeight || each.scrollWidth > innerWidth)"""
KEYS = "#foot:not([data-ui-chooses]) .keys > button, #foot[data-ui-chooses] #cell-choices > button"
NUMBERS = [
    ".player[data-ui-mine] .dial:not([hidden], .crowded :not(.main)) b",
    ".other:not([data-ui-me]) .main b",
]
FACING = """(cards) => cards.map((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  const [across, down] = [x + width / 2 - innerWidth / 2, y + height / 2 - innerHeight / 2 + 48];
  const turn = (parseFloat(getComputedStyle(card).rotate) || 0) * Math.PI / 180;
  const outward = -Math.sin(turn) * across + Math.cos(turn) * down;
  return { outward, angle: Math.atan2(down, across) };
})"""
ONE_LINE = "b => b.scrollWidth <= b.parentElement.clientWidth && b.offsetHeight < b.offsetWidth"
DIGIT_HEIGHT = """(figure) => {
  const pen = document.createElement("canvas").getContext("2d");
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(figure);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return pen.measureText("0").actualBoundingBoxAscent;
}"""


def resize(phone, width, height):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.evaluate(
        "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
    )


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_double_tap_records_one_entry_at_most_and_my_counters_stay_put_and_in_sight(
    phone, server, game_id, options
):
    code, rng = server.table(game_id, "Ann Bo Cy Di", **options), random.Random(game_id)
    if characters := registry.load(game_id, options).characters:
        server.do(code, "p1", "pick", character=characters[0].id)
    ann = phone(size=(360, 640)).join(code, "Ann")
    at_first, recorded = ann.page.evaluate(MINE), 0
    tried = set() if game_id in ("fade", "spades") else {*IN_EVERY_GAME}
    assert len(at_first) >= {"forbidden_island": 1, "hanabi": 1, "five_dice": 2}.get(game_id, 4)
    for _ in range(STEPS):
        random_play.served_moves(server, code, rng)
        now = ann.catches_up(code).page.evaluate(MINE)
        assert all(each["fit"] for each in now)
        for each, was in zip(now, at_first, strict=True):
            assert each["box"] == pytest.approx(was["box"], abs=2)

        recorded += double_tap_a_new_kind(ann, tried, rng)
    assert len(tried - {*IN_EVERY_GAME}) >= 2
    assert recorded or not ann.find("#panel [data-act]:not(#redo, .quiet)").count()
    check_every_size(ann.catches_up(code))


def double_tap_a_new_kind(phone, tried, rng):
    """Gives how many entries that recorded."""
    server, code, kinds = phone.server, phone.code, phone.page.evaluate(KINDS)
    if not (kind := min(set(kinds) - tried, default=None)):
        return 0
    tried.add(kind)
    seq, apart = server.seq(code), rng.uniform(0.15, 0.9)
    phone.unguarded().poke(rng.choice(kinds[kind]), 2, apart)
    recorded = server.seq(code) - seq
    assert recorded <= 1, (kind, apart)
    if server.view(code)["outcome"]:
        server.do(code, None, "undo")
    phone.tidy()
    return recorded


@pytest.mark.parametrize(
    ("game_id", "path", "size"),
    [
        ("king_of_tokyo", "/middle", (390, 844)),
        ("fade", "", (844, 390)),
        ("dungeon", "", (1280, 720)),
    ],
)
def test_a_double_tap_records_one_entry_at_most_in_the_other_layouts(
    phone, server, game_id, path, size
):
    code, rng = server.table(game_id, "Ann Bo Cy Di"), random.Random(game_id)
    ann = phone(size=size).join(code, "Ann").open(f"/t/{code}{path}").ready()
    tried, recorded = set(), 0
    for _ in range(STEPS):
        random_play.served_moves(server, code, rng)
        recorded += double_tap_a_new_kind(ann.catches_up(code), tried, rng)
    assert len(tried) >= 4
    assert recorded


def check_every_size(ann):
    boarded = ann.find("#board").count()
    numbers, mine = NUMBERS, "#p1"
    if ann.find("#foot").count():
        numbers, mine = ["#pad-names", "#pad-totals", KEYS], "#foot"
    elif ann.find(".alike").count():
        numbers = ["#shared .dial:not([hidden]) b"]
    for size in ((360, 640), (390, 844), (640, 360), (844, 390), (1280, 720)):
        resize(ann, *size)
        wanted = ["#prompt", "#undo", *numbers, *["#board"] * boarded]
        wanted += [] if size == (360, 640) and ann.find(".crowded").count() else ["#latest"]
        assert not ann.page.evaluate(OUT_OF_SIGHT, wanted), size
        assert not ann.page.evaluate(PAGE_SCROLLS), size
        stage = ann.find("#board" if boarded else "#others").bounding_box()
        assert stage["height"] >= (130 if boarded else 92), size
        if size[0] > size[1]:
            assert stage["x"] + stage["width"] <= ann.find(mine).bounding_box()["x"], size


def test_nothing_covers_a_lit_room(phone, server):
    code = server.table("dungeon", "Ann Bo Cy Di")
    server.do(code, None, "event", then=[{"type": "reveal", "next_to": "Entrance"}] * 4)
    ann = phone(size=(360, 640)).join(code, "Ann")
    board = ann.find("#board").bounding_box()
    for tool in ann.find("#stage button").all():
        box = tool.bounding_box()
        assert box["x"] >= board["x"] + board["width"] or box["y"] >= board["y"] + board["height"]
    expect(ann.find(".room.lit")).to_have_count(4)


def test_life_8000_stays_on_one_line_with_large_text_and_on_a_phone_on_its_side(phone, server):
    code = server.table("life_totals")
    for player in ("p1", "p2"):
        server.do(code, player, "adjust", counter="life", by=7980)
    ann = phone().join(code, "Ann")
    for path in ("", "/middle"):
        ann.open(f"/t/{code}{path}").ready()
        ann.page.evaluate("document.documentElement.style.fontSize = '200%'")
        for size in ((360, 640), (640, 360)):
            resize(ann, *size)
            totals = ann.find(".main b").locator("visible=true")
            expect(totals).to_have_text(["8000", "8000"])
            for total in totals.all():
                expect(total).to_be_in_viewport(ratio=0.99)
                assert total.evaluate(ONE_LINE)


def test_twelve_players_each_have_a_colour_and_a_shape_and_all_are_in_sight(phone, server):
    code = server.tally([f"N{number}" for number in range(12)])
    first = phone(size=(360, 640)).join(code, "N0")
    looks = first.find(".player .piece").evaluate_all(
        """all => all.map((piece) => [
          getComputedStyle(piece).fill,
          document.querySelector(piece.firstChild.href.baseVal).innerHTML,
        ])"""
    )
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [12, 12]
    assert not first.page.evaluate(OUT_OF_SIGHT, NUMBERS)
    first.tap(".who", "#p12-other").tap("+10", "#p12").shows("p12", points=10)


def test_the_latest_tells_no_false_story_and_a_tap_opens_the_rest(phone, server):
    code = server.fade()
    for square, card in (("B1", "trip"), ("B2", "dynamite")):
        server.do(code, "p1", "move", to=square)
        server.do(code, "p1", "flip", card=card)
    bo = phone().join(code, "Bo").sees("Ann steps to B2, then flips Dynamite", "#latest")
    whole = "Ann steps to B1, then flips Trip, then steps to B2, then flips Dynamite"
    bo.tap("#latest > button").sees(whole, "#dialog").sees("(−2 for Trip", "#dialog")


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
def test_the_middle_of_the_table_faces_each_player_in_seating_order(phone, server, count):
    code = server.table("life_totals", [f"N{number}" for number in range(count)])
    device = phone().join(code).tap("Middle of the table").ready("middle")
    for size in ((390, 844), (844, 390)):
        resize(device, *size)
        seats = device.find(".player").evaluate_all(FACING)
        assert all(seat["outward"] > 0 for seat in seats)
        angles = [seat["angle"] for seat in seats]
        assert sum(angles[n - 1] > angles[n] for n in range(count)) == 1, "once round, clockwise"
        for number in range(1, count + 1):
            device.tap('.main > [data-by="-1"]', f"#p{number}", scroll=False)
    assert [each["counters"]["life"] for each in server.view(code)["players"]] == [18] * count


WITH_A_MAIN_COUNTER = [each for each in random_play.layouts() if registry.load(*each).main]


def test_the_middle_of_the_table_has_digits_of_90_px_for_four(phone, server):
    device = phone()
    for game_id, options in WITH_A_MAIN_COUNTER:
        code = server.table(game_id, "Ann Bo Cy Di", **options)
        figures = device.open(f"/t/{code}/middle").ready().find(".player .main b")
        assert min(figures.evaluate_all(f"all => all.map({DIGIT_HEIGHT})")) >= 90, game_id


def test_two_fingers_at_once_both_count_and_the_pad_faces_its_player(phone, server):
    code = server.table("life_totals", "Ann Bo Cy Di")
    device = phone(has_touch=True).open(f"/t/{code}/middle").ready()
    spots = [device.spot('.main > [data-by="-1"]', each) for each in ("#p1", "#p3")]
    fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
    session = device.context.new_cdp_session(device.page)
    for kind, down in (("touchStart", fingers), ("touchEnd", [])):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": down})
    device.shows("p1", life=19).shows("p3", life=19).tap(".main small", "#p3")
    expect(device.find("#keypad")).to_have_css("rotate", "270deg")
    expect(device.find("#keypad")).to_be_in_viewport(ratio=0.99)
    device.enter("7", "Subtract").shows("p3", life=12)


@pytest.mark.parametrize("path", ["", "/middle", "/display"])
def test_the_screen_is_kept_on_by_a_clip_that_has_sound_and_does_not_loop(phone, server, path):
    ann = phone().join(server.fade(), "Ann")
    ann.open(f"/t/{ann.code}{path}").ready()
    expect(ann.find("[playsinline]")).to_have_count(0)
    (ann if path else ann.tap("Menu")).tap("Keep the screen on")
    ann.page.wait_for_function("() => document.querySelector('video').currentTime > 0")
    clip = ann.find("[playsinline]")
    assert clip.evaluate("v => !v.muted && !v.loop && v.webkitAudioDecodedByteCount > 0")
    clip.evaluate("v => { v.currentTime = 3 }")
    ann.page.wait_for_function("() => document.querySelector('video').currentTime < 2")
    assert ann.tap("Keep the screen on").find(clip).evaluate("v => v.paused")
