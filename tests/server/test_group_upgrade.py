"""Databases from before groups: each browser sees what it saw, and nothing more."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from companion.app import create_app
from companion.store import groups as stored
from companion.store import schema
from tests.support.browsing import Browser
from tests.support.server import ROOT

SAVES = ROOT / "tests" / "saves" / "browsers"
RELEASES = ["a56910a", "da40602"]


def seen_in(release):
    return json.loads((SAVES / release / "seen.json").read_bytes())


@contextmanager
def browsers_of(release, folder):
    """They come back with their cookies, to a host that has that database."""
    (folder / "secret").write_text(seen_in(release)["secret"])
    app = create_app(folder)
    services, found = app.extensions["companion"], {}
    for name, seen in seen_in(release)["browsers"].items():
        found[name] = Browser(app)
        found[name].client.set_cookie(services.gate.cookie, seen["cookie"])
    with closing(services.tables.database):
        yield found


def sees(browser):
    """In all its groups, and outside them."""
    tables, sheets, results = set(), set(), []
    for group in (0, *re.findall(r'href="/g/(\d+)"', browser.get("/groups").text)):
        tables |= {*re.findall(r'href="/t/(\w+)"', browser.get(f"/tables?group={group}").text)}
        sheets |= {*re.findall(r'href="/new/([0-9a-f]{16})', browser.get(f"/?group={group}").text)}
        for table, name, won, person in browser.rows(
            "table", "name_at_table", "winner", "player", group=group
        ):
            results.append(f"{table} {name} {won}" + ("" if person == name else f" as {person}"))
    return {"tables": sorted(tables), "sheets": sorted(sheets), "results": sorted(results)}


def check(release, browsers):
    for name, before in seen_in(release)["browsers"].items():
        now = sees(browsers[name])
        assert (now["tables"], now["sheets"]) == (before["tables"], before["sheets"]), name
        if "results" in before and name in ("laptop", "owners phone"):
            # In another's group, the owner now sees that group's merges.
            now["results"] = [each.removesuffix(" as Samuel") for each in now["results"]]
        assert now["results"] == before.get("results", now["results"]), name


@pytest.mark.parametrize("release", RELEASES)
def test_each_maker_gets_a_group_and_a_guest_keeps_its_tables_until_it_scans(release, tmp_path):
    shutil.copy(SAVES / release / "companion.db", tmp_path)
    with browsers_of(release, tmp_path) as browsers:
        check(release, browsers)
        ann, bo, laptop = browsers["ann"], browsers["bo"], browsers["laptop"]
        assert len(stored.all_groups(ann.tables.database)) == 4, (
            "the owner, Ann, Zed and a sheet's maker"
        )
        assert laptop.group == browsers["owners phone"].group
        assert {*laptop.rows("name_at_table")} == {("Olga",), ("Pia",), ("Quin",)}
        assert ("Robot",) in laptop.rows("player", group=0)
        assert "<h1>Ann’s group</h1>" in ann.get("/").text
        assert "Private" not in bo.reads("/record")
        bo.scans(ann.invitation())
        assert bo.reads("/record", "Who wins most") == ann.reads("/record", "Who wins most")
        assert "Private" in bo.reads("/record")
        assert bo.seat_at(ann.opens(others="Bo")) == "Bo"


def test_a_guests_merges_come_along_into_the_group(tmp_path):
    shutil.copy(SAVES / "da40602" / "companion.db", tmp_path)
    with browsers_of("da40602", tmp_path) as browsers:
        ann, bo = browsers["ann"], browsers["bo"]
        ann.post("/record/separate", data={"name": "Sam"})
        bo.scans(ann.invitation())
        assert ("Sam", "Samuel") in bo.rows("player", "name_at_table")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
@pytest.mark.parametrize("release", RELEASES)
def test_an_upgrade_that_was_killed_halfway_comes_to_the_same(release, tmp_path):
    arguments = [SAVES / release / "companion.db", schema.MIGRATIONS, schema.REVISION, tmp_path]
    killer = [sys.executable, "-m", "tests.support.killed_upgrades"]
    subprocess.run([*killer, *arguments, "1"], cwd=ROOT, check=True, timeout=120)
    *killed, _ = sorted(tmp_path.iterdir())
    assert schema.revision_of(killed[-1] / "companion.db") < "0004"
    with browsers_of(release, killed[-1]) as browsers:
        check(release, browsers)
