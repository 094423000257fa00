"""The real server, with several clients at once."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.engine import limits
from tests.support.server import Server
from tests.support.stream import Stream


def test_six_clients_that_tap_100_times_at_once_count_600(server):
    code = server.table("fade")

    def tap(client):
        for number in [*range(100), 99]:
            server.do(code, "p1", "adjust", counter="gold", by=1, id=f"{client}-{number}", seen=1)

    with Stream(server, code) as stream, ThreadPoolExecutor(7) as pool:
        shown = pool.submit(stream.until, 601)
        list(pool.map(tap, range(6)))
        assert '["p1-3","600",null]' in shown.result()["data"]
    view = server.view(code)
    assert (view["seq"], view["players"][0]["counters"]["gold"]) == (601, 600)


def test_a_stream_sends_the_panel_on_connect_and_on_each_change_and_pings_between(server):
    code = server.table("fade")
    with Stream(server, code) as stream:
        assert stream.until(1)["id"] == "1"
        server.do(code, "p1", "start", at="C3")
        assert "Ann starts at C3" in stream.until(2)["data"]
        assert next(iter(stream))["event"] == "ping"


def test_the_stream_has_the_same_access_checks(server):
    code = server.table("fade")
    assert server.call("GET", "/t/22222222/live")[0] == 404
    assert server.call("GET", f"/t/{code}/live", headers={"Host": "evil.example"})[0] == 403


@pytest.mark.parametrize("deed", ["code", "delete"])
def test_a_new_code_or_a_deletion_closes_the_streams(server, deed):
    code, connection = server.table("fade"), server.connect()
    connection.request("GET", server.owner_path)
    cookie = connection.getresponse().getheader("Set-Cookie").partition(";")[0]
    connection.close()
    with Stream(server, code) as stream:
        assert server.call("POST", f"/t/{code}/{deed}", headers={"Cookie": cookie})[0] == 303
        assert list(stream)[-1]["event"] == "gone"


def stalled(server, code):
    """A phone that asks for the stream and never reads it."""
    phone = socket.socket()
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    phone.connect(("127.0.0.1", server.port))
    phone.sendall(f"GET /t/{code}/live HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return phone


def test_a_phone_that_stops_reading_holds_up_nobody_and_not_even_ctrl_c(tmp_path):
    with Server(tmp_path) as server:
        # Some 8 MB of panels, which is more than a socket's buffers take.
        code = server.table("fade", rows=26, columns=26)
        with stalled(server, code), Stream(server, code) as stream:
            for seq in range(2, 160):
                server.do(code, "p1", "adjust", counter="gold", by=1)
                assert stream.until(seq)["id"] == str(seq)
            assert server.interrupt() == 0
        assert server.output.endswith("Stopped. Every table is saved, and backed up.\n")


def test_more_streams_than_threads_leave_the_server_answering(server):
    code = server.table("fade")
    streams = [Stream(server, code) for _ in range(80)]
    server.do(code, "p1", "start", at="A1")
    for stream in streams:
        with stream:
            assert stream.until(2)["id"] == "2"


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("/api/tables/{}/actions", limits.ACTION_BYTES + 1),
        ("/t/{}/act", limits.ACTION_BYTES + 1),
        ("/t/{}/name", limits.ACTION_BYTES + 1),
        ("/api/tables", 2 * limits.SHEET_BYTES),
        ("/new/fade", 4 * limits.SHEET_BYTES),
        ("/api/games", limits.SHEET_BYTES + 1),
        ("/sheets", 7 * limits.SHEET_BYTES),
        ("/sheets/upload", 2 * limits.SHEET_BYTES),
        ("/api/tables/import", limits.UPLOAD_BYTES + 1),
        ("/import", 2 * limits.UPLOAD_BYTES),
    ],
)
def test_a_body_past_its_limit_is_refused_before_it_is_sent(server, path, size):
    headers = {"Content-Length": str(size), "Content-Type": "application/x-www-form-urlencoded"}
    status, answer = server.call("POST", path.format(server.table("fade")), headers=headers)
    assert status == 413
    assert "too large" in answer["error"]["message"]


def test_a_body_of_no_declared_length_is_read_up_to_the_limit_and_no_further(server):
    path = f"/api/tables/{server.table('fade')}/actions"
    action = json.dumps({"type": "start", "player": "p1", "at": "A1"}).encode()
    assert server.call("POST", path, iter([action[:9], action[9:]]))[0] == 200
    connection = server.connect()
    connection.putrequest("POST", path)
    connection.putheader("Transfer-Encoding", "chunked")
    connection.endheaders(b"%x\r\n%s\r\n" % (70_000, b" " * 70_000))
    assert connection.getresponse().status == 413
    connection.close()
