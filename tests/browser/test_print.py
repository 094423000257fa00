"""Print-and-play, as PDF."""

import io

import pytest
from pypdf import PdfReader

NOTHING_CUT = """() => [...document.querySelectorAll(".paper, .printed-card")]
  .every((e) => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)"""
DECKS = {
    "fade": (2, 30, {"Exit": 1, "Gold +1": 3, "Tunnel": 2, "Screams": 2}),
    "cave_race": (
        9,
        28,
        {"Gold +3": 9, "Gold +6": 7, "Diamond": 4, "Rubble, odd": 4, "Rubble, even": 4},
    ),
    "gold_rush": (6, 60, {"Gold": 1, "Grue": 1, "Boulder": 3, "Oil": 3, "Booster": 6, "Wall": 6}),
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
        assert "our" in text
        assert host.page.evaluate(NOTHING_CUT)
        assert host.find(".printed-card").count() == cards
