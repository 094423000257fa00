"""What open pages do while the host is away, and how its table goes on elsewhere."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.forked import ForkedServer
from tests.support.relay import Relay

pytestmark = pytest.mark.spare

GOES_ON = "choose “Import a file” on its home page"
WAITS = "That will have to wait."
GONE = 13
STORED_THROUGH = """async () => {
  const result = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
  if (!(await indexedDB.databases()).length) return 0;
  const database = await result(indexedDB.open("spare"));
  const pieces = await result(database.transaction("pieces").objectStore("pieces").getAll());
  return Math.max(0, ...pieces.map((each) => each.through ?? 0));
}"""
PLUS_GOLD = '#p1 [data-counter="gold"] [data-by="1"]'


def with_a_clock(phone):
    phone.altered.clock.install()
    return phone


def keeps_a_spare(phone):
    seq, began = phone.server.seq(phone.code), time.monotonic()
    while phone.page.evaluate(STORED_THROUGH) != seq:
        assert time.monotonic() - began < 20
    return phone


def imports(phone, host, file):
    phone.open(host.url).tap("Import a file").page.set_input_files("[type=file]", file)
    return phone.tap(".inline[hx-encoding] button").ready("play")


def saved(phone, within=None):
    with phone.page.expect_download() as download:
        phone.tap("Save a copy", within)
    return download.value.path()


def test_every_screen_tells_a_drop_from_a_host_that_has_gone_and_recovers(phone, server):
    code = server.tally()
    ann = with_a_clock(phone()).join(code, "Ann")
    play, pages = keeps_a_spare(ann).page, [ann.page]
    for screen in ("display", "middle", "history"):
        ann.page = ann.context.new_page()
        pages.append(ann.open(f"/t/{code}/{screen}").page)
    history, ann.page = ann.page, ann.context.new_page()
    pages.append(ann.open("/new/fade").tap("Open the table").ready("lobby").page)

    # The time stands still, so that a slow machine does not take the drop for more.
    ann.altered.clock.set_fixed_time(now := time.time())
    server.kill()
    for ann.page in pages:
        ann.sees("Reconnecting", "#connection")
        expect(ann.find(".problem")).to_have_count(0)
    ann.type("Your name", "Cy").tap("Sit down").sees(WAITS)
    ann.altered.clock.set_system_time(now + GONE)
    for ann.page in pages:
        ann.sees("Host gone", "#connection").sees("has not answered since", ".problem")
        ann.sees("Keep this page open", ".problem")
    ann.page = history
    ann.sees("Save a copy", ".problem").tap("OK")
    for control in ("Search", "Notes", "Download as CSV", "Back to the table"):
        ann.tap(control).sees(WAITS).sees("The game begins").tidy()
    assert len(json.loads(saved(ann).read_bytes())["entries"]) == 1
    ann.sees("Whatever came later is not in it").tidy()

    server.start()
    server.do(code, "p1", "adjust", counter="points", by=7)
    for ann.page in pages:
        expect(ann.find("#connection")).to_be_empty()
        expect(ann.find(".problem")).to_have_count(0)
    ann.tap("Sit down").sees("Cy", ".seats")
    ann.page = play
    ann.shows("p1", points=7)


def test_with_no_host_the_menu_works_and_a_guests_copy_plays_on_elsewhere(phone, server, tmp_path):
    code = server.fade()
    ann = keeps_a_spare(phone().join(code, "Ann"))
    server.do(code, "p1", "adjust", counter="gold", by=4)
    keeps_a_spare(ann).page.reload()
    # A route switches the browser's cache off, in which the worker's script is.
    if not ann.ready().page.workers:
        ann.page.wait_for_event("worker")
    ann.page.route("**/copy?*", lambda route: route.abort())
    server.do(code, "p2", "adjust", counter="gold", by=1)
    ann.shows("p2", gold=2).tap("Menu").tap("Write a note").page.fill("textarea", "Mind the pit")

    server.kill()
    ann.find("[data-with] button", "#dialog").click()
    ann.sees("This is kept", "#dialog").tidy()
    ann.find(PLUS_GOLD).click()
    ann.find("Menu").click()
    ann.sees("with 2 waiting taps. It lacks: Entry 7: Bo: gold +1.", "#absence")
    ann.tap("Rules").sees(WAITS, "#dialog")
    ann.tap("Players").sees(WAITS, "#dialog").tap("Counters only")
    expect(ann.find("#board")).to_be_hidden()
    file = saved(ann.tap("Menu"))
    ann.sees(GOES_ON).shows("p1", gold=6)
    with ann.page.expect_event("dialog") as asked:
        ann.page.evaluate("() => void setTimeout(() => location.reload())")
    asked.value.dismiss()

    with ForkedServer(tmp_path) as other:
        bo = (
            imports(phone(), other, file)
            .sees("Entry 7: Bo: gold +1", "#dialog")
            .shows("p1", gold=5)
        )
        bo.tap("Close").tap("Menu").tap("Taps from the old host").sees("Ann: gold", "#dialog")
        bo.double_tap("Record the taps").shows("p1", gold=6).tap("#A2").tap("Treasure +5")
        bo.shows("p1", gold=11).tap("History").sees("Mind the pit")
        bo.context.close()

    server.start()
    expect(ann.find("#absence")).to_be_hidden()
    ann.sees("Ann: gold +1", "#latest").tap("Rules").page.wait_for_url("**/rules")


def test_a_spare_fetches_each_entry_once_through_reloads_and_equals_the_export(phone, server):
    code, fetched = server.tally(), []
    for _ in range(510):
        server.do(code, "p1", "adjust", counter="points", by=1)
    ann = phone()
    ann.altered.on(
        "response", lambda answer: "/copy?" in answer.url and fetched.append(answer.json())
    )
    keeps_a_spare(ann.join(code, "Ann")).page.reload()
    server.do(code, None, "join", name="Zoë")
    keeps_a_spare(ann.ready()).tap("+5", "#p1")
    export = server.call("GET", f"/api/tables/{code}/export")[1]
    keeps_a_spare(ann)
    server.kill()
    ann.sees("Reconnecting").find("Menu").click()
    file = saved(ann).read_bytes()
    server.start()
    assert (json.loads(file), file.isascii()) == (export, True)
    assert sum(len(each["entries"]) for each in fetched) == 513


@pytest.mark.parametrize(("first", "gold"), [("Ann", [10, 0]), ("Bo", [0, 10])])
def test_the_table_is_asked_which_of_two_waiting_moves_came_first(phone, server, first, gold):
    code = server.table("cave_race", "Ann Bo Cy")
    ann, bo = (with_a_clock(phone()).join(code, name) for name in ("Ann", "Bo"))
    for each, player in ((ann, "p1"), (bo, "p2")):
        each.context.set_offline(True)
        each.find('[data-act*="exit"]', f"#{player}-row").click()
        each.sees("1 waiting").altered.clock.fast_forward(3000)
    bo.context.set_offline(False)
    bo.shows("p2", gold=10)
    ann.context.set_offline(False)
    ann.sees("Which came first at the table?").sees("Bo: gold 10 to 0", "#question")
    ann.tap(ann.find("#question button").filter(has_text=f"First: {first}"))
    expect(bo.find("#panel")).to_have_attribute("data-seq", "3")
    players = server.view(code)["players"][:2]
    assert [each["counters"]["gold"] for each in players] == gold
    assert {each["status"] for each in players} == {"finished"}


def test_a_host_that_falls_silent_costs_no_page_and_no_menu(phone, server):
    code = server.fade()
    with closing(Relay(server)) as relay:
        ann, bo = (
            phone().join(code, name).open(f"{relay.url}/t/{code}").ready() for name in ("Ann", "Bo")
        )
        relay.cut()
        ann.find("History").click()
        bo.tap("Menu").sees("What is dimmed needs the host")
        ann.sees(WAITS).shows("p1", gold=1)


def test_a_proxy_that_answers_for_a_missing_host_is_not_taken_for_it(phone, server):
    ann = phone().join(server.fade(), "Ann")
    ann.page.route("**", lambda route: route.fulfill(status=503, body="<h1>No upstream</h1>"))
    # A route leaves an open stream alone, and its next ping would show that the host is there.
    server.kill()
    ann.tap("History").sees(WAITS).shows("p1", gold=1).tap("Menu").sees("not answering", "#absence")
    server.start()


def test_a_chapters_end_offers_a_guest_a_copy_and_says_why_one_failed(phone, server):
    code = server.table("dungeon")
    bo = phone(size=(360, 640)).join(code, "Bo")
    expect(bo.find("Save a copy")).to_have_count(0)
    seq = server.do(code, None, "win_chapter")["seq"]
    expect(bo.find("Save a copy")).to_be_in_viewport(ratio=1)
    assert json.loads(saved(bo).read_bytes())["entries"][-1]["seq"] == seq
    bo.sees(GOES_ON).tap("OK")

    refusal = {"error": {"message": "The disk cannot be read."}}
    bo.page.route("**/copy?*", lambda route: route.fulfill(status=503, json=refusal))
    seq = server.do(code, None, "note", text="Later")["seq"]
    saved(bo.catches_up(code))
    bo.sees("The disk cannot be read.").sees(f"It lacks: Entry {seq}: A note is written").tap("OK")
    cy = phone()
    cy.page.route("**/copy?*", lambda route: route.abort())
    cy.join(code, "Ann").tap("Save a copy").sees("The host’s answer was cut short.")


def test_text_in_a_dialog_outlasts_a_reload_until_it_is_discarded(phone, server):
    ann = phone().join(server.fade(), "Ann").tap("Menu").tap("Write a note")
    ann.page.fill("textarea", "Half a thought")
    ann.page.reload()
    note = ann.ready().tap("Menu").tap("Write a note").page.locator("textarea")
    expect(note).to_have_value("Half a thought")
    ann.tap("Close").tap("Discard")
    expect(note).to_have_count(0)
    ann.tap("Menu").tap("Write a note")
    expect(note).to_have_value("")


def test_an_open_page_says_so_when_its_table_is_found_damaged(phone, tmp_path):
    with ForkedServer(tmp_path) as host:
        code = host.tally()
        ann = phone().open(f"{host.url}/t/{code}").ready()
        host.kill()
        with closing(sqlite3.connect(host.data / "companion.db")) as database, database:
            database.execute("UPDATE entries SET state = x'00'")
        host.start()
        ann.sees("saved data is damaged")
        ann.page.reload()
        ann.sees("Save what can be read")
