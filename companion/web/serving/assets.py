"""Static files and compression. An address changes with the content, so it caches for good."""

import gzip
import hashlib
from functools import cache, lru_cache
from pathlib import PurePosixPath

from flask import Flask, Response, abort, request

from companion.store.folder import ASSETS
from companion.text.locales import CATALOGUES, ENGLISH, Locale, available
from companion.web.sentences import in_script
from companion.web.serving.bundler import joined, joined_styles

STATIC = ASSETS / "static"
# Not `mimetypes`: on Windows that asks the registry, which often calls JavaScript plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
WORTH_COMPRESSING = 1024


@cache
def _files() -> dict[str, bytes]:
    found = sorted(path for path in STATIC.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in found}


@cache
def version() -> str:
    sentences = (each.read_bytes() for each in sorted(CATALOGUES.glob("*/*/scripts.mo")))
    return hashlib.sha256(b"".join((*_files().values(), *sentences))).hexdigest()[:8]


def url(name: str) -> str:
    return f"/static/{version()}/{name}"


def together(names: str) -> str:
    """One address for those of these styles, or of these scripts, that exist."""
    first, *others = filter(_files().__contains__, names.split())
    return f"{url(first)}?and={','.join(others)}"


def text(name: str) -> str:
    return _files()[name].decode()


def install(app: Flask) -> None:
    app.add_url_rule("/static/<stamp>/<path:name>", "static", _serve)
    app.after_request(_compress)


def _serve(stamp: str, name: str) -> Response:
    names = tuple(dict.fromkeys([name, *filter(None, request.args.get("and", "").split(","))]))
    suffix = PurePosixPath(name).suffix
    joinable = suffix in (".css", ".js") and all(each.endswith(suffix) for each in names)
    if not _files().keys() >= set(names) or (names[1:] and not joinable):
        abort(404)
    locale = available().get(request.args.get("language", ""), ENGLISH)
    body = _joined(names, locale) if names[1:] else _files()[name]
    response = Response(body, mimetype=TYPES[suffix])
    if stamp == version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if response.mimetype == "video/mp4":
        # Safari plays nothing from a server that cannot send a range.
        response.make_conditional(request, accept_ranges=True, complete_length=len(_files()[name]))
    return response


@lru_cache(maxsize=32)
def _joined(names: tuple[str, ...], locale: Locale) -> bytes:
    if names[0].endswith(".js"):
        return in_script(joined(names, text), locale).encode()
    return joined_styles(names, text).encode()


def _compress(response: Response) -> Response:
    if (
        request.method == "GET"
        and not response.direct_passthrough
        and (response.content_length or 0) > WORTH_COMPRESSING
        and response.mimetype not in ("image/png", "video/mp4", "text/event-stream")
        and request.accept_encodings["gzip"]
    ):
        pack = _packed_once if request.endpoint == "static" else _packed
        response.set_data(pack(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"
        response.vary.add("Accept-Encoding")
    return response


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


@lru_cache(maxsize=32)
def _packed_once(data: bytes) -> bytes:
    """A static file is kept, so it is worth the slowest and tightest level."""
    return gzip.compress(data, 9, mtime=0)
