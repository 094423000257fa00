"""An event has no name, so its headline says what it did."""

import pytest

from tests.support.sitting import action

AXE = action("p2", "gain", name="Axe")
NOTE = action(None, "note", text="A long tale")


def hurt(*pieces, by=-2):
    return [action(each, "adjust", counter="health", by=by) for each in pieces]


@pytest.mark.parametrize(
    ("then", "headline"),
    [
        ([], "An event"),
        (hurt("p1"), "Ann: health −2"),
        (hurt("p1", "p2", "f1"), "Ann, Bo and Rat: health −2"),
        (hurt("p1", "p2", "p1"), "Ann: health −4; Bo: health −2"),
        ([AXE], "Bo gains Axe"),
        ([NOTE, *hurt("p1")], "Ann: health −2; A note is written"),
        ([*hurt("p1"), AXE, NOTE, NOTE], "Ann: health −2; Bo gains Axe, and 2 more"),
        (
            [*hurt("f1"), action(None, "remove_figure", figure="f1")],
            "Rat: health −2; Rat is removed",
        ),
    ],
)
def test_an_event_is_headed_by_what_it_did(sit, then, headline):
    game = sit("dungeon")
    game.do(None, "add_figure", name="Rat")
    game.do(None, "event", then=then)
    assert game.latest.headline == headline
    carried = game.carried()
    assert carried.say(carried.log.head.step.headline) == headline
