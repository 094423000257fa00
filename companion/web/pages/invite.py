"""Getting phones in: a group's invitation or a table's code, as a QR code or typed."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup

from companion.engine import Malformed, phrase
from companion.store.errors import Unavailable
from companion.store.groups import Group
from companion.tables import codes, listing, people
from companion.tables.table import Table
from companion.web import qr
from companion.web.services import services
from companion.web.serving import access, bodies, membership
from companion.web.serving.addresses import Reach, usable

blueprint = Blueprint("invite", __name__)


@blueprint.post("/join")
def join() -> Response:
    """Takes either kind of code, or the whole of its link."""
    text = request.form.get("code", "")
    typed = codes.read(text.rpartition("/t/")[2].rpartition("/i/")[2].partition("/")[0])
    if len(typed) == codes.INVITATION_LENGTH:
        return accept(typed)
    if len(typed) != codes.LENGTH:
        raise Malformed(
            phrase("A code has 8 or 12 letters and digits, like K7QM-2XDP or K7QM-2XDP-4HWA.")
        )
    return bodies.go_to(f"/t/{access.find_table(typed).code}")


@blueprint.get("/i/<invitation>")
@blueprint.get("/i/<invitation>/<int:shown_at>")
def accept(invitation: str, shown_at: int | None = None) -> Response:
    """`shown_at` is the id of the table whose screen had it."""
    group = access.find_invitation(invitation)
    membership.come_in(group)
    code = _what_is_being_played(group, shown_at)
    return bodies.go_to(f"/t/{code}" if code else f"/g/{group.id}")


def _what_is_being_played(group: Group, shown_at: int | None) -> str | None:
    """That table, unless it is over or was left for another; else their own, or the only one."""
    database, person = services().tables.database, membership.person_in(group)
    unfinished = listing.in_progress(database, group.scope)
    playing = [*filter(listing.is_being_played, unfinished)]
    for each in unfinished:
        if each.id == shown_at and not (playing and (each.moved_on or 0) > each.touched):
            return each.code
    own = [each for each in playing if people.sits_at(database, person, each)]
    if own or len(playing) == 1:
        return (own or playing)[0].code
    return None


def _reach() -> Reach:
    chosen = request.args.get("address", "").strip()
    if chosen and not usable(chosen):
        raise Malformed(phrase("Type this device’s address on the network, like 192.168.1.20."))
    return services().addresses.for_phones(int(request.environ["SERVER_PORT"]), chosen)


def _qr_code(path: str) -> Response:
    if (reach := _reach()).best is None:
        raise Unavailable(reach.trouble)
    return Response(qr.as_svg(reach.best + path), mimetype="image/svg+xml")


@blueprint.get("/t/<code>/qr.svg")
def table_qr_code(code: str) -> Response:
    return _qr_code(f"/t/{access.find_table(code).code}")


@blueprint.get("/i/<invitation>/qr.svg")
@blueprint.get("/i/<invitation>/<int:shown_at>/qr.svg")
def group_qr_code(invitation: str, shown_at: int | None = None) -> Response:
    path = f"/i/{access.find_invitation(invitation).invitation}"
    return _qr_code(f"{path}/{shown_at}" if shown_at else path)


@blueprint.get("/t/<code>/invite")
def invite_to_table(code: str) -> str:
    return table_invitation(access.find_table(code))


@blueprint.app_template_global()
def table_invitation(table: Table) -> Markup:
    """A member shows the group's invitation, unless it asks for this table `only`."""
    url, group = f"/t/{table.code}/invite", membership.group_of(table.group)
    if group and not request.args.get("only"):
        return _invite(url, group.invitation, f"/i/{group.invitation}/{table.id}", has_choice=True)
    return _invite(url, table.code, f"/t/{table.code}", only=True, has_choice=bool(group))


@blueprint.get("/g/<int:group_id>/invite")
def invite_to_group(group_id: int) -> str:
    return group_invitation(membership.find_group(group_id))


@blueprint.app_template_global()
def group_invitation(group: Group) -> Markup:
    return _invite(f"/g/{group.id}/invite", group.invitation, f"/i/{group.invitation}")


def _invite(
    url: str, code: str, path: str, *, only: bool = False, has_choice: bool = False
) -> Markup:
    """The QR code holds `path`. Pages ask `url` again and again, as the network may change."""
    reach, fixed = _reach(), services().addresses.public_url
    drawn = render_template(
        "parts/invite.html",
        url=url,
        code=code,
        path=path,
        only=only,
        has_choice=has_choice,
        reach=reach,
        hosts=[] if fixed else [urlsplit(each).hostname for each in reach.urls],
        fixed=fixed,
        chosen=request.args.get("address", "").strip(),
    )
    return Markup(drawn)
