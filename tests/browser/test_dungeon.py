"""The dungeon by tapping."""

from playwright.sync_api import expect

from tests.support.phone import agree

HURT = '[data-counter="health"] [data-by="-1"]'


def room(name):
    return f'.room[aria-label="{name}"]'


def test_three_phones_lose_retry_and_win_a_chapter_and_go_on_after_a_restart(phone, server):
    ann = phone().open("/new/dungeon").type("Starting Health", "3").host("Ann", "Bo", "Cy")
    code = ann.code
    bo, cy = phone().join(code, "Bo"), phone().join(code, "Cy")

    ann.turn("Explore Entrance", "+ Room", "+ Room", "+ Point")
    bo.turn(room("Room 2"), "+ Room").sees("What is there?")
    cy.turn(room("Room 3"), "+ Room", "+ Room", room("Room 6"))
    cy.page.get_by_label("A passage to").select_option("Room 4")
    cy.tap("Connect").turn("#survey > :first-child").type("It needs", "Item 1").tap("Add point")
    rooms = server.view(code)["board"]["locations"]
    assert (len(rooms), rooms["Room 4"]["next_to"]) == (6, ["Room 2", "Room 6"])

    before = ann.taps
    ann.turn("Resolve Point 1", "Less: Ann’s health", "Less: Ann’s health", "Record")
    assert ann.shows("p1", health=1).taps - before == 4
    bo.turn(room("Room 4"))
    cy.turn("Resolve Point 2", "Record").sees("Point 2 needs Item 1, which Cy does not hold")
    cy.tap("Close").turn("Event…", "+ Item or card", "Record").turn("Resolve Point 2", "Record")

    ann.tap(HURT, "#p1", scroll=False)
    for each in (ann, bo, cy):
        expect(
            each.sees("Ann is incapacitated! Bo and Cy can heal").find("#fallen")
        ).to_be_in_viewport()
    bo.turn("Event…", "More: Ann’s health", "Record")
    expect(ann.shows("p1", health=1).find("#fallen")).to_be_hidden()

    bo.turn(*["Hurt everyone"] * 3)
    ann.sees("Chapter 1 is lost").turn("Retry the chapter")
    expect(cy.shows("p3", health=3).find(".room")).to_have_count(1)
    ann.turn("Explore Entrance", "+ Room")
    bo.turn(room("Room 2"), "Chapter 1", "We won the chapter")
    cy.sees("Chapter 1 is won")

    server.restart()
    cy.open("/").page.get_by_role("link", name="Chapter 1 is won").click()
    cy.ready().turn("Begin the next chapter")
    ann.sees("Ch. 2", "#journal").turn(room("Room 2"))
    agree(code, ann, bo, cy)
    assert [each["at"] for each in server.view(code)["players"]] == ["Room 2", "Room 2", "Entrance"]


def test_one_form_records_several_effects_as_one_entry_and_survives_other_moves(phone, server):
    code = server.table("dungeon")
    ann = phone().join(code, "Ann").tap("Event…").tap("Less: everyone’s health")
    ann.tap("Max health").tap("More: Bo’s max health").tap("Points").tap("More: Ann’s points")
    ann.tap("+ Room").type("Name, if any", "entrance").tap("+ Note").type("The note", "A dr")
    for _ in range(3):
        seq = server.do(code, "p2", "adjust", counter="points", by=1)["seq"]
    ann.catches_up(code).page.keyboard.type("aught")
    ann.tap("Record").sees("Effect 5 (a new room) is refused").sees("already a location called")
    ann.type("Name, if any", "x" * 61).tap("Record").sees("60 characters at most")
    ann.type("Name, if any", "Vault").tap("Record").sees("Note: A draught", "#latest")
    ann.shows("p1", health=9, points=1).shows("p2", health=9, max_health=11)
    assert server.view(code)["seq"] == seq + 1
    expect(ann.find(room("Vault"))).to_be_visible()


def test_a_phone_goes_on_describing_its_own_room_and_loot_after_the_turn_has_passed(phone, server):
    code = server.table("dungeon", "Ann Bo Cy")
    doors = [{"type": "reveal", "next_to": "Entrance"}] * 2
    server.do(code, "p1", "explore", then=doors)
    bo = phone().join(code, "Bo").turn(room("Room 2"))
    server.do(code, "p3", "move", to="Room 3")
    bo.turn("+ Room").sees("Room 4 is revealed beside Room 2", "#latest")
    bo.turn("Event…", "+ Item or card", "Record").sees("Bo gains Item 1", "#latest")


def test_a_thing_met_before_comes_back_with_its_effects(phone, server):
    code = server.table("dungeon")
    server.do(code, "p1", "gain", name="Potion", single_use=True)
    heal = {"type": "adjust", "player": "p1", "counter": "health", "by": 3}
    server.do(code, "p1", "use", name="Potion", then=[heal])
    server.do(code, "p2", "adjust", counter="health", by=-5)
    bo = phone().join(code, "Bo").turn("Event…", "+ Item or card", "Potion", "Record")
    bo.turn("Potion", "Use it").shows("p2", health=8).sees("Discard Potion", "#latest")


def test_a_table_that_returns_after_a_week_sees_where_it_left_off(phone, server):
    code, ann = server.table("dungeon"), phone()
    server.do(code, None, "add_poi", at="Entrance", name="Well")
    server.do(code, None, "note", text="The ferryman owes us")
    ann.join(code, "Ann").open("/").altered.add_init_script(
        "const now = Date.now; Date.now = () => now() + 7 * 864e5"
    )
    for words in ("Bo is in Entrance", "Well in Entrance", "The ferryman owes us"):
        ann.open(f"/t/{code}").sees(words, "#dialog").open("/")


def test_a_large_map_pans_to_the_player_and_a_turn_works_by_keyboard(phone, server):
    code = server.table("dungeon")
    for number in range(2, 61):
        beside = f"Room {number // 2}" if number > 3 else "Entrance"
        server.do(code, None, "reveal", next_to=beside, override=True)
    server.do(code, "p1", "place", at="Room 59")
    ann = phone().join(code, "Ann")
    expect(ann.find(room("Room 59"))).to_be_in_viewport(ratio=0.99)
    assert ann.find(room("Room 59")).bounding_box()["height"] >= 44
    ann.press(room("Room 29")).sees("Ann moves to Room 29").tap("Zoom the map")
    for name in ("Entrance", "Room 60"):
        expect(ann.find(room(name))).to_be_in_viewport(ratio=0.99)


def test_a_latecomer_joins_from_their_own_phone(phone, server):
    code = server.table("dungeon")
    ann, cy = phone().join(code, "Ann"), phone().open(f"/t/{code}").ready()
    cy.type("A new player", "Cy").tap("Join as me")
    expect(cy.find("#p3")).to_have_attribute("data-ui-mine", "")
    ann.shows("p3", health=10)


def test_things_are_given_renamed_and_discarded_and_a_hand_limit_is_set(phone, server):
    code = server.table("dungeon")
    for name in ("Rope", "Lamp"):
        server.do(code, "p1", "gain", name=name)
    ann = phone().join(code, "Ann")
    ann.tap("Rope").tap("Give, discard").tap("Give to Bo").sees("Ann gives Rope to Bo", "#latest")
    ann.tap("Lamp").tap("Give, discard").type("Its name", "Torch").tap("[data-with*=rename] button")
    ann.tap("Torch").tap("Give, discard").tap("[data-act*=discard]")
    ann.sees("Ann discards Torch", "#latest")
    ann.tap("Chapter 1").tap("Hand limit").tap("[name=limit]").enter("3").tap("Set")
    ann.sees("The hand limit is now 3", "#latest")


def test_adding_or_renaming_a_room_keeps_what_is_typed_in_the_other_fields(phone, server):
    code = server.table("dungeon")
    server.do(code, "p1", "explore")
    ann = phone().join(code, "Ann").tap(room("Entrance")).type("A new room beside it", "Hall")
    ann.type("Point of Interest", "Well").type("This room’s name", "Gate").tap("Add room")
    expect(ann.page.get_by_label("A new room beside it")).to_have_value("")
    ann.tap("Rename").sees("Gate", "#dialog-title").tap("Add point")
    expect(ann.find("#dialog")).to_be_hidden()
    gate = server.view(code)["board"]["locations"]["Gate"]
    assert (gate["next_to"], gate["unresolved"]) == (["Hall"], ["Well"])
