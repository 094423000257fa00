"""A page that follows the parts equals a fresh one, and is sent little."""

import json
import random
import re
from contextlib import suppress

import pytest
from markupsafe import escape

from companion.engine import Refusal
from companion.web.live.panel import Panels
from companion.web.serving import assets
from companion.web.serving.bundler import joined, joined_styles
from tests.support import random_play
from tests.support.sitting import Sitting


def with_part(page, part):
    """The page with the element of that id replaced, as a phone does it."""
    tag, part_id = re.match(r'\s*<(\w+) id="([^"]+)"', part).groups()
    [start] = re.finditer(rf'<(\w+) id="{part_id}"', page)
    depth = 0
    for found in re.finditer(rf"<(/?){start[1]}\b[^>]*>", page[start.start() :]):
        depth += -1 if found[1] else 1
        if not depth:
            return page[: start.start()] + part.strip() + page[start.start() + found.end() :]
    raise AssertionError(f"{tag} is never closed")


def with_text(page, element, text, attribute):
    """The same for an element's whole text, or for one of its attributes."""
    before = rf'[^>]*? {attribute}="' if attribute else "[^>]*>"
    old = '[^"]*' if attribute else "[^<]*(?=</)"
    [found] = re.finditer(rf'<\w+ id="{element}"{before}({old})', page)
    return page[: found.start(1)] + str(escape(text)) + page[found.end(1) :]


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_page_that_followed_along_equals_one_drawn_afresh(app, client, game_id, options):
    services, rng = app.extensions["companion"], random.Random(game_id)
    game = Sitting.start(
        services.tables, game_id, random_play.seated(game_id, "Ann Bo Cy"), dict(options)
    )
    page, stamp, partial = '<div id="panel"></div>', "", 0
    for _ in range(25):
        random_play.play(game, rng, rng.randint(1, 3))
        if rng.random() < 0.2:
            with suppress(Refusal):
                game.do(None, "undo")
        if update := client.get(f"/t/{game.code}/panel?have={stamp}").json:
            partial += update["since"] == stamp
            stamp = update["facts"]["stamp"]
            for part in update["parts"]:
                page = with_part(page, part)
            for text in update["texts"]:
                page = with_text(page, *text)
        assert page == services.panels.of(game.table).html.strip()
    assert partial > 12
    parts = app.jinja_env.globals["part"].__self__
    parts.forget()
    assert page == Panels(app.jinja_env, parts).of(game.table).html.strip()


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_tap_on_a_counter_sends_no_board_and_no_card(app, client, game_id, options):
    services = app.extensions["companion"]
    game = Sitting.start(
        services.tables, game_id, random_play.seated(game_id, "Ann Bo Cy"), dict(options)
    )
    client.get(f"/t/{game.code}")
    stamp = services.panels.of(game.table).stamp
    tap = {
        "type": "adjust",
        "player": "p2",
        "counter": random_play.tapped(game.table.game),
        "by": 1,
    }
    answer = client.post(f"/t/{game.code}/act?have={stamp}", json=tap)
    assert len(answer.data) < 2200
    assert not re.search(r'id="(board|stage|p\d)"', "".join(json.loads(answer.data)["parts"]))


def test_taps_on_a_counter_are_sent_as_plain_text_with_no_markup(app, client):
    services = app.extensions["companion"]
    game = Sitting.start(services.tables, "fade", ["Ann", "<b>&Bo"], {})
    tap = {"type": "adjust", "player": "p2", "counter": "gold", "by": 1}
    for _ in range(4):
        client.post(f"/t/{game.code}/act", json=tap)
    stamp = services.panels.of(game.table).stamp
    update = json.loads(client.post(f"/t/{game.code}/act?have={stamp}", json=tap).data)
    assert update["parts"] == []
    assert ["p2-3", "5,0,None", "data-is"] in update["texts"]
    assert ["causes", "<b>&Bo: gold 4 to 5", None] in update["texts"]
    assert "&lt;b&gt;&amp;Bo: gold 4 to 5<" in client.get(f"/t/{game.code}").text


def test_the_silent_clip_is_served_in_ranges(client):
    answer = client.get(assets.url("silence.mp4"), headers={"Range": "bytes=4-7"})
    assert (answer.status_code, answer.data) == (206, b"ftyp")


def test_a_joined_script_loses_its_comments_and_nothing_else():
    code = ['const a = "http://b"; // Stays.\n', "const c = /\\d*/g;\n"]
    source = "// One.\n{}  /** Two. */\n/**\n * Three.\n */\n{}".format(*code)
    assert "{\n" + "".join(code) + "return" in joined(["js/a.js"], lambda _: source)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('import { one as two } from "./b.js";', "cannot be bundled"),
        ('import * as all from "./b.js";', "cannot be bundled"),
        ('const later = import("./b.js");', "cannot be bundled"),
        ("export default 1;", "cannot be bundled"),
        ("export let count = 0;", "cannot be bundled"),
        ('import { two } from "./b.js";', "does not export"),
        ('import "./a.js";', "imports itself"),
    ],
)
def test_a_module_that_cannot_be_bundled_is_an_error_and_not_broken_code(line, said):
    files = {"js/a.js": f"{line}\n", "js/b.js": "export const one = 1;\n"}
    with pytest.raises(ValueError, match=said):
        joined(["js/a.js"], files.get)


@pytest.mark.parametrize(
    "names", ["js/page.js?and=css/base.css", "js/page.js?and=js/no.js", "icons.svg?and=favicon.svg"]
)
def test_only_styles_or_only_scripts_are_joined(client, names):
    assert client.get(assets.together("js/page.js js/no.js js/table.js")).status_code == 200
    assert client.get(assets.url(names)).status_code == 404


def test_joined_styles_keep_the_spaces_that_mean_something():
    written = '/* Why */\na :is(b, i) {\n  content: "x, y: ";\n  top: calc(1px + 2px);\n}\n'
    assert joined_styles(["a"], lambda _: written).strip() == (
        'a :is(b,i){content:"x, y: ";top:calc(1px + 2px);}'
    )
