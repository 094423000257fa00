"""A guest's copy of a table: keeping it current, and the taps that it brings to a new host."""

from flask import Blueprint, Response, jsonify, render_template, request

from companion.tables import transfer, unsent
from companion.web.services import services
from companion.web.serving import access, bodies, devices

blueprint = Blueprint("copies", __name__, url_prefix="/t/<code>")


@blueprint.get("/copy")
def next_piece(code: str) -> Response:
    had = transfer.SpareProgress(
        through=bodies.whole_number("through", request.args.get("through")) or 0,
        mark=request.args.get("mark", ""),
        header_mark=request.args.get("header_mark", ""),
    )
    return jsonify(transfer.piece(services().tables, access.find_row(code).code, had)._asdict())


@blueprint.get("/unsent")
def show_unsent(code: str) -> str:
    return render_template("dialogs/unsent.html", table=access.enter_table(code), refused=())


@blueprint.post("/unsent")
def settle_unsent(code: str) -> Response | str:
    tables, code = services().tables, access.enter_table(code).code
    if "record" not in request.form:
        unsent.discard(tables, code)
    elif refused := unsent.record(tables, code, devices.device()):
        return render_template("dialogs/unsent.html", table=tables.get(code), refused=refused)
    return bodies.done()
