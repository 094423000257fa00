"""A seated phone plays its own player and those with no phone, and others only when it says so."""

import pytest
from playwright.sync_api import expect


def squares(server, code):
    return [each["at"] for each in server.view(code)["players"]]


@pytest.mark.parametrize(("game", "row"), [("fade", "1"), ("gold_rush", "0")])
def test_a_tap_places_whom_the_prompt_names(phone, server, game, row):
    code = server.seat(server.table(game, "Hal Dee Cy"), 3)
    hal = phone().join(code, "Hal").tap(f"#A{row}").tap(f"#B{row}")
    assert squares(server, code) == [f"A{row}", f"B{row}", None]
    hal.poke(hal.spot(f"#C{row}")).sees("That tap would be Cy’s")
    hal.tap("OK").tap("Hal", "#placing").tap(f"#D{row}")
    assert squares(server, code) == [f"D{row}", f"B{row}", None]
    hal.tap("Cy", "#placing").tap(f"#C{row}")
    assert squares(server, code) == [f"D{row}", f"B{row}", f"C{row}"]


def test_playing_for_someone_with_a_phone_takes_their_name_and_lasts_one_turn(phone, server):
    code = server.seat(server.fade("Ann Bo Cy"), 1, 2)
    cy = phone().join(code, "Cy")
    spot = cy.spot("#A2")
    assert (
        cy.poke(spot).sees("That tap would be Ann’s").find(".toast").bounding_box()["y"] > spot[1]
    )
    cy.tap("Play for Ann", ".toast")
    cy.sees("Playing for", "#stand-in").tap("#A2").tap("Hole").sees("Bo: tap a lit square")
    server.do(code, "p2", "move", to="E4")
    expect(cy.catches_up(code).find("#faces")).to_be_hidden()
    cy.tap("Play for Bo").tap("Hole").shows("p2", sanity=4)


def test_a_phone_can_record_for_everyone(phone, server):
    code = server.seat(server.fade(), 1)
    bo = phone().join(code, "Bo").tap("Menu").tap("This phone records for everyone").tap("Close")
    bo.tap("#A2").tap("Hole").shows("p1", sanity=4)


@pytest.mark.parametrize("ann_has_a_phone", [True, False])
def test_end_turn_after_my_turn_has_ended_by_itself_does_not_end_the_next(
    phone, server, ann_has_a_phone
):
    code = server.seat(server.table("dungeon"), *[1] * ann_has_a_phone)
    server.do(code, "p1", "explore", then=[{"type": "reveal", "next_to": "Entrance"}])
    bo = phone().join(code, "Bo").tap(".room.lit").sees("Ann: move or act")
    bo.poke(bo.spot("#end-turn"))
    bo.sees("That tap would be Ann’s" if ann_has_a_phone else "Bo’s turn has already ended")
    assert server.view(code)["turn"] == "p1"


def test_a_fallen_players_tap_on_the_map_moves_nobody(phone, server):
    code = server.seat(server.table("dungeon"), 2)
    server.do(code, "p1", "explore", then=[{"type": "reveal", "next_to": "Entrance"}])
    server.do(code, "p1", "adjust", counter="health", by=-10)
    ann = phone().join(code, "Ann")
    ann.poke(ann.spot(".room.lit")).sees("That tap would be Bo’s")
    assert squares(server, code) == ["Entrance", "Entrance"]


def test_anothers_counter_needs_no_such_step(phone, server):
    code = server.seat(server.fade(), 1)
    bo = phone(size=(360, 640)).join(code, "Bo").tap('[data-by="-1"]', "#p1-other")
    bo.shows("p1", sanity=4)
