"""A real page that has followed a game, update by update, equals one that is opened afresh."""

import random

import pytest
from playwright.sync_api import expect

from companion import registry
from tests.support import random_play

# Less what lasts only a moment, and the sizes, which a script measures.
TREE = """() => {
  const passing = /^(style|aria-disabled|data-ui-changed|data-htmx-powered)$/;
  const tree = (node) => node.nodeType === Node.TEXT_NODE ? node.data : [
    node.nodeName,
    Object.fromEntries([...node.attributes].filter(({ name }) => !passing.test(name))
      .map(({ name, value }) => [name, value])),
    [...node.childNodes].map(tree),
  ];
  return tree(document.getElementById("panel"));
}"""


def tree(phone):
    """A finished game's offer of a rematch is fetched apart from the panel, a moment later."""
    expect(phone.find("[data-source]:not([data-etag])")).to_have_count(0)
    return phone.page.evaluate(TREE)


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_page_that_followed_a_random_game_equals_a_fresh_one(phone, server, game_id, options):
    names = random_play.seated(game_id, "Ann Bo Cy")
    code, rng = server.table(game_id, names, **options), random.Random(game_id)
    ann = phone().join(code, "Ann")
    counter = random_play.tapped(registry.load(game_id, options))
    for number in range(8):
        random_play.served_moves(server, code, rng)
        if number % 4 == 3:
            server.do(code, "p2", "adjust", counter=counter, by=rng.choice([-1, 1]))
        if number % 7 == 3:
            server.do(code, None, "undo")
        ann.catches_up(code)
    followed = tree(ann)
    assert tree(ann.open(f"/t/{code}").ready()) == followed
