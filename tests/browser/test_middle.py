"""The middle of the table, by touch: nothing that play needs is out of reach."""

import pytest
from playwright.sync_api import expect

FOUR = "Ann Bo Cy Di"
# Those of a panel's numbers and buttons that show, but not whole, or not on top.
CUT = """(card) => [...card.querySelectorAll(".tray :is(button, [data-is])")].filter((each) => {
  const [own, frame] = [each, card].map((one) => one.getBoundingClientRect());
  if (!own.width || each.closest(".main")) return false;
  const inside = ["left", "top"].every((side) => own[side] >= frame[side] - 1)
    && ["right", "bottom"].every((side) => own[side] <= frame[side] + 1);
  const onTop = document.elementFromPoint(own.x + own.width / 2, own.y + own.height / 2);
  return !(inside && each.closest("button, p").contains(onTop));
}).map((each) => each.textContent)"""
NEEDED = ".dial:not([hidden]) [data-is], .buttons > button"


def middle(phone, code, size=(390, 844)):
    return phone(size=size, has_touch=True).open(f"/t/{code}/middle").ready()


@pytest.mark.parametrize(
    "game_id", ["commander", "king_of_tokyo", "catan", "munchkin", "terraforming_mars"]
)
def test_what_does_not_fit_a_panel_is_one_tap_away_and_faces_its_player(phone, server, game_id):
    device = middle(phone, server.table(game_id, FOUR))
    for width, height in ((390, 844), (360, 640), (844, 390)):
        device.page.set_viewport_size({"width": width, "height": height})
        card = device.find("#p3")
        expect(card).to_have_attribute("data-ui-facing", "270" if width < height else "180")
        assert not card.evaluate(CUT)
        if device.find("More", "#p3").is_visible():
            turn = card.evaluate("card => getComputedStyle(card).rotate")
            expect(device.tap("More", "#p3", scroll=False).find(card)).to_have_css("rotate", turn)
        assert all(each.is_visible() for each in card.locator(NEEDED).all())
        assert not card.evaluate(CUT)
        device.tidy()


def test_a_commanders_hit_is_two_taps_from_either_panel_and_costs_life(phone, server):
    code = server.table("commander", FOUR)
    device = middle(phone, code).tap("[data-asks*=commander_damage]", "#p2", scroll=False)
    device.enter("12", "Ann").shows("p1", life=28)
    assert device.taps == 2 + len("12")
    damage = device.dial("p1", "commander:p2")
    expect(damage.locator("b")).to_have_text("12")
    expect(damage).to_be_visible()
    assert not device.find("#p1").evaluate(CUT)
    device.tap(damage.locator(".value"), scroll=False).enter("5", "Commander hits")
    device.shows("p1", life=23, **{"commander:p2": 17})
    device.tap(damage.locator(".value")).enter("16", "Only set it")
    device.shows("p1", life=23, **{"commander:p2": 16})


@pytest.mark.parametrize(("player", "across"), [("p1", 1), ("p3", -1)])
def test_an_opened_panel_that_is_too_long_follows_a_swipe(phone, server, player, across):
    counters = "".join(f"counters.count_{letter} = {{}}\n" for letter in "abcdefghijklmnopqrstuvwx")
    game = server.call("POST", "/api/games", f'title = "Many"\n{counters}')[1]["id"]
    code = server.table(game, FOUR)
    device = middle(phone, code).tap("More", f"#{player}")
    last = device.dial(player, "count_x").locator('[data-by="1"]')
    expect(last).not_to_be_in_viewport()
    device.unguarded().swipe((195 - 120 * across, 400), 280 * across, 0)
    device.tap(last, scroll=False).shows(player, count_x=1)
    assert server.seq(code) == 2


def test_a_rematch_keeps_the_layout(phone, server):
    code = server.table("life_totals")
    server.do(code, "p2", "set", counter="life", value=0)
    device = middle(phone, code).tap("Rematch").ready("lobby").tap("Start the game").ready("middle")
    assert device.shows("p2", life=20).code != code
