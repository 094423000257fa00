"""Fade in the Dark's deck on paper."""

import io

import pytest
from pypdf import PdfReader


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_the_deck_for_the_chosen_grid_prints_whole(phone, paper, width):
    host = phone().open("/new/fade").type("Rows", "6").tap("Print and play").tap(paper)
    host.sees("5 by 6 cave. The mix of cards is ours.")
    pages = PdfReader(io.BytesIO(host.page.pdf(prefer_css_page_size=True))).pages
    assert [round(page.mediabox.width) for page in pages] == [width, width]
    text = "".join(page.extract_text() for page in pages)
    counts = {name: text.count(name) for name in ("Exit", "Gold +1", "Tunnel", "Screams")}
    assert counts == {"Exit": 1, "Gold +1": 3, "Tunnel": 2, "Screams": 2}
    assert host.page.evaluate(
        """() => [...document.querySelectorAll(".paper, .printed-card")]
          .every((each) => each.scrollHeight <= each.clientHeight)"""
    )
    assert host.find(".printed-card").count() == 30
