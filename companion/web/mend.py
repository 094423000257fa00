"""The dialog that mends one entry: what it could have been, a preview, and the change itself."""

from flask import Blueprint, Response, render_template, request

from companion.engine import Action, Malformed, Refusal
from companion.engine.values import parse
from companion.history import alternatives
from companion.history import reading as history
from companion.history.line import line
from companion.history.requests import Amend, Request, Rewind, replacement
from companion.history.stories import headline
from companion.store.files import read_json
from companion.tables import writing
from companion.tables.table import Table
from companion.web.services import services
from companion.web.serving import access, bodies, devices
from companion.web.view import Told, View

blueprint = Blueprint("mend", __name__, url_prefix="/t/<code>/entries/<int:entry>")


def _render(name: str, table: Table, entry: int, **more: object) -> str:
    row = next((each for each in history.rows(table.begun) if each.item.first <= entry), None)
    if row is None or not row.item.holds(entry):
        raise Malformed(f"There is no entry {entry}.")
    was = Told.of(table.say, row.headline, row.consequences)
    url = f"/t/{table.code}/entries/{entry}"
    return render_template(
        f"dialogs/{name}.html", t=View(table), was=was, url=url, entry=entry, **more
    )


@blueprint.get("")
def show(code: str, entry: int) -> str:
    table = access.enter_table(code)
    try:
        with table.wording_refusals():
            choices = alternatives.choices(table.game, table.begun, entry)
    except Refusal as refusal:
        return _render("mend_refused", table, entry, refusal=refusal)
    return _render("mend", table, entry, choices=choices)


def _instead(table: Table) -> tuple[Request, ...]:
    posted = read_json(request.form.get("with", "[]").encode())
    if not isinstance(posted, list):
        raise Malformed("“with” must be a list of actions.")
    return tuple(replacement(table.game, each) for each in posted)


@blueprint.post("")
def mend(code: str, entry: int) -> Response | str:
    """A preview, until the form comes back with the `seq` that the preview was made at."""
    table = access.enter_table(code)
    override = "override" in request.form
    requests = () if "rewind" in request.form else _instead(table)
    instead = [each.action.as_json() for each in requests]
    seen = bodies.whole_number("seen", request.form.get("seen"))
    try:
        action: Action = parse(Rewind, {"entry": entry})
        if "rewind" not in request.form:
            with table.wording_refusals():
                plan = alternatives.plan(table.game, table.begun, entry, requests)
            if plan.answers:
                return _render("mend_question", table, entry, plan=plan, instead=instead)
            action = parse(Amend, {"entry": entry, "through": plan.through, "with": instead})
        wanted = Request(
            action, seen=table.seq, override=override, preview=seen != table.seq, instead=requests
        )
        after = writing.act(services().tables, table.code, wanted, devices.device())
        if not wanted.preview:
            return bodies.go_to(f"/t/{table.code}")
    except Refusal as refusal:
        if refusal.overridable or refusal.rule == "stale":
            raise
        return _render("mend_refused", table, entry, refusal=refusal)
    step, amendment = after.begun.head.step, after.begun.head.amendment
    return _render(
        "mend_preview",
        table,
        entry,
        told=Told.of(after.say, step.headline, step.consequences),
        becomes=after.say(headline(amendment.steps)) if amendment and instead else "",
        affected=_affected(table, after, entry),
        rewind="rewind" in request.form,
        instead=instead,
        override=override,
        moved_on=seen is not None,
    )


def _affected(table: Table, after: Table, entry: int) -> list[str]:
    """The later entries that come out differently, or that a rewind takes off."""
    if amendment := after.begun.head.amendment:
        steps = list(amendment.revised.values())
    else:
        steps = [item.steps for item in line(table.begun) if item.first > entry][::-1]
    return [table.say(headline(each)) for each in steps]
