"""Print-and-play, as PDF."""

import io
from itertools import combinations
from urllib.parse import urlencode

import pytest
from pypdf import PdfReader

from companion.tables.seating import LOOKS

NOTHING_CUT = """() => [...document.querySelectorAll(".paper, .printed-card")]
  .every((e) => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)"""
SIZES = """(cards) => cards.map((each) => {
  const { width, height } = each.getBoundingClientRect();
  return [each.innerText, Math.round(width * 25.4 / 96), Math.round(height * 25.4 / 96)];
})"""
# A page shows the drawing through <use>, where no rule that names an ancestor reaches it.
AS_USED = """(roots) => {
  document.body.className = "";
  document.body.append(roots.ownerSVGElement);
}"""
# Each number's ink, as the browser's font draws it, in the drawing's units.
NUMBERS = """(texts) => texts.map((text) => {
  const { e, f } = text.parentElement.parentElement.transform.baseVal[0].matrix;
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(text);
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const ink = pen.measureText(text.textContent);
  const [x, y] = [e + Number(text.getAttribute("x")), f + Number(text.getAttribute("y"))];
  const half = text.getComputedTextLength() / 2;
  return [x - half, y - ink.actualBoundingBoxAscent, x + half, y + ink.actualBoundingBoxDescent];
})"""
PAGES = """(pages) => pages.map((page) => {
  const { x, y, width, height } = page.viewBox.baseVal;
  const shown = page.getBoundingClientRect();
  return [x, y, x + width, y + height, shown.width / width, shown.height / height];
})"""
BOARDS = {
    "ours": ("", 117),
    "tiny": ("tunnel: entrance exit", 2),
    "long numbers": ("tunnel: entrance 9000-9199 exit\nevents: 9010-9037", 202),
    "five abreast": (
        "\n".join(f"tunnel: entrance {n}01-{n}60 exit" for n in range(1, 6)),
        302,
    ),
}
DECKS = {
    "fade": (3, 30, {"BLOCKED": 2, "Exit": 1, "Gold +1": 3, "Tunnel": 2, "Screams": 2}),
    "cave_race": (
        10,
        28,
        {"Gold +3": 9, "Gold +6": 7, "Diamond": 4, "Rubble, odd": 4, "Rubble, even": 4},
    ),
    "gold_rush": (
        8,
        85,
        {"Boulder": 3, "Oil": 3, "Booster": 6, "Wall": 12, "Marker": 24, "Spare:": 1},
    ),
}


@pytest.mark.parametrize("game", DECKS)
def test_each_deck_prints_whole_on_both_papers(phone, game):
    count, cards, some = DECKS[game]
    host = phone().open(f"/new/{game}")
    if game != "cave_race":
        host.type("Rows", "6")
    host.tap("Print and play")
    for paper, width in (("Letter", 612), ("A4", 595)):
        host.tap(paper).page.wait_for_url(f"**paper={paper.lower()}*")
        pages = PdfReader(io.BytesIO(host.page.pdf(prefer_css_page_size=True))).pages
        assert [round(page.mediabox.width) for page in pages] == [width] * count
        assert host.find(".paper").count() == count
        text = " ".join(" ".join(page.extract_text() for page in pages).split())
        assert {name: text.count(name) for name in some} == some
        assert "You also need" in text
        assert host.find(".printed-piece").count() == LOOKS
        assert host.page.evaluate(NOTHING_CUT)
        assert host.find(".printed-card").count() == cards


def test_gold_rushs_markers_and_spares_are_the_size_of_its_squares(phone):
    page = phone().open("/games/gold_rush/print").page
    page.emulate_media(media="print")
    sizes = page.locator(".printed-card").evaluate_all(SIZES)
    for words in ("Get here first", "Spare", "Marker"):
        assert {(wide, tall) for text, wide, tall in sizes if words in text} == {(47, 47)}


def test_the_longest_name_and_the_most_markers_fit_their_pages(phone, server):
    own = {name: {"fuel": -999, "sanity": -999, "gold": -999} for name in ("W" * 60, "W" * 14)}
    deck = {"exit": 1, "dynamite": 161, **dict.fromkeys(own, 1)}
    host = phone().open(f"/t/{server.table('fade', own_cards=own, deck=deck)}/print")
    assert host.find(".printed-strip").count() == 161
    assert host.page.evaluate(NOTHING_CUT)


def test_no_cut_of_a_board_goes_through_a_number_and_its_pages_join(phone):
    host = phone()
    for name, (board, tiles) in BOARDS.items():
        host.open(f"/games/cave_race/print?{urlencode({'board': board})}")
        assert host.page.evaluate(NOTHING_CUT)
        pages = host.find(".board-page").evaluate_all(PAGES)
        host.find("#roots").evaluate(AS_USED)
        numbers = host.find("#roots text").evaluate_all(NUMBERS)
        assert len(numbers) == tiles
        for left, top, right, bottom in numbers:
            on = [p for p in pages if p[0] < left < right < p[2] and p[1] < top < bottom < p[3]]
            assert len(on) == 1, (name, left, top)
        assert not [pair for pair in combinations(numbers, 2) if overlap(*pair)], name
        assert not [pair for pair in combinations(pages, 2) if overlap(*pair)], name
        area = sum((p[2] - p[0]) * (p[3] - p[1]) for p in pages)
        assert area == pages[-1][2] * pages[-1][3], "there is no gap"
        assert {round(scale, 2) for p in pages for scale in p[4:]} == {2.9}, "one scale"


def overlap(one, other):
    return all(one[n] < other[n + 2] and other[n] < one[n + 2] for n in (0, 1))
