"""The form that writes a sheet."""

import os
import random
from contextlib import suppress
from string import Formatter

import pytest
import tomlkit

from companion import registry
from companion.engine import Malformed
from companion.sheets import faults, shelf
from companion.sheets.format import reading, toml, values
from companion.tables import creation
from companion.text.wording import words
from companion.web.editor.form import SheetForm, choices, starter
from companion.web.editor.form import faults as form_faults
from companion.web.pages.sheets import KINDS
from tests.support import samples
from tests.support.arbitrary import mutated
from tests.support.filling import Filling

EVERYTHING = """# It uses most keys, and some of them sloppily.
Title = "Raid"
teams = ["Red", "Blue, or green"]
Turn-Order = "Fewest  Speed"
map = "Gate"

[counters.Health]  # of each
start = "6"
max = "Max Health"

[counters."Max Health"]
start = 6
min = 1
steps = 5

[counters.speed]
labels = ["still", 2, 3]

# For all.
[counters.doom]
shared = True
start = "count(players) - 2"

[counters.loot]
for = "Team"
min = "none"

[counters.worth]
formula = "2*LOOT - health + max-health * 3"

[counters.odd]
formula = "max(health, 1) + tiles.sunk"

[statuses.down]
when = "health<=0 or doom > max_health"
blocks = true

[statuses.stunned]
lasts = 1
blocks = true

[buttons.hit]
amount = true
on = "goblin"
only = "health < me.health and not down"
change = {
  health = "-amount",  # the blow
}
mark = "stunned"
then = { set = { speed = "health" } }

[buttons.rest]
spend = "loot"
when = "(health > 1 or doom > 1) and round > 1"
change = { health = "+2" }

[at.round_end]
change.doom = 1

[pad]
rows = ["health", "worth"]

[characters.brute]
start = { health = 9, max_health = 9 }
labels = { speed = ["slow", "slower"] }

[figures.goblin]
start = { health = "2 * count(players)" }

[checklists.tiles]
entries = ["Cave", "Tower"]
states = ["dry", "sunk"]

# Lost.
[[endings]]
when = "count(players, not down) == 0 or tiles.sunk >= 2"

[[endings]]
when = "round >= 9"
at = "round end"
winner = "most worth"
ties = "fewest health"
"""
RELEASED = """title = "Crawl"
min_players = 2
rounds = true

[counters.health]
start = 6

[counters.loot]

[statuses.down]
when = "health <= 0"
blocks = true

# The end.
[end]
when_all = "down"
when = "loot >= 9"
after_rounds = 12
winner = "most loot"
"""
SHEETS = {
    "everything": EVERYTHING,
    "released": RELEASED,
    "windows": "\ufeff" + EVERYTHING.replace("\n", "\r\n"),
    **samples.EVERY,
    **{kind: starter(kind) for kind in KINDS},
    **{each: shelf.text(each) for each in shelf.ids()},
}


@pytest.mark.parametrize("name", SHEETS)
def test_an_untouched_form_leaves_the_text_and_a_new_title_changes_nothing_else(name):
    text = SHEETS[name]
    assert Filling(text).text == text
    changed = Filling(text).set({"title": 'Say "hi"'}).text
    assert reading.read(changed).file == reading.read(text).file.model_copy(
        update={"title": 'Say "hi"'}
    )
    assert changed.count("#") == text.count("#")


@pytest.mark.parametrize("name", [name for name in SHEETS if not shelf.has(name)])
def test_everything_can_be_renamed_at_once_and_the_game_starts_the_same(tables, name):
    def start(text):
        state = creation.sample(tables.database, registry.load("x", {}, text), players).state
        return [list(player.counters.values()) for player in state.players], bool(state.outcome)

    text, filling = SHEETS[name], Filling(SHEETS[name])
    players = registry.load("x", {}, text).players[1]
    labels = [key for key, now in filling.answers.items() if key.endswith(".label") and now]
    filling.set({key: f"Zoë’s (no. {number})" for number, key in enumerate(labels)})
    assert start(filling.text) == start(text)
    assert [SheetForm(filling.text).answers[key] for key in labels] == [
        filling.answers[key] for key in labels
    ]
    assert filling.text.count("#") == text.count("#")


def test_a_new_name_reaches_all_that_uses_it_and_nothing_else():
    data = Filling(EVERYTHING).set({"counters.0.label": "Hit points"}).data
    assert list(data["counters"])[:2] == ["hit_points", "Max Health"]
    assert data["counters"]["hit_points"] == {"start": "6", "max": "Max Health"}
    assert data["counters"]["worth"]["formula"] == "2 * loot - hit_points + 3 * max_health"
    assert data["counters"]["odd"]["formula"] == "max(hit_points, 1) + tiles.sunk"
    hit = data["buttons"]["hit"]
    assert hit["only"] == "hit_points < me.hit_points and not down"
    assert hit["then"] == {"set": {"speed": "hit_points"}}
    assert data["characters"]["brute"]["start"] == {"hit_points": 9, "max_health": 9}
    assert data["endings"][1]["ties"] == ["fewest hit_points"]


def test_two_counters_can_swap_their_names():
    swapped = {"counters.0.label": "Speed", "counters.2.label": "Health"}
    data = Filling(EVERYTHING).set(swapped).data
    assert data["counters"]["odd"]["formula"] == "max(speed, 1) + tiles.sunk"
    assert data["buttons"]["hit"]["then"] == {"set": {"health": "speed"}}


@pytest.mark.parametrize("label", ["Round", "Max", "1st place", "7", "🦇", "Out", "生命", "a+b"])
def test_any_name_can_be_given_and_then_used(label):
    filling = Filling(starter("life"))
    counter = filling.counter(label)
    filling.add("statuses.0.when", what=counter, sign=">", value="3")
    [_, (key, part)] = reading.read(filling.text).file.counters.items()
    assert (part.label, key.isidentifier()) == (label, True)
    assert filling.data["statuses"]["out"]["when"] == f"life <= 0 and {key} > 3"


def test_a_typed_formula_may_use_the_names_on_the_form():
    filling = Filling(starter("life")).set({"counters.0.label": "Vigour"})
    filling.counter("1st place")
    filling.counter("Sum", kind="formula", formula="Vigour + life * 1st Place")
    assert reading.read(filling.text).file.counters["sum_2"].formula == (
        "Vigour + vigour * the_1st_place"
    )


def test_common_formulas_are_shown_as_choices():
    answers = SheetForm(EVERYTHING).answers

    def shown(name, *keys):
        return [tuple(row[key] for key in keys) for row in answers.rows(name)]

    assert shown("counters.5.terms", "counter", "times") == [
        ("@counters.4", "2"), ("@counters.0", "-1"), ("@counters.1", "3"),
    ]  # fmt: skip
    assert shown("statuses.0.when", "what", "sign", "value") == [
        ("@counters.0", "<=", "0"), ("@counters.3", ">", "max_health"),
    ]  # fmt: skip
    assert shown("buttons.0.does", "what", "way", "much", "mark") == [
        ("@counters.0", "-", "amount", ""), ("@statuses.1", "", "", "mark"),
    ]  # fmt: skip
    assert shown("endings.0.when", "what", "state") == [("all_out", ""), ("@checklists.0", "sunk")]
    assert shown("endings.1.when", "what", "rounds") == [("after_round", "9")]
    assert (answers["turn_order"], answers["counters.3.for"]) == ("fewest @counters.2", "table")


def test_a_whole_game_is_written_from_choices():
    filling = Filling(starter("life")).set(
        {"teams": "Red, Blue", "turn_order": "seats", "rounds": "yes", "map": "yes"}
    )
    gold = filling.counter("Gold", negative="yes", max="9", steps="2, 5", **{"for": "team"})
    crown = "@" + filling.add("statuses", label="Crown", only_one="yes")
    button = filling.add("buttons", label="Rob", on="others", ends_turn="yes")
    filling.add(f"{button}.does", what="@counters.0", way="-", much="amount")
    filling.add(f"{button}.only", what=crown, **{"not": "yes"})
    after = filling.add(f"{button}.then", on="me")
    filling.add(f"{after}.does", what=gold, way="+", much="number", number="2")
    filling.add(f"{after}.does", what=crown, mark="mark")
    moment = filling.add("at.turn_start", on="me")
    filling.add(f"{moment}.does", what=gold, way="=", much="@counters.0")
    for section in ("characters", "figures"):
        row = filling.add(section, label="Giant")
        filling.add(f"{row}.start", counter="@counters.0", number="30")
    filling.add("checklists", label="Tiles", entries="9", states="dry, wet", columns="3")
    ending = filling.add("endings", winner=f"most {gold}")
    filling.add(f"{ending}.when", what="after_round", rounds="5")
    filling.add(f"{ending}.ties", by="fewest @counters.0")
    assert reading.read(filling.text).file.title == "My game"
    assert filling.text == WRITTEN


WRITTEN = """title = "My game"
icon = "heart"
min_players = 2
teams = ["Red", "Blue"]
turns = true
rounds = true
map = true

[counters.life]
start = 20
steps = [5]

[counters.gold]
for = "team"
min = "none"
max = 9
steps = [2, 5]

[statuses.out]
when = "life <= 0"
blocks = true

[statuses.crown]
only_one = true

[[endings]]
when = "count(players, not out) <= 1"
winner = "last standing"

[[endings]]
when = "round >= 5"
at = "round_end"
winner = "most gold"
ties = ["fewest life"]

[[at.turn_start]]
set = { gold = "life" }

[buttons.rob]
on = "others"
change = { life = "-amount" }
only = "not crown"
then = [{ change = { gold = 2 }, mark = ["crown"] }]
amount = true
ends_turn = true

[characters.giant]
start = { life = 30 }

[figures.giant]
start = { life = 30 }

[checklists.tiles]
entries = 9
states = ["dry", "wet"]
columns = 3
"""


def test_being_out_takes_in_a_new_status_that_puts_a_player_out():
    filling = Filling(starter("life"))
    filling.add("statuses", label="Gave up", blocks="yes")
    filling.add("statuses", label="Asleep", blocks="yes", lasts="1")
    assert filling.data["endings"][0]["when"] == "count(players, not (out or gave_up)) <= 1"


def test_a_removed_counter_leaves_the_total_and_the_pad():
    data = Filling(starter("categories")).set({"counters": "2 1"}).data
    assert data["counters"] == {"total": {"formula": "bonus"}, "bonus": {"min": "none"}}
    assert data["pad"] == {"rows": ["total", "bonus"]}


def test_what_no_longer_applies_is_taken_out():
    changes = {"counters.3.for": "player", "pad.kind": "", "at.round_end": "", "map": ""}
    changes |= {"counters.1.kind": "formula", "counters.1.formula": "7", "turn_order": ""}
    data = Filling(EVERYTHING).set(changes).data
    assert data["counters"]["doom"] == {"start": "count(players) - 2"}
    assert data["counters"]["Max Health"] == {"formula": "7"}
    assert not data.keys() & {"pad", "at", "map", "Turn-Order"}


def test_a_key_that_the_form_does_not_know_is_kept():
    text = starter("life").replace("steps", "colour = 3\nsteps")
    assert Filling(text).set({"counters.0.label": "Mana"}).data["counters"]["mana"]["colour"] == 3


def test_a_released_ending_stays_through_other_changes():
    filling = Filling(RELEASED).set({"counters.1.label": "Gold", "statuses.0.label": "Dead"})
    filling.add("statuses", label="Gave up", blocks="yes")
    assert "endings" not in filling.data
    assert filling.data["end"] == {
        "when_all": "dead", "when": "gold >= 9", "after_rounds": 12, "winner": "most gold",
    }  # fmt: skip


def test_a_released_ending_that_is_changed_becomes_the_endings_that_the_form_showed():
    filling = Filling(RELEASED).set({"endings.2.when.0.rounds": "10"})
    assert "# The end.\n[[endings]]" in filling.text
    assert "end" not in filling.data
    assert filling.data["endings"] == [
        {"when": "loot >= 9", "winner": "most loot"},
        {"when": "count(players, not down) == 0", "winner": "nobody"},
        {"when": "round >= 10", "at": "round_end", "winner": "most loot"},
        {"winner": "most loot"},
    ]


@pytest.mark.parametrize(
    ("answers", "field", "said"),
    [
        ({"title": ""}, "title", "This cannot be empty."),
        ({"statuses.0.label": ""}, "statuses.0.label", "Give this status a name, or remove it."),
        ({"counters.2.label": "doom"}, "counters.2.label", "already a counter of this name"),
        ({"counters.2.label": "x" * 61}, "counters.2.label", "This may have 60 characters"),
        ({"counters.0.start": "7"}, "counters.0.start", "highest that it can be, which is 6"),
        ({"counters.0.start": "-1"}, "counters.0.start", "Tick “It can go below zero”"),
        ({"counters.0.start": "1.5"}, "counters.0.start", "This must be a whole number"),
        ({"counters.1.min": "x"}, "counters.1.min", "This must be a whole number, not"),
        ({"counters.1.max": "Health"}, "counters.0.max", "These limits depend on each other"),
        ({"counters.1.steps": "0"}, "counters.1.steps", "This must be 1 or more"),
        ({"counters.6.formula": "helth"}, "counters.6.formula", "Did you mean “Health”"),
        ({"counters.5.terms": ""}, "counters.5.terms", "Add a counter to this total"),
        ({"counters": "0 1 2 4 5 6"}, "statuses.0.when.1.what", "has been removed"),
        ({"teams": ""}, "counters.4.for", "Name them under “Players and options”"),
        ({"min_players": "9"}, "min_players", "above the most players, which is 8"),
        ({"turn_order": ""}, "statuses.1.lasts", "Choose turns or rounds first"),
        ({"statuses.0.when.0.value": ""}, "statuses.0.when.0.value", "Fill this in"),
        ({"statuses.0.blocks": ""}, "endings.0.when.0.what", "Nothing puts anyone out"),
        ({"buttons.0.then.0.does": ""}, "buttons.0.then.0", "This does nothing yet"),
        ({"buttons.1.does.0.what": "@counters.5"}, "buttons.1.does", "“Worth” is worked out"),
        ({"figures.0.start.0.number": "2 +"}, "figures.0.start", "At its end"),
        ({"checklists.0.entries": ""}, "checklists.0.entries", "This cannot be empty"),
        ({"counters.1.max": "Health"}, "counters.0.max", "Health → Max health → Health"),
        ({"counters.3.start": "round"}, "counters.3.start", "“round” cannot be used here"),
        ({"buttons.1.when.0.formula": "amount"}, "buttons.1.when", "Tick “It asks for a number”"),
        ({"pad.rows": ""}, "pad.rows", "at least one"),
        ({"endings.1.winner": ""}, "endings.1.winner", "Choose one"),
        ({"endings.1.when": "", "endings.1.winner": "them"}, "endings.1.winner", "a condition"),
    ],
)
def test_a_fault_is_at_its_field_and_in_the_forms_words(answers, field, said):
    filling = Filling(EVERYTHING).set(answers)
    with pytest.raises(Malformed) as caught:
        text = filling.text
        try:
            reading.read(text)
        except Malformed as fault:
            raise filling.form.placed(fault) from None
    assert caught.value.field == field
    assert said in words(caught.value.message)
    assert not set("=_[") & set(words(caught.value.message))


def test_the_forms_sentence_for_a_fault_needs_no_value_that_the_fault_lacks():
    def blanks(said):
        return {name for _, name, _, _ in Formatter().parse(said.template) if name}

    for code, said in form_faults.SENTENCES.items():
        assert blanks(said) <= blanks(faults.SENTENCES[code]), code


def test_every_icon_has_a_name_in_the_form():
    assert list(choices.PICTURES) == sorted(values.ICONS)


@pytest.mark.parametrize("name", ["everything", "siege", "tricks", "oche"])
def test_a_damaged_sheet_opens_and_if_it_is_sound_can_be_played_and_changed(tables, name):
    rng, played, data = random.Random(0), 0, toml.loads(SHEETS[name])
    for _ in range(int(os.environ.get("SHEET_SEEDS", 80))):
        key = rng.choice(list(data))
        try:
            text = tomlkit.dumps({**data, key: mutated(data[key], rng)}).encode().decode()
            filling = Filling(text)
        except (ValueError, TypeError, Malformed):
            continue
        try:
            game = registry.load("x", {}, text)
        except Malformed:
            with suppress(Malformed):
                assert filling.text == text
            continue
        table = creation.sample(tables.database, game, game.players[0])
        assert table.state.outcome or list(game.offers(table.state))
        assert filling.text == text
        assert reading.read(filling.set({"counters.0.label": "Blood"}).text).file.title
        played += 1
    assert played > 5


def test_a_total_has_times_shares_tables_and_majorities_with_no_formula_typed():
    filling = Filling(samples.EVERY["valley"])
    terms = [filling.answers[f"counters.7.terms.{n}.way"] for n in range(4)]
    assert (filling.answers["counters.7.kind"], terms) == (
        "sum",
        ["share", "times", "every", "nth"],
    )
    filling.set({"counters.7.terms.0.share": "9 4, 1", "counters.7.terms.2.every": "5"})
    assert filling.data["counters"]["total"]["formula"].startswith(
        "share(woods, 9, 4, 1) + 3 * sheep + coins / 5 + nth(herbs, 0, 1, 3, 6)"
    )
    for name, answer in (("0.share", "lots"), ("2.every", "0")):
        with pytest.raises(Malformed) as caught:
            assert Filling(samples.EVERY["valley"]).set({f"counters.7.terms.{name}": answer}).text
        assert caught.value.field == f"counters.7.terms.{name}"


def test_a_renamed_option_is_followed_by_all_that_names_it():
    hearts = Filling(shelf.text("hearts")).set({"options.0.label": "Omnibus"})
    assert hearts.data["options"]["jack"]["label"] == "Omnibus"
    data = Filling(samples.EVERY["valley"]).set({"options.0.label": "Ponds"}).data
    assert (data["options"], data["counters"]["lake"]) == (
        {"ponds": {"start": False}},
        {"needs": "ponds"},
    )
    text = (
        'title = "T"\n[options.base]\n[counters.a]\n[pad]\neach_round = "n"\nadds.a = "n * base"\n'
    )
    assert Filling(text).set({"options.0.label": "Stake"}).data["pad"]["adds"] == {"a": "n * stake"}


def test_the_form_writes_cells_kinds_and_buttons_as_they_are_read():
    filling = Filling(samples.EVERY["tricks"]).set({"pad.details.1.choices": "Red = 1, Black = 2"})
    assert filling.data["pad"]["cells"]["suit"] == {
        "for": "table",
        "choices": {"Red": 1, "Black": 2},
    }
    assert reading.read(filling.text).fields["soloist"].most == 6
    filling = Filling(samples.EVERY["siege"])
    filling.set({"buttons.1.amounts": "2, 4", "figures.1.present": "3", "chapters.kind": ""})
    filling.set({"at.chapter_start": ""})
    file = reading.read(filling.text).file
    assert (file.buttons["quake"].amount, file.chapters) == ({"2": 2, "4": 4}, None)
    assert (file.figures["wolf"].present, file.figures["wolf"].shares) == (3, ["initiative"])


def test_a_campaign_with_no_keys_is_still_written():
    filling = Filling(starter("life")).set({"chapters.kind": "campaign"})
    assert filling.data["chapters"] == {}
    assert Filling(filling.text).answers["chapters.kind"] == "campaign"
