"""Fade in the Dark by tapping. The whole game from the QR code on is in `test_installed.py`."""

from playwright.sync_api import expect


def test_one_device_serves_the_whole_table(phone):
    host = phone().open("/new/fade").tap("Open the table").ready("lobby")
    for name in ("Bo", "Ann"):
        host.type("Someone with no phone", name).tap("Add").sees(name, ".seats")
    host.tap("Move Ann up")
    expect(host.find(".seats bdi")).to_have_text(["Ann", "Bo"])
    host.page.get_by_label("Who goes first?").select_option(label="Bo")
    host.tap("Start the game").ready("play")
    host.tap("#A1").tap("#E5").sees("Bo: which card is on E5?").tap("Gold +2").tap("Fuel +1")
    expect(host.find("#p2")).to_be_visible()
    host.tap("#E4").tap("Dynamite").tap("#E5").sees("Mark the way between E4 and E5 as blocked")
    expect(host.find("#p1")).to_be_visible()

    host.open("/new/fade").tap("Open the table").ready("lobby").tap("As last time: Ann and Bo")
    expect(host.find(".seats bdi")).to_have_text(["Ann", "Bo"])


def test_a_whole_turn_works_by_keyboard_and_is_announced(phone, server):
    code = server.fade()
    ann = phone().join(code, "Ann").press("B1", "Treasure +5")
    expect(ann.find("#announcer")).to_contain_text("Ann: gold 1 to 6 (5 for Treasure +5). Bo: tap")


def test_each_device_turns_its_own_map(phone, server):
    code = server.fade()
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    for _ in range(2):
        bo.tap("Menu").tap("Turn the map")
    for each, first_is_leftmost in ((ann, True), (bo, False)):
        a1, e5 = (each.find(square).bounding_box() for square in ("#A1", "#E5"))
        assert (a1["x"] < e5["x"]) == (a1["y"] < e5["y"]) == first_is_leftmost


def test_a_large_board_pans_to_the_player_in_turn(phone, server):
    code = server.table("fade", "Ann", rows=26, columns=26)
    server.do(code, "p1", "start", at="T20")
    server.do(code, "p1", "flip", card="gold1")
    ann = phone().join(code, "Ann").tap("#T21", scroll=False).tap("Hole", scroll=False)
    assert ann.find("#T22").bounding_box()["height"] >= 44


def test_counters_only_hides_the_board_and_gives_the_others_its_room(phone, server):
    code = server.fade()
    ann = phone().join(code, "Ann").tap("Menu").tap("Counters only")
    ann.page.reload()
    expect(ann.find("#board")).to_be_hidden()
    ann.ready().tap('[data-by="-1"]', "#p2-other").shows("p2", sanity=4)


def test_a_player_is_renamed_on_every_screen(phone, server):
    code = server.fade()
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    bo.tap("Menu").tap("Players").tap("Bo").type("Name", "Bodil").tap("Rename")
    ann.sees("Bodil flips Gold +1", "#latest")


def test_bad_input_is_explained_and_the_form_keeps_it(phone):
    host = phone().open("/new/fade").type("Rows", "2").tap("Open the table")
    host.sees("“Rows” must be 3 or more", ".problem")
    expect(host.page.get_by_label("Rows")).to_have_value("2")
    host.open("/").type("Join with a code", "k7qm").tap("Join").sees("8 or 12 letters and digits")


def test_the_lobby_picks_who_starts_and_gives_advice_if_nobody_comes(phone):
    host = phone()
    host.altered.clock.install()
    host.altered.add_init_script("Math.random = () => 0.9")
    host.open("/new/fade").tap("Open the table").ready("lobby")
    expect(host.find(".advice")).to_be_hidden()
    host.altered.clock.fast_forward(31_000)
    host.sees("same Wi-Fi")
    for name in ("Ann", "Bo"):
        host.type("Someone with no phone", name).tap("Add").sees(name, ".seats")
    host.tap("Pick for us").tap("Start the game").ready("play")
    assert host.server.view(host.code)["options"]["first"] == "p2"


def test_a_phone_can_buzz_on_its_turn(phone, server):
    code, bo = server.fade(), phone()
    bo.altered.add_init_script("navigator.vibrate = () => { document.title += '!' }")
    bo.join(code, "Bo").tap("Menu").tap("Buzz on my turn").tap("Chime on my turn").tap("Close")
    bo.page.evaluate("document.title = ''")
    server.do(code, "p1", "move", to="A2")
    assert not bo.catches_up(code).page.title()
    server.do(code, "p1", "flip", card="hole")
    expect(bo.page).to_have_title("!")


def test_the_eighteen_cards_take_three_rows_on_a_small_phone(phone, server):
    faces = phone(size=(360, 640)).join(server.fade(), "Ann").tap("#A2").find(".faces button")
    tops = faces.evaluate_all("all => all.map((each) => each.offsetTop)")
    assert (len(tops), len(set(tops))) == (18, 3)
