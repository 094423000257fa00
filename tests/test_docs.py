"""The manual names everything that the product offers."""

import re

import pytest

from companion import cli, games
from companion.engine.corrections import CORRECTIONS
from companion.games.sheet import format, reading
from companion.history.requests import MENDS
from tests.support.server import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
}


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def missing(names, text):
    return [name for name in names if f"`{name}`" not in text]


def names_in(actions):
    for action in actions:
        yield action.model_fields["type"].default
        yield from (f.alias or name for name, f in action.model_fields.items() if name != "type")


def test_every_route_is_documented_and_no_other(app):
    routes = {
        f"{method} " + re.sub(r"<(?:[^>]*:)?(\w+?)(?:_id)?>", lambda m: m[1].upper(), rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert set(re.findall(r"`((?:GET|POST) /\S*)`", page("api") + page("architecture"))) == routes


def test_every_command_option_and_variable_is_documented():
    for name, command in cli.main.commands.items():
        assert f"`companion {name}" in page("hosting")
        options = [each for each in command.params if each.param_type_name == "option"]
        assert not missing([word for o in options for word in (*o.opts, o.envvar)], page("hosting"))


@pytest.mark.parametrize("game_id", games.game_ids())
def test_every_option_and_action_of_a_game_is_documented(game_id):
    game = games.load(game_id, {})
    own = "sheets" if game_id in games.BUNDLED else f"games/{game_id.replace('_', '-')}"
    options = set(game.options_type.model_fields) - {"first"}
    assert not missing(
        [game_id, *options, *names_in(game.actions.values() - CORRECTIONS.keys())], page(own)
    )
    assert not missing(["first", *names_in([*CORRECTIONS, *MENDS.values()])], page("api"))


def test_the_sheet_examples_make_one_sheet_that_uses_every_key():
    text = "\n".join(re.findall(r"```toml\n(.*?)```", page("sheets"), re.DOTALL))
    assert reading.read(text).file.title == "Night shift"
    keys = {key for part in format.Part.__subclasses__() for key in part.model_fields}
    assert [key for key in keys if not re.search(rf"^\[?{key}\b", text, re.MULTILINE)] == []
    assert not missing(format.ICONS, page("sheets"))


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            found = (path.parent / target).resolve()
            assert found.exists(), f"{path.name}: {target}"
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[found].lower()
