"""Keeping house at a table: its name, its code, and the bin."""

from flask import Blueprint, Response, request

from companion.tables import housekeeping
from companion.web.services import services
from companion.web.serving import access, bodies, devices

blueprint = Blueprint("keeping", __name__, url_prefix="/t/<code>")


@blueprint.post("/name")
def rename(code: str) -> Response:
    table = access.enter_table(code)
    housekeeping.rename(services().tables, table.code, request.form.get("name", ""))
    return bodies.done()


@blueprint.post("/code")
def change_code(code: str) -> Response:
    table = access.find_table(code)
    access.require_maker(table.maker)
    return bodies.go_to(
        f"/t/{housekeeping.change_code(services().tables, table.code, devices.device())}"
    )


@blueprint.post("/delete")
def delete(code: str) -> Response:
    access.require_maker(access.find_row(code).maker)
    housekeeping.delete(services().tables, code)
    return bodies.go_to("/")


@blueprint.post("/bring-back")
def bring_back(code: str) -> Response:
    row = access.find_row(code, deleted=True)
    access.require_maker(row.maker)
    housekeeping.bring_back(services().tables, row.code)
    return bodies.go_to(f"/t/{row.code}")
