"""Sheets as people really write and save them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import registry
from companion.engine import Malformed
from companion.engine.errors import TooLarge
from companion.sheets import faults
from companion.sheets.format import reading, values
from companion.store.files import decode
from companion.text.wording import words

CLEAN = """title = "Café crawl"
turns = true

[counters.health]
start = 6
max = "max_health"

[counters.max_health]
start = 6

[counters."clés"]
min = -2

[buttons.rest]
change = { health = 2 }

[statuses.down]
when = "health <= 0"
blocks = true

[end]
when_all = "down"
winner = "most clés"
"""


def meaning(text):
    game = registry.load("test", {}, text)
    return game.title, game.counters, game.statuses, game.takes_turns, game.score, game.rules


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("health", "Health").replace("start", "START").encode(),
        CLEAN.replace('"max_health"', '"Max Health"').replace("down", "Down").encode(),
        CLEAN.replace("= 6", '= "6"').replace("true", "True").encode(),
        CLEAN.replace('"clés"', "clés").replace("-2", "−2").replace(" = ", "\u00a0=\t").encode(),
        CLEAN.replace("clés", "cle\u0301s", 1).replace("<=", "≤").encode(),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_game(saved):
    assert meaning(decode(saved)) == meaning(CLEAN)


def test_names_may_be_in_any_script():
    text = 'title = "x"\n[counters.生命]\n[counters.स्वास्थ्य]\n[end]\nwhen = "生命 > स्वास्थ्य"'
    assert [each.label for each in registry.load("x", {}, text).counters] == ["生命", "स्वास्थ्य"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Café crawl"', "“Café crawl”", "Line 1: change the curly quotes"),
        ('"down"\n', '"down”\n', "Line 22: .* Change the curly quotes"),
        ('"Café crawl"', "My game", 'Line 1: .*Put text in "quotes"'),
        ("start = 6", "strat = 6", "counters.health: .*“strat”. Did you mean “start”"),
        ("[buttons.rest]", "[button.rest]", "Did you mean “buttons”"),
        ("{ health", "{ helth", "buttons.rest.change: .*Did you mean “health”"),
        ("health <=", "heath <=", "statuses.down.when: .*Did you mean “health”"),
        ("health <= 0", "health =< 0", "statuses.down.when: At character 8: .*Write <="),
        ('= "down"', '= "dawn"', "end.when_all: .*Did you mean “down”"),
        ("most clés", "best clés", "end.winner: Use"),
        ("start = 6", "start = 7", "counters.health.start: 7 is above its cap of 6"),
        ("min = -2", "min = 1", "counters.clés.start: 0 is below its min of 1"),
        ("max_health]", 'max_health]\nmax = "health"', "depend on each other: health → max_health"),
        ("start = 6", 'start = "1,000"', "counters.health.start” must be a whole number"),
        ("start = 6", "start = 1.5", "must be a whole number"),
        ("start = 6", "start = true", "must be a whole number"),
        ("start = 6", "start = 6\nStart = 5", "“Start” is given twice"),
        ("[end]", "[counters.Health]\n[end]", "“Health” is given twice"),
        ("[end]", "[end]\nturns = true", "“turns” belongs at the top"),
        ("[end]", "[end]\nafter_rounds = 3", "It needs rounds = true"),
        ("min = -2", 'icon = "hart"', "Did you mean “heart”"),
        ("health]\nstart", "health]\nshared = true\nstart", "Use a shared counter"),
        ("change = { health = 2 }", "", "buttons.rest: It does nothing"),
        ("statuses.down", "statuses.active", "has that status already"),
        ('title = "Café crawl"', "", "“title” is missing"),
    ],
)
def test_a_fault_is_named_by_line_or_key_with_the_likely_mend(old, new, cause):
    with pytest.raises(Malformed) as caught:
        reading.read(CLEAN.replace(old, new, 1))
    assert re.search(cause, words(caught.value.message))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("start = 6", "start = six", ("bad_value", "", 5)),
        ("start = 6", "start = 7", ("above_cap", "counters.health.start", None)),
        ("start = 6", "start = 1.5", ("not_whole", "counters.health.start", None)),
        ("health <=", "heath <=", ("no_name", "statuses.down.when", None)),
    ],
)
def test_a_fault_has_a_code_and_its_key_or_line(old, new, expected):
    with pytest.raises(faults.SheetFault) as caught:
        reading.read(CLEAN.replace(old, new, 1))
    assert (caught.value.code, caught.value.field, caught.value.line) == expected


def test_a_sheet_past_its_limit_is_refused():
    with pytest.raises(TooLarge, match="256 KB"):
        reading.read(CLEAN + "#" * 256 * 1024)


PIECES = [
    *"[]{}()=.,\"'#\\\n <>-0",
    '"""',
    "'''",
    "counters",
    "a",
    " and ",
    " or ",
    "when",
    "9" * 30,
]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
repeated = st.builds(
    lambda head, part, count: head + (part * count)[:60_000],
    st.sampled_from(["", "a = ", "[", CLEAN, 'title = "x"\n[counters.a]\n[end]\nwhen = "']),
    st.lists(st.sampled_from([*PIECES, "a.", "{a="]), min_size=1, max_size=2).map("".join),
    st.sampled_from([5, 11, 200, 5000, 60_000]),
)


@given(soup | repeated)
@settings(max_examples=200)
def test_arbitrary_or_deeply_nested_text_gives_a_sheet_or_a_clear_refusal(text):
    try:
        assert reading.read(text).file.counters
    except Malformed as fault:
        assert 10 < len(words(fault.message)) < 500


def test_every_icon_that_a_sheet_may_name_exists(client):
    page = client.get("/").text
    assert [icon for icon in values.ICONS if f'id="i-{icon}"' not in page] == []
