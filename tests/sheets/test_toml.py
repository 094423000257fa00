"""TOML 1.1, and putting changes back into a text."""

import pytest

from companion.engine import Malformed
from companion.sheets.format import toml
from companion.web.editor.form import document
from companion.web.editor.form.drafts import Draft, parted


@pytest.mark.parametrize(
    "text",
    [
        'a = { b = 1, c = ["x", { d = "}, #" }], }',
        'a = {\n  b = 1, # one, }\n\n  c = ["x", # two\n { d = "}, #",\n },\n],\n  # three\n}',
        'a = {\r\n\tb = 1,\r\n\tc = ["x", {d = """}, #"""}]\r\n}',
    ],
)
def test_an_inline_table_may_have_several_lines_and_a_last_comma(text):
    assert toml.loads(f"{text}\nz = 2") == {"a": {"b": 1, "c": ["x", {"d": "}, #"}]}, "z": 2}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = {\n b = 1,\n}\nc = six", "Line 4: Invalid value"),
        ("a = {\n b = 1,\n c = six,\n d = 2\n}", "Line 3: Invalid value"),
        ("a = {\n b = 1\n c = 2\n}", "Line 2: Unclosed inline table. Part the values with commas"),
        ("a = { b = 1\n\n[counters.c]\nd = 1", "Line 1: Unclosed inline table"),
        ("a = 1\nb = {\n\n", "Line 2: "),
        ("```toml\na = 1\n```", "Line 1: .*Remove the lines with ```"),
        ("a = { b = 1,, }", "Line 1: "),
        ('a = """\n\n"""\nb = {\n c = 1, c = 2 }', "Line 5: Duplicate"),
        ("a = {" + "b.\n" * 50, "nested more deeply"),
    ],
)
def test_a_fault_names_the_line_as_it_was_typed(text, said):
    with pytest.raises(Malformed, match=said):
        toml.loads(text)


TEXT = """# Mine.
title = "A"  # for now

# --- Counters ---

# The first.
[counters.A]  # heading
Start = 1  # one

# The second.
[counters.b]
start = 2

[buttons.c]
change = {
  a = 1,  # inside
}

# First ending.
[[endings]]
when = "a"

# Second ending.
[[endings]]
when = "b"
# The last word.
"""


def opened(text):
    sheet = parted(toml.loads(text))
    sheet["counters"].ordered = True
    return sheet


def test_a_changed_value_leaves_all_round_it_as_it_was():
    sheet = opened(TEXT)
    sheet["title"], sheet["counters"]["a"]["start"] = "B", 5
    sheet["buttons"]["c"]["change"]["a"] = 7
    expected = TEXT.replace('"A"', '"B"').replace("= 1  #", "= 5  #").replace("a = 1,", "a = 7,")
    assert document.rewritten(TEXT, sheet) == expected
    crlf = TEXT.replace("\n", "\r\n")
    assert document.rewritten(crlf, sheet) == expected.replace("\n", "\r\n")


def test_a_part_takes_its_own_comments_with_it_and_no_others():
    sheet = opened(TEXT)
    del sheet["counters"]["a"]
    sheet["endings"].reverse()
    text = document.rewritten(TEXT, sheet)
    assert "# --- Counters ---\n\n# The second.\n[counters.b]" in text
    assert "The first" not in text
    assert text.endswith(
        '# Second ending.\n[[endings]]\nwhen = "b"\n\n'
        '# First ending.\n[[endings]]\nwhen = "a"\n# The last word.\n'
    )


def test_a_new_key_or_part_goes_with_its_kind():
    sheet = opened(TEXT)
    sheet["turns"], sheet["counters"]["a"]["max"] = True, 9
    sheet["counters"]["é"] = Draft(headed=True)
    assert document.rewritten(TEXT, sheet) == (
        TEXT.replace("now\n", "now\nturns = true\n")
        .replace("one\n", "one\nmax = 9\n")
        .replace("start = 2\n", 'start = 2\n\n[counters."é"]\n')
    )


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "# kept\ncounters = { a = { start = 1 }, b = {} }",
        "counters.a.start = 1 # kept\ncounters.b.start = 2\ncounters.a.max = 3",
        "[counters]\na = { start = 1 } # kept\n[counters.b]",
        "[counters]\na.start = 1\n[counters.a.more] # kept\n[counters.b]",
        "[counters.a]\nstart =\u00a0−1 # kept\n[pad]\n[counters.b]\nshared = True",
    ],
)
def test_any_layout_takes_a_new_name_and_a_new_order_and_loses_no_comment(text):
    sheet = opened(text)
    counters = sheet["counters"]
    counters["z"] = counters.pop("a")
    counters["z"]["start"] = 4
    changed = document.rewritten(text, sheet)
    assert opened(changed) == sheet
    assert list(opened(changed)["counters"]) == ["b", "z"]
    assert changed.count("#") == text.count("#")


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("title", 2),
        ("counters.a.start", 8),
        ("counters.b.max", 11),
        ("buttons.c.change.a", 15),
        ("endings.1.when", 25),
        ("about", None),
    ],
)
def test_a_key_is_found_by_its_line(key, line):
    assert document.line_of(TEXT, key) == line
