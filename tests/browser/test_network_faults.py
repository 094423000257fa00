"""What goes wrong at real tables when the network or the host lets a phone down."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.phone import agree
from tests.support.relay import Relay
from tests.support.server import run

pytestmark = pytest.mark.spare

PLUS_GOLD = '#p1 [data-counter="gold"] [data-by="1"]'
BAD_NETWORK = """
const send = fetch;
let count = 0;
window.fetch = async (url, options) => {
  if (!String(url).includes("/act?")) return send(url, options);
  count += 1;
  await new Promise((resolve) => setTimeout(resolve, DELAY));
  if (count % 5 === 0) return new Response("Busy", { status: 503 });
  const answer = await send(url, options);
  if (count % 7 === 0) throw new TypeError("The answer was lost.");
  return answer;
};
"""


@pytest.fixture
def code(server):
    return server.fade()


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as relay:
        yield relay


def gold(server, code):
    return server.view(code)["players"][0]["counters"]["gold"]


def on_a_bad_network(phone, code):
    phone.join(code, "Ann").page.evaluate(f"() => {{ {BAD_NETWORK.replace('DELAY', '300')} }}")
    return phone


def test_20_fast_taps_count_20_through_delays_errors_and_lost_answers(phone, server, code):
    ann = on_a_bad_network(phone(), code)
    for count in range(1, 21):
        ann.find(PLUS_GOLD).dispatch_event("click")
        assert ann.dial("p1", "gold").locator("b").text_content() == str(1 + count)
        server.do(code, "p2", "adjust", counter="gold", by=1)
        ann.page.wait_for_timeout(100)
    expect(ann.find("[data-ui-pending]")).to_have_count(0, timeout=60_000)
    assert gold(server, code) == 21
    agree(code, ann)


def test_undo_waits_for_this_phones_taps_and_takes_those_back(phone, server, code):
    ann = on_a_bad_network(phone(), code)
    ann.find(PLUS_GOLD).click(click_count=3)
    ann.tap("Undo: Ann: gold +3").shows("p1", gold=1).sees("Undone: Ann: gold", "#latest")
    assert gold(server, code) == 1


def test_a_pocketed_phone_says_that_it_is_offline_and_catches_up_on_waking(
    phone, server, code, relay
):
    ann = phone()
    ann.open(f"{relay.url}/t/{code}").ready()
    relay.cut()
    for _ in range(5):
        server.do(code, "p1", "adjust", counter="gold", by=1)
    ann.sees("Reconnecting", "#connection").shows("p1", gold=1)
    ann.pocketed(True)
    relay.mend()
    ann.pocketed(False).shows("p1", gold=6)
    expect(ann.find("#connection")).to_be_empty()


def test_behind_a_proxy_that_buffers_streams_the_page_polls(phone, server, code, relay):
    relay.buffers_streams = True
    ann = phone().open(f"{relay.url}/t/{code}").ready()
    server.do(code, "p1", "adjust", counter="gold", by=2)
    expect(ann.shows("p1", gold=3).find("#connection")).to_be_empty()


def test_pages_carry_on_by_themselves_after_a_kill_in_mid_question(phone, server, code):
    ann, bo = phone().join(code, "Ann").tap("#A2"), phone().join(code, "Bo")
    server.kill()
    ann.find("Treasure +5").click()
    ann.sees("Reconnecting 1 waiting", "#connection")
    server.start()
    bo.shows("p1", gold=6).tap("Undo: Ann flips Treasure +5")
    ann.sees("which card is on A2?").shows("p1", gold=1)


def test_a_tap_that_cannot_be_saved_is_kept_through_a_reload_and_the_phone_says_so(
    phone, server, code
):
    ann = phone().join(code, "Ann")
    with closing(sqlite3.connect(server.data / "companion.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        ann.find(PLUS_GOLD).click()
        ann.sees("locked the database. Your tap is kept").sees("Not saved 1 waiting")
        ann.page.reload()
        expect(ann.shows("p1", gold=2).find("#p1 [data-ui-pending]")).to_have_count(1)
    expect(ann.find("[data-ui-pending]")).to_have_count(0)
    assert gold(server, code) == 2


@pytest.mark.parametrize(("answer", "expected"), [("Send", 2), ("Discard", 1)])
def test_a_tap_that_has_waited_over_a_minute_asks_first(phone, server, code, answer, expected):
    ann = phone()
    ann.altered.clock.install()
    ann.join(code, "Ann").context.set_offline(True)
    ann.find(PLUS_GOLD).click()
    ann.sees("Offline 1 waiting").altered.clock.fast_forward(61_000)
    ann.context.set_offline(False)
    ann.sees("A tap was not sent").tap(answer)
    expect(ann.shows("p1", gold=expected).find("[data-ui-pending]")).to_have_count(0)
    assert gold(server, code) == expected


def test_after_a_backup_is_restored_the_page_goes_back_and_asks_before_sending(
    phone, server, code, tmp_path
):
    ann = phone().join(code, "Ann")
    run("backup", tmp_path / "old.db", "--data", server.data)
    server.do(code, "p1", "adjust", counter="gold", by=50)
    ann.shows("p1", gold=51)
    server.kill()
    ann.find(PLUS_GOLD).click()
    for path in server.data.glob("companion.db*"):
        path.unlink()
    shutil.copy(tmp_path / "old.db", server.data / "companion.db")
    server.start()
    ann.sees("A tap was not sent")
    assert gold(server, code) == 1
    ann.tap("Discard").shows("p1", gold=1)


def test_offline_undo_takes_back_what_it_names_and_the_number_follows(phone, server, code):
    server.do(code, "p2", "adjust", counter="sanity", by=-2)
    ann = phone().join(code, "Ann")
    ann.context.set_offline(True)
    ann.find(PLUS_GOLD).click(click_count=2)
    ann.find(PLUS_GOLD.replace("gold", "fuel")).click()
    ann.shows("p1", gold=3, fuel=6).find("Undo: Ann: fuel +1").click()
    ann.shows("p1", gold=3, fuel=5).find("Undo: Ann: gold +2").click()
    ann.shows("p1", gold=1).shows("p2", sanity=3).sees("Undoing…", "#undo")
    ann.context.set_offline(False)
    ann.sees("Undo: Bo: sanity −2", "#undo").shows("p1", gold=1, fuel=5)
    agree(code, ann)

    ann.context.set_offline(True)
    ann.find("Undo: Bo: sanity −2").click()
    ann.shows("p2", sanity=5).context.set_offline(False)
    ann.sees("Undone: Bo: sanity −2", "#latest")
    agree(code, ann.shows("p2", sanity=5))


@pytest.mark.parametrize("leaves", [False, True])
def test_taps_that_wait_through_a_rematch_still_decide_the_game(phone, server, leaves):
    code = server.tally()
    server.do(code, "p2", "adjust", counter="points", by=3)
    ann, bo = phone().join(code, "Ann"), phone().join(code, "Bo")
    ann.context.set_offline(True)
    ann.find("+5", "#p1").click()
    bo.tap("Menu").tap("End the game").tap("End the game").sees("Bo wins").tap("Rematch").ready(
        "lobby"
    )
    if leaves:
        ann.page.wait_for_timeout(2000)
        ann.page.goto("about:blank")
    ann.context.set_offline(False)
    if leaves:
        ann.open(f"/t/{bo.code}").sees("never sent").tap("Go back to it")
    ann.sees("Ann wins", "#prompt").tap("Go to the rematch").ready("lobby")
    assert server.view(code)["outcome"]["winners"] == ["p1"]
