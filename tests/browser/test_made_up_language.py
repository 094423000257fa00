"""In a made-up language, no page or dialog has a word that is unmarked, or clipped at 360 px."""

import random
import re
import sys

import pytest
import tomli
from playwright.sync_api import expect

from companion.sheets import shelf
from companion.sheets.format.values import ICONS
from tests.support import made_up_language, random_play
from tests.support.made_up_language import stretched
from tests.support.play_files import bg_stats, score
from tests.support.server import Server

NAMES = ["Ζωή", "李雷", "Νίκος", "Έλλη"]
# The app's and the games' names, what a table stores as data, and what is typed in English.
DATA = re.compile(
    r"Companion|Fade in the Dark|Cave Race|Gold Rush|Dungeon|Entrance|Ground floor|Letter|\bapi\b"
    r"|(Room|Point|Item|Card|Figure) \d+|http://\S+|tunnel: .*|events: .*"
    r"|English|\bru\b|BG Stats|BoardGameGeek"
)
MADE_UP_NAME = re.compile(r'"name":"\w+ \d+"|^title = .*')
"""Or the text of a new sheet."""
THE_SAME_IN_EVERY_GAME = ("dialogs/invite", "dialogs/settings", "dialogs/note", "seats/")
WORDS = """() => {
  const said = ["aria-label", "aria-description", "title", "alt", "placeholder", "data-confirm"];
  const page = document.body.cloneNode(true);
  for (const each of page.querySelectorAll("template")) each.replaceWith(each.content);
  for (const each of page.querySelectorAll("textarea, pre, code, .code")) each.textContent = "";
  const all = [...page.querySelectorAll("*")];
  const texts = all.flatMap((each) => [...each.childNodes].map((n) => n.wholeText));
  const attributes = all.flatMap((each) => said.map((name) => each.getAttribute(name)));
  return [document.title, ...texts, ...attributes];
}"""
SENT = """() => ["data-act", "data-with", "data-effects", "value"].flatMap((name) =>
  [...document.querySelectorAll(`[${name}]:not(input:not([type]), [type=text], datalist *)`)]
    .map((each) => each.getAttribute(name)))"""
# A line that has fixed room ends in an ellipsis, and a tap shows the rest.
CLIPPED = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) {
    const text = walker.currentNode, range = document.createRange();
    if (!/[а-я]/.test(text.data) || !text.parentElement.checkVisibility()) continue;
    if (text.parentElement.closest("#undo, #latest, .aside, .unseen, svg")) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    let floats = false;
    for (let box = text.parentElement; box && words.width; box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      if (floats && position === "static") continue;
      floats = position === "absolute";
      if (box !== top && !box.matches("main") && /auto|scroll/.test(overflowX + overflowY)) break;
      if (!(overflowX !== "visible" || box.matches("button, .button, html"))) continue;
      const { left, right, top: above, bottom, width } = box.getBoundingClientRect();
      const wide = words.left < left - 1 || words.right > right + 1;
      const scrolls = box.matches("html, body, main, dialog");
      const tall = !scrolls && (words.top < above - 4 || words.bottom > bottom + 4);
      // What has no room at all is there for a screen reader.
      if (width <= 1) break;
      if (wide || tall) found.push(`clipped: ${text.data} in ${box.cloneNode().outerHTML}`);
      if (box.matches("dialog")) break;
    }
  }
  return found;
}"""
OPENERS = """() => [...document.querySelectorAll("[data-open]")].map((each) => {
  const shared = {};
  for (let at = each; at; at = at.parentElement?.closest("[data-with]"))
    Object.assign(shared, JSON.parse(at.dataset.with ?? "{}"), { ...shared });
  return [each.dataset.open, shared];
})"""
OPEN = """([address, shared]) => {
  const opener = document.body.appendChild(document.createElement("i"));
  Object.assign(opener.dataset, { open: address, with: JSON.stringify(shared) });
  opener.click();
  opener.remove();
}"""
UNFOLD = """() => document.querySelectorAll("details").forEach((each) => {
  each.removeAttribute("name");
  each.open = true;
})"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    made_up_language.write_catalogues(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MADE_UP_CATALOGUES", str(folder))
        with Server(folder, [sys.executable, "-m", made_up_language.__name__]) as running:
            yield running


class Reader:
    """A small phone in that language, which notes what is wrong with each screen."""

    def __init__(self, phone, *allowed):
        self.phone = phone(size=(360, 640), locale=made_up_language.CODE)
        self.page, self.faults, self.opened = self.phone.page, set(), set()
        self._allowed = {word.lower() for word in re.findall("[A-Za-z]+", " ".join(allowed))}

    def look(self):
        self.page.evaluate(UNFOLD)
        for text in filter(None, self.page.evaluate(WORDS)):
            latin = re.findall(r"(?<![\w-])[A-Za-z][a-z]+\b", DATA.sub("", text))
            if {word.lower() for word in latin} - self._allowed:
                self.faults.add(f"unmarked: {text.strip()}")
        for each in self.page.evaluate(SENT):
            if re.search("[а-я]", MADE_UP_NAME.sub("", each)):
                self.faults.add(f"sent back in words: {each}")
        self.faults.update(self.page.evaluate(CLIPPED))
        return self

    def visit(self, *addresses):
        for each in addresses:
            self.phone.open(each).settled()
            self.look()
        return self

    def open_every_dialog(self):
        """One of each kind, and those that they lead to."""
        for address, shared in self.page.evaluate(OPENERS):
            if (kind := re.sub(r"\d+|\?(?!way).*", "", address)) not in self.opened:
                self.opened.add(kind)
                self.phone.tidy()
                with self.page.expect_response(re.compile(re.escape(address.partition("?")[0]))):
                    self.page.evaluate(OPEN, [address, shared])
                self.phone.settled()
                self.look().open_every_dialog()
        self.phone.tidy()
        return self


def labels_of(game_id):
    return repr(tomli.loads(shelf.text(game_id) or "")).replace("_", " ")


def monsters_of(game_id):
    """A figure's name is made up from its kind's, and is then data."""
    return tomli.loads(shelf.text(game_id) or "").get("figures", ())


@pytest.mark.parametrize(("game_id", "options"), random_play.layouts(), ids=str)
def test_a_games_own_pages_and_dialogs(server, phone, game_id, options):
    reader, rng = Reader(phone, "Hall", *monsters_of(game_id)), random.Random(2)
    if game_id not in ("fade", "spades"):
        reader.opened.update(THE_SAME_IN_EVERY_GAME)
    code = server.table(game_id, random_play.seated(game_id, NAMES), **options)
    reader.phone.join(code, NAMES[0])
    for _ in range(4):
        random_play.served_moves(server, code, rng, 5)
        reader.phone.catches_up(code)
        reader.look()
    reader.open_every_dialog()
    reader.visit(f"/new/{game_id}", f"/t/{code}/rules", f"/t/{code}/middle", f"/t/{code}/history")
    reader.open_every_dialog()
    if game_id in ("fade", "gold_rush", "cave_race"):
        reader.visit(f"/t/{code}/print")
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_the_pages_that_every_game_shares(server, phone):
    reader = Reader(phone)
    for side in (3, 4, 5):
        code = server.table("fade", NAMES[:2], columns=side)
        for player, status in (("p1", "escaped"), ("p2", "walled_in")):
            server.do(code, player, "adjust", counter="gold", by=side)
            server.do(code, player, "set_status", status=status)
        reader.visit(f"/t/{code}")
    reader.visit(f"/t/{code}/recap", server.owner_path, "/tables")
    reader.visit(
        "/games/fade/report", "/games/fade/report?by=size", "/record", "/record/games/fade"
    )
    reader.visit(reader.page.locator('a[href*="/record/person"]').first.get_attribute("href"))
    reader.visit("/new/fade").phone.tap(stretched("Open the table")).ready("lobby")
    reader.look().phone.find('[name="name"]').first.fill(NAMES[0])
    reader.phone.tap(stretched("Sit down")).sees(stretched("Start the game"))
    reader.look().open_every_dialog().page.set_viewport_size({"width": 1280, "height": 720})
    reader.visit(f"/t/{code}/display")
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_the_sheet_editor(phone):
    starters = (made_up_language.ROOT / "companion").rglob("starters/*.toml")
    labels = [repr(tomli.loads(each.read_text("utf-8"))) for each in starters]
    reader = Reader(phone, *labels, labels_of("haunted_house"), "player", *ICONS)
    reader.visit("/sheets/new")
    first = reader.page.locator('a[href*="/sheets/new?"]').first.get_attribute("href")
    reader.visit(first, "/sheets/new?from=haunted_house")
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_two_phones_follow_one_table_each_in_its_own_language(server, phone):
    code, reader = server.table("dungeon", NAMES[:2]), Reader(phone)
    made_up, english = reader.phone.join(code, NAMES[0]), phone().join(code, NAMES[1])
    english.tap('#p2 .main [data-by="-1"]').sees("health 10 to 9", "#latest")
    made_up.sees(stretched("health 10 to 9"), "#latest")
    made_up.tap("#p1 .main .value")
    reader.look().phone.enter("2", stretched("Subtract"))
    english.sees("health 10 to 8", "#latest")
    expect(made_up.find("#undo")).to_contain_text(stretched("Undo: "))

    made_up.tap(".room").find('[name="name"]', "#dialog").first.fill("Entrance")
    made_up.tap(stretched("Add room")).sees(stretched("There is already a location"), ".problem")
    reader.look().visit(f"/t/{code}/history")
    made_up.tap(made_up.find(".entry .what").first).tap(stretched("Strike out"))
    reader.look().phone.tap(stretched("Confirm")).ready("play")
    english.sees("Struck out", "#latest")
    assert not reader.faults, "\n".join(sorted(reader.faults))

    in_it = {"Accept-Language": made_up_language.CODE}
    history = server.call("GET", f"/api/tables/{code}/history", headers=in_it)[1]
    assert history["entries"][0]["text"].startswith("Struck out")


def test_a_groups_pages(server, phone):
    reader, guest = Reader(phone), Reader(phone)
    host = reader.phone
    reader.visit("/groups").phone.find('[name="name"]').first.fill(NAMES[3])
    host.tap(stretched("Add")).open("/groups").find('[name="name"]').first.fill(NAMES[2])
    host.tap(stretched("Add")).open("/new/life_totals").tap(stretched("Open the table")).ready()
    for name, button in zip(NAMES, ("Sit down", "Add"), strict=False):
        host.ready().find('[name="name"]').first.fill(name)
        host.tap(stretched(button)).sees(name, ".seats")
    invitation = host.scan()
    code = host.tap(stretched("Start the game")).ready("play").code
    server.do(code, "p2", "set", counter="life", value=0)
    host.sees(stretched("Next game"))
    reader.look().visit(f"/t/{code}/middle", f"/t/{code}/next", "/", "/groups", "/record")
    group = host.open("/").find('[href$="/settings"]').get_attribute("href").rpartition("/")[0]
    guest.visit(invitation)
    reader.visit(f"{group}/settings", f"{group}/display", f"/new/hearts?after={code}")
    host.tap(stretched("Open the table")).ready("lobby")
    reader.look().visit(f"/t/{code}")
    assert not reader.faults | guest.faults, "\n".join(sorted(reader.faults | guest.faults))


def test_finding_logging_and_importing(server, phone):
    reader = Reader(phone)
    host, players = reader.phone, [{"name": each} for each in NAMES]
    scores = [score(1, "3", True, role="Doc"), score(2, "2"), score(3, "x")]
    plays = [(1, f"{year}-01-01", scores[:size], {}) for year in (2020, 2022) for size in (2, 3)]
    data = bg_stats([{"name": "Colt Express", "bggId": 158899}], players, plays)
    reader.visit("/shelf/classics", "/").page.fill("#find", "Ψ")
    host.sees("Ψ", "#found")
    file = {"name": "f", "mimeType": "text/plain", "buffer": data}
    reader.look().page.set_input_files('[type="file"]', file)
    host.tap('[hx-post^="/import"] button').sees(NAMES[0], ".matches")
    reader.look().phone.tap(".in-reach").sees(NAMES[0], ".rows >> nth=0")
    reader.look().visit("/record/games/colt_express", f"/record/person?name={NAMES[0]}")
    reader.visit("/record/results", "/plays/new")
    assert not reader.faults, "\n".join(sorted(reader.faults))
