"""Who gets in, on pages, JSON and the stream alike."""

import socket
import time

import pytest

from companion.app import create_app
from companion.tables import housekeeping
from companion.web.serving import rate

WAYS_IN = ["/t/{}", "/t/{}/live", "/t/{}/panel", "/t/{}/qr.svg", "/api/tables/{}"]


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path, public_url="https://games.example")
    yield app
    app.extensions["companion"].tables.database.close()


@pytest.fixture
def code(client):
    """A table that `client` made."""
    return client.post("/api/tables", json={"game": "fade", "players": ["Annika"]}).json["code"]


@pytest.fixture
def guest(app, code):
    guest = app.test_client()
    guest.get(f"/t/{code}")
    return guest


@pytest.fixture
def owner(app):
    owner = app.test_client()
    owner.get(f"/owner/{app.extensions['companion'].gate.owner_key}")
    return owner


def test_a_browser_sees_only_the_tables_that_it_has_joined_and_the_owner_sees_all(
    app, client, guest, owner, code
):
    for each in (client, guest, owner):
        assert code in each.get("/").text
    assert code not in app.test_client().get("/").text


def test_a_wrong_owners_link_is_refused(app, code):
    stranger = app.test_client()
    assert stranger.get("/owner/guess").status_code == 403
    assert code not in stranger.get("/").text


@pytest.mark.parametrize("deed", ["delete", "code"])
def test_only_the_maker_or_the_owner_deletes_a_table_or_changes_its_code(guest, owner, code, deed):
    assert guest.post(f"/t/{code}/{deed}").status_code == 403
    assert owner.post(f"/t/{code}/{deed}").status_code == 303
    # A member's open page may go on asking after a table that could be brought back.
    expected = {way: 410 if (deed, way) == ("delete", "/t/{}/panel") else 404 for way in WAYS_IN}
    assert {way: guest.get(way.format(code)).status_code for way in WAYS_IN} == expected
    assert guest.application.test_client().get(f"/t/{code}/panel").status_code == 404


def test_a_new_code_ends_the_old_memberships(client, guest, code):
    new = client.post(f"/t/{code}/code").location.removeprefix("/t/")
    assert new in client.get("/").text
    assert "Annika" not in guest.get("/").text


def test_a_deleted_table_can_be_brought_back_for_30_days(app, client, guest, code):
    tables, day = app.extensions["companion"].tables, 24 * 3600
    client.post(f"/t/{code}/delete")
    housekeeping.empty_bin(tables, time.time() + 29 * day)
    assert f"/t/{code}/bring-back" in client.get("/").text
    assert guest.post(f"/t/{code}/bring-back").status_code == 403
    client.post(f"/t/{code}/bring-back")
    assert guest.get(f"/api/tables/{code}").json["seq"] == 1
    client.post(f"/t/{code}/delete")
    housekeeping.empty_bin(tables, time.time() + 31 * day)
    assert client.post(f"/t/{code}/bring-back").status_code == 404
    with tables.database.connection() as connection:
        assert connection.exec_driver_sql("SELECT * FROM entries").fetchall() == []


def test_the_cookie_is_only_a_signed_device_id(app, code, tmp_path):
    header = app.test_client().get(f"/t/{code}").headers["Set-Cookie"]
    assert all(part in header for part in ("HttpOnly", "SameSite=Lax", "Max-Age=31536000"))
    assert code not in header
    name, _, value = header.partition(";")[0].partition("=")
    forger = app.test_client()
    forger.set_cookie(name, value.partition(".")[0] + ".forged")
    assert code not in forger.get("/").text
    other = create_app(tmp_path / "other")
    assert other.extensions["companion"].gate.cookie != name
    other.extensions["companion"].tables.database.close()


@pytest.mark.parametrize("way", WAYS_IN)
def test_20_wrong_codes_shut_out_an_address_for_a_minute_but_not_from_its_own_tables(
    app, guest, code, way, monkeypatch
):
    stranger = app.test_client()
    assert [stranger.get(way.format("22222222")).status_code for _ in range(21)] == [404] * 20 + [
        429
    ]
    assert stranger.get(way.format(code)).status_code == 429
    assert guest.get(way.format(code)).status_code == 200
    elsewhere = {"REMOTE_ADDR": "10.0.0.9"}
    assert app.test_client().get(way.format(code), environ_base=elsewhere).status_code == 200
    later = time.monotonic() + 61
    monkeypatch.setattr(rate.time, "monotonic", lambda: later)
    assert stranger.get(way.format(code)).status_code == 200


@pytest.mark.parametrize("way", WAYS_IN)
def test_the_host_must_be_one_of_ours(client, code, way):
    ours = [
        "10.0.0.7:8642",
        "[::1]:1",
        "localhost",
        "den.local",
        "games.example",
        socket.gethostname(),
    ]
    for host in ours:
        assert client.get(way.format(code), headers={"Host": host}).status_code == 200
    for host in ("evil.example", "10.0.0.7.evil.example", "localhost.evil.example"):
        assert client.get(way.format(code), headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("path", ["/t/{}/act", "/api/tables/{}/actions"])
@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost", 200),
        ("https://games.example", 200),
        ("http://localhost:81", 403),
        ("https://evil.example", 403),
        ("null", 403),
    ],
)
def test_a_write_from_a_foreign_origin_is_refused(client, code, path, origin, status):
    action = {"type": "start", "player": "p1", "at": "A1"}
    assert (
        client.post(path.format(code), json=action, headers={"Origin": origin}).status_code
        == status
    )
    assert client.get(f"/api/tables/{code}").json["seq"] == (2 if status == 200 else 1)


def test_every_answer_has_a_strict_content_security_policy(client, code):
    for path in ("/", "/nowhere", *(way.format(code) for way in WAYS_IN)):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';")
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("public_url", "address", "last"),
    [(None, "10.0.0.9", 429), (None, "127.0.0.1", 303), ("http://a.local", "127.0.0.1", 429)],
)
def test_an_address_may_make_120_tables_an_hour(tmp_path, public_url, address, last):
    app = create_app(tmp_path, public_url)
    client = app.test_client()
    for _ in range(118):
        app.extensions["gate"].creations.count(address)
    made = [client.post("/new/fade", environ_base={"REMOTE_ADDR": address}) for _ in range(3)]
    assert [answer.status_code for answer in made] == [303, 303, last]
    imported = client.post("/api/tables/import", data="{}", environ_base={"REMOTE_ADDR": address})
    assert imported.status_code == (429 if last == 429 else 400)
    app.extensions["companion"].tables.database.close()


def test_the_history_says_which_device_recorded_an_entry(client, guest, code):
    guest.post(f"/t/{code}/sit", data={"seat": 1})
    for each in (client, guest):
        each.post(
            f"/t/{code}/act", json={"type": "adjust", "player": "p1", "counter": "gold", "by": 1}
        )
    entries = client.get(f"/api/tables/{code}/history").json["entries"]
    assert [each["by"] for each in entries] == ["Annika’s phone", "device 1", "api"]
