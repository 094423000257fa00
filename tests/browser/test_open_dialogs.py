"""A dialog that is open while another phone plays."""

from playwright.sync_api import expect


def test_its_numbers_follow_the_table_and_what_was_entered_stays(phone, server):
    code = server.table("dungeon", health=9)
    server.do(code, None, "add_figure", name="Rat", health=4)
    ann = phone().join(code, "Ann").tap("Event…").tap("Less: Bo’s health")
    for piece in ("p2", "f1"):
        server.do(code, piece, "adjust", counter="health", by=-3)
    health = ann.page.locator(".happened details[open] .amount small")
    expect(health).to_have_text(["9", "6", "1"])
    ann.tap("Record").shows("p2", health=5).tap("Menu").tap("Fix the table").tap("Bo")
    server.do(code, "p2", "adjust", counter="health", by=2)
    expect(ann.find("Health 7")).to_be_visible()
