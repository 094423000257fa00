"""What a screen says can be read, whatever the names, and nothing lies over what matters."""

from playwright.sync_api import expect

SMALL = (360, 640)
LONG = ["Bartholomew Featherstonehaugh the Third", "Wolfeschlegelsteinhausenbergerdorff", "Cy"]
# The left edge of each of these texts within an element, where it is not clipped.
LEFT_EDGES = """(element, texts) => texts.map((text) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && !nodes.currentNode.data.includes(text));
  const [range, at] = [new Range(), nodes.currentNode.data.indexOf(text)];
  range.setStart(nodes.currentNode, at);
  range.setEnd(nodes.currentNode, at + text.length);
  const [own, frame] = [range, element].map((each) => each.getBoundingClientRect());
  return own.right <= frame.right + 1 && own.bottom <= frame.bottom + 1 ? own.left : null;
})"""


def test_fades_end_shows_the_gold_that_decided(phone, server):
    code = server.fade("Ann Bo Cy")
    ann = phone(size=SMALL).join(code, "Ann")
    for player, gold in (("p1", 3), ("p2", 7), ("p3", 2)):
        server.do(code, player, "adjust", counter="gold", by=gold)
        server.do(code, player, "set_status", status="escaped")
    expect(ann.sees("Bo wins").find(".other:not([data-ui-me]) .main b")).to_have_text(["8", "3"])


def test_eight_players_each_keep_five_letters_of_their_name(phone, server):
    names = ["Annabel", "Boris", "Charlotte", "Charmian", "Edward", "Florence", "Gustav", "Halcyon"]
    ann = phone(size=SMALL).join(server.table("dungeon", names), "Annabel")
    for number, name in enumerate(names[1:], 2):
        assert ann.find(f"#p{number}-other bdi").evaluate(LEFT_EDGES, [name[:5]]) != [None]


def test_a_long_name_leaves_room_for_the_instruction_and_the_other_numbers(phone, server):
    cy = phone().join(server.seat(server.fade(LONG), 1), "Cy")
    assert cy.find("#prompt p").evaluate(LEFT_EDGES, ["tap a lit square"]) != [None]
    for counter in ("fuel", "gold"):
        expect(cy.find(f'#p1-other [data-counter="{counter}"] b')).to_be_in_viewport(ratio=0.99)


def test_gold_rush_keeps_its_dice_clear_of_the_sign_and_its_winner_in_sight(phone, server):
    code = server.rush(map="/".join(["_.."] * 12 + ["G.."]))
    server.do(code, "p1", "place", at="A12")
    ann = phone(size=SMALL).join(code, "Ann")
    ann.context.set_offline(True)
    sign = ann.sees("Offline", "#connection").find("#connection").bounding_box()
    stage = ann.find("#stage").bounding_box()
    assert sign["y"] >= stage["y"] + stage["height"]
    ann.context.set_offline(False)
    expect(ann.find("#connection")).to_be_empty()
    ann.turn("4", "#A13").sees("Ann strikes gold")
    expect(ann.find("#A13")).to_be_in_viewport(ratio=0.99)


def test_names_from_right_to_left_leave_the_sentence_in_order(phone, server):
    names = ["דנה", "علي"]
    code = server.table("commander", names)
    server.do(code, "p1", "press", button="commander_damage", amount=7, target="p2")
    entry = phone(size=(800, 600)).open(f"/t/{code}/history").find(".entry").first
    edges = entry.locator(".what b").evaluate(LEFT_EDGES, [names[0], "Commander", "7", names[1]])
    assert edges == sorted(edges)
    edges = entry.locator(".lines li").last.evaluate(LEFT_EDGES, [names[1], "from", names[0], "0"])
    assert edges == sorted(edges)
