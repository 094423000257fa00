"""Each measure runs against the real command on loopback, and yields the rows of one table."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.campaigns import campaign, extremes, recaps
from benchmarks.main_thread import BARE, Watcher
from benchmarks.past_plays import plays
from benchmarks.phones import Party, keep_tapping
from benchmarks.seasons import seasons
from benchmarks.usual import SET_UPS, SHEETS, Usual
from companion.text import locales
from tests.support.phone import Phone, launch
from tests.support.relay import Relay
from tests.support.server import COMMAND, Server

ROUNDS = 240
BASELINE = [sys.executable, "-m", "benchmarks.baseline"]
UNDO = {"type": "undo"}
OPENS_A_TURN = ("move", "roll", "press", "end_turn")
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
KB, MB = 1000, 1000**2


@contextmanager
def serving(command=COMMAND):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), command) as server:
        yield server


def p95(values):
    return quantiles(values, n=20)[-1]


def held(value, most, unit="x"):
    return f"{value:.{2 if unit == 'x' else 1}f}{unit}" + ("" if value <= most else " (over)")


def milliseconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - start)


def two_taps(party, usual):
    """A move, which is then undone so that the position stays, and a tap on a counter."""
    took = [party.tap(usual.move())]
    party.tap(UNDO)
    took.append(party.tap(usual.counting(1)[0]))
    party.tap(UNDO)
    return took


def tap():
    """A tap until five other phones have the change. Target: 3x the baseline."""
    yield "game", "median", "baseline", "ratio", "p95", "baseline", "ratio"
    with serving() as server, serving(BASELINE) as bare:
        base = Party(bare, BARE)
        for usual in map(Usual, SET_UPS):
            ours, theirs = [], []
            with closing(Party(server, usual.start(server))) as party:
                for _ in range(ROUNDS):
                    ours += two_taps(party, usual)
                    # Like ours, each timed tap follows another on the same server, or none.
                    theirs += [base.tap({}) for _ in range(4)][::2]
            cells = []
            for figure in (median, p95):
                a, b = figure(ours), figure(theirs)
                cells += [f"{a:.2f} ms", f"{b:.2f} ms", held(a / b, 3)]
            yield usual.name, *cells


def sheets():
    """The same tap in each kind of sheet, taken in turn with Fade in the Dark's. Target: 1.3x."""
    yield "sheet", "median", "Fade in the Dark", "ratio"
    fade = Usual("Fade in the Dark")
    with serving() as server, closing(Party(server, fade.start(server))) as base:
        for usual in map(Usual, SHEETS):
            ours, theirs = [], []
            with closing(Party(server, usual.start(server))) as party:
                for _ in range(ROUNDS // 2):
                    ours += two_taps(party, usual)
                    theirs += two_taps(base, fade)
            a, b = median(ours), median(theirs)
            yield usual.game.title, f"{a:.2f} ms", f"{b:.2f} ms", held(a / b, 1.3)


def watched(chromium, usual, *tables):
    """For each (server, code), its largest update in KB and its median in ms, taken in turn."""
    with ExitStack() as stack:
        phones = [stack.enter_context(closing(Watcher(chromium, *each))) for each in tables]
        taps = [{**each, "player": "p2"} for each in usual.counting(32)]
        times = zip(*[[each.cost(tap) for each in phones] for tap in taps][2:], strict=True)
        return [(each.largest / KB, median(took)) for each, took in zip(phones, times, strict=True)]


def phone():
    """What another phone's counter tap costs this one. Targets: 1.2 KB, and 1.7x a bare page."""
    yield "game", "sent", "main thread", "a bare page", "ratio"
    with (
        sync_playwright() as playwright,
        closing(launch(playwright)) as chromium,
        serving() as ours,
    ):
        for usual in map(Usual, SET_UPS):
            with serving(BASELINE) as bare:
                tables = (ours, usual.start(ours)), (bare, BARE)
                (sent, a), (_, b) = watched(chromium, usual, *tables)
            yield usual.name, held(sent, 1.2, " KB"), f"{a:.0f} ms", f"{b:.0f} ms", held(a / b, 1.7)


def rooms():
    """The same in a dungeon of 12 rooms and one of 300. Target: neither figure grows."""
    yield "rooms", "sent", "main thread"
    with (
        sync_playwright() as playwright,
        closing(launch(playwright)) as chromium,
        serving() as ours,
    ):
        games = [Usual("Dungeon", rooms=count) for count in (12, 300)]
        found = watched(chromium, games[0], *((ours, each.start(ours)) for each in games))
    for count, (sent, took) in zip((12, 300), found, strict=True):
        yield count, f"{sent:.2f} KB", f"{took:.0f} ms"


def burst():
    """A burst's 200th tap against its second, and a new phone's page after 400. Target: 1.2x."""
    yield "game", "second", "200th", "ratio", "page after 2", "after 400", "ratio"
    with serving() as server:
        for usual in map(Usual, SET_UPS):
            tap, times = {**usual.counting(1)[0], "burst": "held"}, ([], [])
            with (
                closing(Party(server, usual.start(server))) as short,
                closing(Party(server, usual.start(server))) as long,
            ):
                for number in range(400):
                    short.tap({**tap, "burst": number})
                    took = short.tap({**tap, "burst": number}), long.tap(tap)
                    for each, one in zip(times, took, strict=True):
                        each += [one] * (200 <= number < 260)
                pages = [], []
                for _ in range(15):
                    for each, party in zip(pages, (short, long), strict=True):
                        each.append(milliseconds(server.call, "GET", f"/t/{party.code}"))
            cells = []
            for a, b in (map(median, times), map(median, pages)):
                cells += [f"{a:.2f} ms", f"{b:.2f} ms", held(b / a, 1.2)]
            yield usual.name, *cells


def age():
    """Entry 5,000 against entry 10, in the same position. Target: 1.2x."""
    yield "game", "tap at 10", "at 5,000", "ratio", "page at 10", "at 5,000", "ratio"
    for usual in (Usual(name, moves=2) for name in SET_UPS):
        with serving() as server:
            old = Party(server, usual.start(server))
            for each in usual.counting(5000):
                old.tap(each)
            taps, pages = ([], []), ([], [])
            for _ in range(ROUNDS // 6):
                with closing(Party(server, usual.start(server))) as young:
                    for _ in range(3):
                        for n, party in enumerate((young, old)):
                            taps[n].extend(two_taps(party, usual))
                            pages[n].append(milliseconds(party.get, ""))
            old.close()
            cells = []
            for young_times, old_times in (taps, pages):
                a, b = median(young_times), median(old_times)
                cells += [f"{a:.2f} ms", f"{b:.2f} ms", held(b / a, 1.2)]
            yield usual.name, *cells


def size():
    """A tap on a large board against a usual one. Target: it grows no faster than the board."""
    yield "game", "usual", "large", "the board grows", "the tap grows"
    grid = {"rows": 26, "columns": 26}
    with serving() as server:
        for name, large in (
            ("Fade in the Dark", grid),
            ("Gold Rush", grid),
            ("Dungeon", {"rooms": 300}),
        ):
            times, places = [], []
            for usual in (Usual(name), Usual(name, **large)):
                with closing(Party(server, usual.start(server))) as party:
                    times.append(median(t for _ in range(60) for t in two_taps(party, usual)))
                places.append(len(usual.game.places(usual.state)))
            growth = places[1] / places[0]
            shown = [f"{each:.1f} ms" for each in times]
            yield name, *shown, f"{growth:.0f}x", held(times[1] / times[0], growth)


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss / MB


def crowd():
    """100 tables of 6 phones, of every game, each tapping every 2 s for a minute."""
    yield "taps", "lost", "p95", "a quiet table’s", "ratio (5x)", "memory (130 MB)"
    kinds, rng = [Usual(name) for name in SET_UPS], Random(0)

    def taps(usual):
        return [
            each for _ in range(10) for each in (usual.move(), UNDO, usual.counting(1)[0], UNDO)
        ][:30]

    with serving() as server, ExitStack() as stack:

        def party(usual):
            return stack.enter_context(closing(Party(server, usual.start(server), streams=6)))

        alone = [(each, action) for u in kinds for each in [party(u)] for action in taps(u)]
        quiet = keep_tapping([(n / 10, *each) for n, each in enumerate(alone)])
        stack.close()
        tables = [(party(kinds[n % len(kinds)]), kinds[n % len(kinds)]) for n in range(100)]
        schedule = [
            (start + 2 * n, each, action)
            for each, usual in tables
            for start in [2 * rng.random()]
            for n, action in enumerate(taps(usual))
        ]
        busy = keep_tapping(sorted(schedule, key=lambda each: each[0]))
        lost = sum(each.seq - server.view(each.code)["seq"] for each, _ in tables)
        figures = [f"{p95(each):.1f} ms" for each in (busy, quiet)]
        yield (
            len(busy),
            lost,
            *figures,
            held(p95(busy) / p95(quiet), 5),
            held(memory(server), 130, " MB"),
        )


def page_loads(chromium, server, code, times, language="en"):
    """The KB that a new phone receives each time that it opens the play page."""
    phone, loads = Phone(chromium, server, locale=language), []
    with closing(Relay(server)) as relay:
        for _ in range(times):
            relay.delivered.clear()
            phone.open(f"{relay.url}/t/{code}").ready().page.wait_for_timeout(2000)
            loads.append(sum(relay.delivered) / KB)
        phone.context.close()
    return loads


def weight():
    """One table of six phones, on a server of its own. A megabyte is a million bytes."""
    yield (
        "game",
        "first load (75 KB)",
        "second load",
        "largest update (12 KB)",
        "memory (100 MB)",
        "database at 1,000 entries (2 MB)",
    )
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        for usual in map(Usual, SET_UPS):
            with serving() as server:
                loads = page_loads(chromium, server, code := usual.start(server), 2)
                with closing(Party(server, code, streams=6)) as party:
                    while party.seq < 1000:
                        two_taps(party, usual)
                    used = memory(server)
                stored = sum(path.stat().st_size for path in server.data.glob("companion.db*"))
                yield (
                    usual.name,
                    held(loads[0], 75, " KB"),
                    f"{loads[1]:.1f} KB",
                    held(party.largest_update / KB, 12, " KB"),
                    held(used, 100, " MB"),
                    held(stored / MB, 2, " MB"),
                )


def amend():
    """Mending an entry 500 back, while another table goes on tapping. Target: a second."""
    yield "game", "amending", "striking out a move", "the other table’s slowest tap meanwhile"
    with serving() as server, ThreadPoolExecutor(1) as pool:
        for usual in map(Usual, SET_UPS):
            slip, *script = usual.counting(2)
            script += usual.script
            usual.script = [slip, *script, *usual.counting(500 - len(script))]
            striking = {"type": "amend", "entry": 2, "with": usual.counting(1) * 2}
            with (
                closing(Party(server, usual.start(server))) as party,
                closing(Party(server, Usual(usual.name).start(server))) as other,
            ):
                amending, meanwhile = pool.submit(party.tap, striking), []
                while not (meanwhile and amending.done()):
                    meanwhile += map(other.tap, usual.counting(2))
                party.tap(UNDO)
                move = next(
                    n for n, each in enumerate(usual.script, 2) if each["type"] in OPENS_A_TURN
                )
                form = f"with=[]&seen={party.seq}"
                path = f"/t/{party.code}/entries/{move}"
                struck = milliseconds(server.call, "POST", path, form, FORM)
                assert server.seq(party.code) == party.seq + 1
                took = (held(each, 1000, " ms") for each in (amending.result(), struck))
                yield usual.name, *took, f"{max(meanwhile):.0f} ms"


def wake():
    """A pocketed phone's connections all die with no close. Target: current 2 s after waking."""
    yield "slowest of five", "median"
    usual, took = Usual("Fade in the Dark"), []
    with (
        sync_playwright() as playwright,
        closing(launch(playwright)) as chromium,
        serving() as server,
    ):
        for _ in range(5):
            with (
                closing(Relay(server)) as relay,
                closing(Party(server, usual.start(server))) as other,
            ):
                phone = Phone(chromium, server).open(f"{relay.url}/t/{other.code}").ready()
                relay.cut()
                phone.pocketed(True)
                for each in usual.counting(5):
                    other.tap(each)
                relay.mend()
                current = f"#panel[data-seq='{other.seq}']"
                took.append(milliseconds(phone.pocketed(False).page.wait_for_selector, current))
                phone.context.close()
    yield held(max(took), 2000, " ms"), f"{median(took):.0f} ms"


def starts(server, pairs, language="en"):
    ours, theirs = [], []
    for _ in range(pairs):
        server.kill()
        ours.append(milliseconds(server.start, "/", {"Accept-Language": language}))
        importing = [sys.executable, "-c", "import flask, sqlmodel, os; os._exit(0)"]
        theirs.append(milliseconds(subprocess.check_call, importing))
    # Pair by pair, as the machine's speed drifts.
    ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
    return f"{median(ours):.0f} ms", f"{median(theirs):.0f} ms", held(ratio, 1.8)


def start():
    """From starting the command to its home page, against importing Flask and SQLModel."""
    yield "start to first answer", "importing", "ratio (1.8x)"
    with serving() as server:
        yield starts(server, 21)


def languages():
    """Each language's load, tap, memory and start, and then those of four at one table."""
    yield (
        *("languages", "first load (75 KB)", "with a pad (75 KB)", "tap", "ratio (3x)"),
        *("memory (100 MB)", "start (1.8x)"),
    )
    usual, tags = Usual("Fade in the Dark"), [each.replace("_", "-") for each in locales.NAMES]
    with (
        sync_playwright() as playwright,
        closing(launch(playwright)) as chromium,
        serving(BASELINE) as bare,
    ):
        base = Party(bare, BARE)
        for spoken in (*zip(tags), ("de", "pl", "ja", "fr")):
            with serving() as server:
                code, ours, theirs = usual.start(server), [], []
                loads = [page_loads(chromium, server, code, 1, spoken[0])]
                with closing(Party(server, code, languages=spoken)) as party:
                    for _ in range(ROUNDS):
                        ours += two_taps(party, usual)
                        theirs += [base.tap({}) for _ in range(4)][::2]
                    used = memory(server)
                loads.append(
                    page_loads(chromium, server, server.table("hearts", "A B C D"), 1, spoken[0])
                )
                yield (
                    ", ".join(spoken),
                    *(held(first, 75, " KB") for [first] in loads),
                    f"{median(ours):.2f} ms",
                    held(median(ours) / median(theirs), 3),
                    held(used, 100, " MB"),
                    starts(server, 11, spoken[0])[2],
                )


MEASURES = {
    each.__name__: each
    for each in (
        *(tap, sheets, phone, rooms, burst, age, size, crowd, weight, amend, wake, start),
        *(languages, campaign, recaps, extremes, seasons, plays),
    )
}
