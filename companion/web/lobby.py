"""Getting people to a table and keeping house there: the QR code, seats, its name, its end."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, render_template, request

from companion import seating
from companion.engine import Malformed
from companion.engine.entries import Request
from companion.engine.errors import Forbidden, Unavailable
from companion.snapshot import Table
from companion.web import access, bodies, qr
from companion.web.addresses import Reach, usable
from companion.web.services import services

blueprint = Blueprint("lobby", __name__, url_prefix="/t/<code>")


def _reach() -> Reach:
    chosen = request.args.get("address", "").strip()
    if chosen and not usable(chosen):
        raise Malformed("Type this device’s address on the network, like 192.168.1.20.")
    return services().addresses.for_phones(int(request.environ["SERVER_PORT"]), chosen)


def _reload(table: Table) -> Response:
    return bodies.go_to(f"/t/{table.code}")


@blueprint.get("/qr.svg")
def qr_code(code: str) -> Response:
    table, reach = access.find_table(code), _reach()
    if reach.best is None:
        raise Unavailable(reach.trouble)
    return Response(qr.as_svg(f"{reach.best}/t/{table.code}"), mimetype="image/svg+xml")


@blueprint.get("/invite")
def invite(code: str) -> str:
    """Pages ask again every few seconds, so that the QR code follows a change of network."""
    table, reach = access.find_table(code), _reach()
    fixed = services().addresses.public_url
    return render_template(
        "parts/invite.html",
        table=table,
        reach=reach,
        hosts=[] if fixed else [urlsplit(url).hostname for url in reach.urls],
        fixed=fixed,
        chosen=request.args.get("address", "").strip(),
    )


@blueprint.post("/seats")
def add_seat(code: str) -> Response:
    """`mine` seats this browser too. Once play has begun, it is a latecomer joining."""
    table, tables = access.enter_table(code), services().tables
    device = access.device() if "mine" in request.form else None
    if table.log is None:
        tables.add_seats(table.code, request.form.getlist("name") or [""], device)
    else:
        name, override = request.form.get("name", ""), "override" in request.form
        joining = Request(action={"type": "join", "name": name}, override=override)
        table = tables.act(table.code, joining, access.device())
        if device:
            tables.sit(table.code, device, table.seats[-1].key)
    return _reload(table) if device else bodies.done()


@blueprint.post("/sit")
def sit(code: str) -> Response:
    table = access.enter_table(code)
    key = bodies.whole_number("seat", request.form.get("seat"))
    services().tables.sit(table.code, access.device(), key)
    return _reload(table)


@blueprint.get("/seats/<int:key>")
def show_seat(code: str, key: int) -> str:
    table = access.enter_table(code)
    return render_template("dialogs/seat.html", table=table, seat=seating.find(table.seats, key))


@blueprint.post("/seats/<int:key>/name")
def rename_seat(code: str, key: int) -> Response:
    services().tables.rename_seat(access.enter_table(code).code, key, request.form.get("name", ""))
    return bodies.done()


@blueprint.post("/seats/<int:key>/up")
def move_seat_up(code: str, key: int) -> Response:
    services().tables.move_seat_up(access.enter_table(code).code, key)
    return bodies.done()


@blueprint.post("/seats/<int:key>/remove")
def remove_seat(code: str, key: int) -> Response:
    services().tables.remove_seat(access.enter_table(code).code, key)
    return bodies.done()


@blueprint.post("/start")
def start(code: str) -> Response:
    table = access.enter_table(code)
    if not access.hosts(table):
        raise Forbidden("Only the host starts the game.")
    first = bodies.whole_number("first", request.form.get("first"))
    services().tables.start(table.code, access.device(), first, override="override" in request.form)
    return bodies.done()


@blueprint.post("/rematch")
def rematch(code: str) -> Response:
    table = access.enter_table(code)
    if not table.rematch:
        access.count_creation()
    return _reload(services().tables.rematch(table.code, access.device()))


@blueprint.post("/name")
def rename(code: str) -> Response:
    table = access.enter_table(code)
    services().tables.rename(table.code, request.form.get("name", ""))
    return bodies.done()


@blueprint.post("/code")
def change_code(code: str) -> Response:
    table = access.find_table(code)
    access.require_maker(table.maker)
    return bodies.go_to(f"/t/{services().tables.change_code(table.code, access.device())}")


@blueprint.post("/delete")
def delete(code: str) -> Response:
    table = access.find_table(code)
    access.require_maker(table.maker)
    services().tables.delete(table.code)
    return bodies.go_to("/")


@blueprint.post("/bring-back")
def bring_back(code: str) -> Response:
    table = access.find_table(code, deleted=True)
    access.require_maker(table.maker)
    services().tables.bring_back(table.code)
    return _reload(table)
