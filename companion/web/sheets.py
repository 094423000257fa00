"""Making, changing and carrying sheets. The editor is a short form, or the text itself."""

from flask import Blueprint, Response, get_template_attribute, render_template, request

from companion import games
from companion.engine import Malformed, limits
from companion.engine.errors import Problem, TooLarge
from companion.games.sheet import reading, toml
from companion.games.sheet.short_form import ShortForm, in_its_words
from companion.store import sheets as saved_sheets
from companion.store.files import decode
from companion.store.rows import SheetRow
from companion.tables import making, sheets
from companion.tables.errors import Unknown
from companion.web import parts
from companion.web.services import services
from companion.web.serving import access, bodies, devices, problems
from companion.web.view import View

blueprint = Blueprint("sheets", __name__, url_prefix="/sheets")

NO_SUCH_SHEET = "There is no such sheet here."
BLANK = 'title = "My game"\n\n[counters.points]\nstart = 0\n'


def _text_of(sheet_id: str) -> str:
    text = sheets.text_of(services().tables.database, sheet_id)
    if text is None:
        raise Unknown(NO_SUCH_SHEET)
    return text


def _own(sheet_id: str) -> SheetRow:
    row = saved_sheets.find(services().tables.database, sheet_id)
    if row is None:
        raise Unknown("There is no such saved sheet here.")
    access.require_maker(row.maker)
    return row


def _posted_text() -> str:
    bodies.allow_form(limits.SHEET_BYTES)
    text = request.form.get("text", "").replace("\r\n", "\n")
    return ShortForm.posted(request.form).applied_to(text) if "title" in request.form else text


def _worded(fault: Problem) -> str:
    return in_its_words(fault.message) if "title" in request.form else fault.message


@blueprint.errorhandler(Malformed)
def _malformed(fault: Malformed) -> Response:
    return problems.answer(Malformed(_worded(fault)))


def _editor(template: str, text: str, *, short: bool, **more: object) -> str:
    form = ShortForm.of(reading.read(text)) if short else None
    commented = toml.has_comments(text)
    return render_template(template, text=text, form=form, commented=commented, **more)


@blueprint.get("/new")
def new() -> str:
    source = request.args.get("from")
    starts = [games.load(each, {}) for each in games.BUNDLED]
    text = _text_of(source) if source else BLANK
    return _editor("sheet.html", text, short=True, sheet_id=None, starts=starts)


@blueprint.get("/<sheet_id>")
def edit(sheet_id: str) -> Response | str:
    """Someone else's sheet, or a bundled one, opens as a copy."""
    row = saved_sheets.find(services().tables.database, sheet_id)
    if row and access.may_manage(row.maker):
        return _editor("sheet.html", row.text, short=True, sheet_id=sheet_id, starts=[])
    if row is None and sheet_id not in games.BUNDLED:
        raise Unknown(NO_SUCH_SHEET)
    return bodies.go_to(f"/sheets/new?from={sheet_id}")


@blueprint.get("/<sheet_id>/download")
def download(sheet_id: str) -> Response:
    return bodies.download(_text_of(sheet_id), "application/toml", "sheet.toml")


@blueprint.post("/switch")
def switch() -> str:
    """From the form to the text, or back."""
    text = _posted_text()
    return _editor("parts/sheet_editor.html", text, short="title" not in request.form)


@blueprint.post("/upload")
def upload() -> str:
    """The file opens as text, where the preview points out any fault in it."""
    text = decode(bodies.upload(limits.SHEET_BYTES))
    return _editor("parts/sheet_editor.html", text, short=False)


@blueprint.post("/preview")
def preview() -> str:
    """It answers each keystroke, so a fault is shown in the card's place."""
    try:
        table = making.sample(services().tables.database, games.load("preview", {}, _posted_text()))
    except (Malformed, TooLarge) as fault:
        return render_template("parts/fault.html", message=_worded(fault))
    draw = get_template_attribute("live/panel.html", "sample")
    return parts.draw(draw, View(table)).html


@blueprint.post("")
@blueprint.post("/<sheet_id>")
def save(sheet_id: str | None = None) -> Response:
    text = _posted_text()
    if sheet_id is None:
        access.count_creation()
    maker = _own(sheet_id).maker if sheet_id else devices.device()
    return bodies.go_to(f"/new/{sheets.save(services().tables.database, text, maker, sheet_id)}")


@blueprint.post("/<sheet_id>/delete")
def delete(sheet_id: str) -> Response:
    saved_sheets.remove(services().tables.database, _own(sheet_id).id)
    return bodies.go_to("/")
