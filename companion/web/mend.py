"""The dialog that mends one entry: what it could have been, a preview, and the change itself."""

from flask import Blueprint, Response, render_template, request
from pydantic import JsonValue

from companion.engine import Json, Malformed, Refusal, alternatives, history
from companion.engine.entries import Request, headline, line
from companion.engine.files import read_json
from companion.snapshot import Table
from companion.web import access, bodies
from companion.web.services import services
from companion.web.view import Told, View

blueprint = Blueprint("mend", __name__, url_prefix="/t/<code>/entries/<int:entry>")


def _render(name: str, table: Table, entry: int, **more: object) -> str:
    row = next((each for each in history.rows(table.begun) if each.item.first <= entry), None)
    if row is None or not row.item.holds(entry):
        raise Malformed(f"There is no entry {entry}.")
    was = Told.of(table.say, row.headline, row.effects)
    url = f"/t/{table.code}/entries/{entry}"
    return render_template(
        f"dialogs/{name}.html", t=View(table), was=was, url=url, entry=entry, **more
    )


@blueprint.get("")
def show(code: str, entry: int) -> str:
    table = access.enter_table(code)
    try:
        with table.wording_refusals():
            slot, choices = alternatives.choices(table.game, table.begun, entry)
    except Refusal as refusal:
        return _render("mend_refused", table, entry, refusal=refusal)
    action = slot.item.action
    if slot.item.last.amendment:
        action = slot.steps[0].action if len(slot.steps) == 1 else {}
    if isinstance(then := action.get("then"), list):
        # A spare row, for a change of counter that was left out.
        spare = {"player": action.get("player"), "counter": table.game.counters[0].id, "by": 0}
        action = {**action, "then": [*then, {"type": "adjust", **spare}]}
    return _render(
        "mend",
        table,
        entry,
        choices=choices,
        action=action,
        adjusts=_adjusts_in(action),
        effects=_effects_of(action),
    )


def _effects_of(action: Json) -> list[Json]:
    then = action.get("then")
    return [each for each in then if isinstance(each, dict)] if isinstance(then, list) else []


def _adjusts_in(action: Json) -> list[Json]:
    """The action, if it changes a counter, or those of its listed effects that do."""
    return [each for each in (action, *_effects_of(action)) if each.get("type") == "adjust"]


def _instead() -> list[Json]:
    """The posted replacement, with the amounts that the form has changed and effects it dropped."""
    posted = read_json(request.form.get("with", "[]").encode())
    if not isinstance(posted, list):
        raise Malformed("“with” must be a list of actions.")
    actions = [Request.read(each).action for each in posted]
    adjusts = [adjust for action in actions for adjust in _adjusts_in(action)]
    fields = (request.form.getlist(name) for name in ("player", "counter", "by"))
    for adjust, player, counter, by in zip(adjusts, *fields, strict=False):
        adjust |= {"player": player or None, "counter": counter}
        adjust["by"] = bodies.whole_number("by", by) or 0
    dropped = request.form.getlist("drop")
    for action in filter(_effects_of, actions):
        listed = enumerate(_effects_of(action))
        action["then"] = [e for n, e in listed if str(n) not in dropped and e.get("by") != 0]
    return actions


@blueprint.post("")
def mend(code: str, entry: int) -> Response | str:
    """A preview, until the form comes back with the `seq` that the preview was made at."""
    table = access.enter_table(code)
    override = "override" in request.form
    action: Json = {"type": "rewind", "entry": entry}
    instead: list[Json] = []
    try:
        if "rewind" not in request.form:
            instead = _instead()
            with table.wording_refusals():
                plan = alternatives.plan(table.game, table.begun, entry, instead)
            if plan.answers:
                return _render("mend_question", table, entry, plan=plan, instead=instead)
            replacement: list[JsonValue] = [*instead]
            action = {"type": "amend", "entry": entry, "through": plan.through, "with": replacement}
        seen = bodies.whole_number("seen", request.form.get("seen"))
        wanted = Request(
            action=action, seen=table.seq, override=override, preview=seen != table.seq
        )
        after = services().tables.act(table.code, wanted, access.device())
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
        told=Told.of(table.say, step.headline, step.effects),
        becomes=table.say(headline(amendment.steps)) if amendment and instead else "",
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
