"""Fade in the Dark from the home page to the rematch, by tapping."""

from playwright.sync_api import expect

from tests.support.phone import agree


def test_two_phones_scan_in_and_play_a_whole_game(phone):
    host = phone(size=(1280, 720)).open("/")
    host.page.get_by_role("link", name="Fade in the Dark").click()
    host.type("Columns", "3").type("Rows", "3").tap("Open the table").ready("lobby")
    assert not host.page.evaluate("isSecureContext")
    address, code = host.scan(), host.code
    assert address == f"{host.server.url}/t/{code}"

    ann, bo = phone(), phone()
    for each, name in ((ann, "Ann"), (bo, "Bo")):
        each.open(address).type("Your name", name).tap("Sit down")
        host.sees(name, ".seats")
    host.tap("Start the game")
    for each in (host, ann, bo):
        each.ready("play")

    def turn(who, *taps):
        who.catches_up(code)
        for each in taps:
            who.tap(each, scroll=False)
        agree(code, host, ann, bo)

    turn(ann, "#A1")
    turn(bo, "#C1")
    turn(ann, "Treasure +8")
    turn(bo, "Gold +1")
    turn(ann, "#A2", "Screams")
    bo.sees("Ann: sanity 3 to 1 (2 for Screams)", "#latest").shows("p1", fuel=2, sanity=1)
    turn(bo, "Undo: Ann flips Screams")
    ann.sees("Turn A2 face down", "#latest").shows("p1", sanity=3)
    turn(ann, "Daylight")
    turn(bo, "#B1", "Exit", "Leave the cave")
    turn(ann, "#A1")
    turn(ann, "#B1", "Leave the cave")
    for each in (host, ann, bo):
        each.sees("Ann wins, escaping with 8 gold", "#prompt")

    bo.tap("Rematch")
    for each in (host, ann, bo):
        each.sees("tap a square to start on", "#prompt").ready("play")
    assert host.code == ann.code == bo.code != code
    expect(bo.find("#p2")).to_have_attribute("data-ui-mine", "")


def test_one_device_serves_the_whole_table(phone):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby")
    for name in ("Bo", "Ann"):
        host.type("Someone with no phone", name).tap("Add").sees(name, ".seats")
    host.tap("Move Ann up")
    expect(host.find(".seats bdi")).to_have_text(["Ann", "Bo"])
    host.page.get_by_label("Who goes first?").select_option(label="Bo")
    host.tap("Start the game").ready("play")
    host.tap("#A1").tap("#E5").sees("Bo: which card is on E5?").tap("Gold +2").tap("Fuel +1")
    expect(host.find("#p2")).to_have_attribute("data-ui-open", "")
    host.tap("#E4").tap("Dynamite").tap("#E5").sees("Mark the way between E4 and E5 as blocked")
    expect(host.find("#p1")).to_have_attribute("data-ui-open", "")

    host.open("/new/fade").tap("Open the table").ready("lobby").tap("As last time: Ann and Bo")
    expect(host.find(".seats bdi")).to_have_text(["Ann", "Bo"])
