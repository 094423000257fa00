"""Choosing Fade's cards on a small phone, and playing with them."""

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults

RIVER = "<i>River</i> 河"


def test_a_deck_is_set_on_a_phone_played_printed_and_remembered(phone, server):
    host = phone(size=(360, 640)).open("/new/fade").type("Columns", "3").type("Rows", "3")
    expect(host.find("#add-card")).to_be_hidden()
    host.tap("Your cards").tap("Add a card of your own").type("The card’s name", RIVER)
    host.page.keyboard.press("Enter")
    host.tap('[name="own.0.fuel"]').enter("2", "Lose")
    host.page.get_by_label("Only those in our deck").check()
    host.sees("9 cards for 9 squares", "#tally").tap("Fewer: Screams").sees("1 short", "#tally")
    expect(host.find("#tally")).to_be_in_viewport()
    host.tap("Open the table").sees("Add 1 more", ".problem")
    host.double_tap("More: your card 1").sees("10 cards for 9 squares: 1 spare", "#tally")
    host.tap("House rules").type("Starting fuel", "8").type("Starting sanity", "4")
    host.tap("Clear the starting sanity")
    assert not faults(host)

    host.tap("Print and play").sees("set 1 aside")
    expect(host.page.locator(".printed-card", has_text=RIVER)).to_have_count(3)
    host.tap("Back").sees("10 cards, 1 of your own").host("Ann").tap("#A1")
    expect(host.find("#faces button")).to_have_count(9)
    host.tap(RIVER).shows("p1", fuel=6, sanity=3).sees(RIVER, "#A1")
    host.tap("#A2").tap("Another card").tap("Screams").sees("The deck has no Screams")
    host.tap("Do it anyway").shows("p1", sanity=1)
    chosen = server.view(host.code)["options"]

    host.open("/new/fade").sees("10 cards, 1 of your own").sees("1 changed")
    host.tap("Your cards").tap("Remove this card").page.get_by_label("Any card").check()
    host.tap("Open the table").ready("lobby")
    plain = server.view(host.code)["options"]
    assert (plain["deck"], plain["own_cards"], plain["fuel"]) == (None, {}, 8)

    host.open("/new/fade").tap("Your cards").tap(f"10 cards, {RIVER} (−2 fuel)")
    # Once it is scrolled to, the button lies under that tap.
    host.unguarded().tap("Open the table").ready("lobby")
    assert server.view(host.code)["options"] == chosen
