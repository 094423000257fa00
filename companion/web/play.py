"""A table's own page, the shared screen, and what keeps them live."""

from itertools import islice

from flask import Blueprint, Response, abort, current_app, render_template, request
from markupsafe import Markup

from companion import shelf
from companion.engine.entries import Request
from companion.engine.errors import Unavailable
from companion.snapshot import Table
from companion.tables import DAYS_IN_BIN
from companion.web import access, bodies, templating
from companion.web.live import PING
from companion.web.panel import View
from companion.web.services import services

blueprint = Blueprint("play", __name__, url_prefix="/t/<code>")


def _visit(code: str) -> Table:
    """Joining is a write. When nothing can be written, the table can still be looked at."""
    try:
        return access.enter_table(code)
    except Unavailable:
        return access.find_table(code)


def _render(template: str, table: Table, **more: object) -> str:
    device = access.device(renew=True)
    member = table.members.get(device)
    return render_template(
        template,
        table=table,
        t=View(table) if table.log else None,
        me=table.player_of(device),
        my_seat=member.seat if member else None,
        hosting=access.may_manage(table.maker),
        **more,
    )


def _panel(table: Table) -> Markup:
    return services().panels.html(table)


@blueprint.get("")
def page(code: str) -> str:
    table = _visit(code)
    if table.log:
        return _render("play.html", table, panel=_panel(table))
    return _render("lobby.html", table, panel=_panel(table), regulars=_regulars(table))


def _regulars(table: Table) -> list[str]:
    """Who sat at this browser's last table, so that nobody has to type their name again."""
    for each in islice(shelf.listed(services().tables.database, access.device()), 5):
        if each.table and each.table.log:
            seated = {seat.name for seat in table.seats}
            return [seat.name for seat in each.table.seats if seat.name not in seated]
    return []


@blueprint.get("/display")
def display(code: str) -> str:
    table = _visit(code)
    return _render("display.html", table, panel=_panel(table))


def _is_current(table: Table) -> bool:
    """`have` is the stamp of the panel that the page shows."""
    return request.args.get("have") == services().panels.stamp(table)


@blueprint.get("/panel")
def panel(code: str) -> Response | str:
    """For a page with no stream, which polls."""
    table = access.find_table(code)
    return bodies.done() if _is_current(table) else _panel(table)


@blueprint.get("/live")
def live(code: str) -> Response:
    """The first event. `asgi.Front` sends the rest; under plain WSGI, pages poll instead."""
    table = access.find_table(code)
    event = PING if _is_current(table) else services().hub.event(table)
    return Response(event, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@blueprint.post("/act")
def act(code: str) -> str:
    table = access.enter_table(code)
    action = Request.read(bodies.json_body())
    return _panel(services().tables.act(table.code, action, access.device()))


@blueprint.get("/dialogs/<any(menu, fix, amount, players, settings, invite):name>")
def dialog(code: str, name: str) -> str:
    table = access.enter_table(code)
    more: dict[str, object] = {"days_in_bin": DAYS_IN_BIN}
    if name in ("fix", "amount"):
        state = table.state
        more["places"] = table.game.places(state)
    if name == "amount":
        counter = table.game.counter(request.args.get("counter", ""))
        player = None if counter.shared else state.player(request.args.get("player", ""))
        more |= {"counter": counter, "player": player, "value": state.value(player, counter.id)}
    return _render(f"dialogs/{name}.html", table, **more)


@blueprint.get("/forms/<name>")
def game_form(code: str, name: str) -> str:
    """A dialog of the game's own: the macro `form_<name>` in its template."""
    table = access.enter_table(code)
    draw = getattr(templating.macros(current_app.jinja_env, table.game), f"form_{name}", None)
    if draw is None:
        abort(404)
    me, present = table.player_of(access.device()), [each.id for each in table.state.players]
    with table.wording_refusals():
        return str(draw(View(table), {**request.args, "me": me if me in present else None}))
