"""Who gets in. A table's code is its key; a cookie only tells one browser from another."""

import hmac
import secrets
import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from itsdangerous import BadSignature, Signer
from sqlmodel import select

from companion.engine.errors import Forbidden, TooMany, Unknown
from companion.snapshot import Table
from companion.store.rows import OwnerRow
from companion.tables import Tables
from companion.web.addresses import is_loopback
from companion.web.rate import Rate
from companion.web.services import services

COOKIE_SECONDS = 365 * 24 * 3600
WRONG_CODES_A_MINUTE = 20
CREATIONS_AN_HOUR = 120

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # The address holds the table's code. `no-referrer` would blank the Origin of our own writes.
    "Referrer-Policy": "same-origin",
}


class Gate:
    def __init__(self, tables: Tables, secret: str, public_url: str | None) -> None:
        def derive(purpose: str) -> str:
            return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()

        self.owner_key = derive("owner")[:24]
        # Cookies ignore ports, so two installations on one machine each need a name of their own.
        self.cookie = f"companion_{derive('cookie')[:8]}"
        self.signer = Signer(derive("device"))
        self.unsign = lru_cache(maxsize=1024)(self.signer.unsign)
        self.public_url = public_url
        self.wrong_codes = Rate(WRONG_CODES_A_MINUTE, 60)
        self.creations = Rate(CREATIONS_AN_HOUR, 3600)
        self._database = tables.database
        with self._database.session() as session:
            self.owners = set(session.exec(select(OwnerRow.device)))

    def make_owner(self, device: str) -> None:
        with self._database.session(write=True) as session:
            session.merge(OwnerRow(device=device))
        self.owners.add(device)


def install(app: Flask) -> None:
    app.before_request(_check_request)
    app.after_request(_finish_response)


def _check_request() -> None:
    public_url = services().gate.public_url
    if not _is_our_host(request.headers.get("Host", ""), public_url):
        raise Forbidden("This server does not go by that name. Start it with --public-url.")
    origin = request.headers.get("Origin")
    if origin and request.method not in ("GET", "HEAD"):
        ours = origin.lower().partition("://")[2] == request.host.lower()
        if not ours and origin.lower() != public_url:
            raise Forbidden("That came from another site’s page, so it was not done.")
    services().addresses.notice(request.remote_addr, request.environ.get("SERVER_NAME"))


@lru_cache(maxsize=64)
def _is_our_host(host: str, public_url: str | None) -> bool:
    """Any other name could be a stranger's, pointed at this machine to read its pages."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    with suppress(ValueError):
        return bool(ip_address(name))
    machine = socket.gethostname().lower()
    ours = ("localhost", machine, machine.partition(".")[0], urlsplit(public_url or "").hostname)
    return name in ours or name.endswith(".local")


def _finish_response(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if g.get("send_cookie"):
        gate = services().gate
        response.set_cookie(
            gate.cookie,
            gate.signer.sign(g.device).decode(),
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
        )
    return response


def known_device() -> str | None:
    """The id in this browser's cookie, if it has one."""
    if "device" not in g:
        gate = services().gate
        g.device = None
        with suppress(BadSignature):
            g.device = gate.unsign(request.cookies.get(gate.cookie, "")).decode()
    found: str | None = g.device
    return found


def device(*, renew: bool = False) -> str:
    """This browser's id, which is made up if it has none."""
    known = known_device()
    g.device = mine = known or secrets.token_hex(12)
    if renew or not known:
        g.send_cookie = True
    return mine


def is_owner() -> bool:
    return known_device() in services().gate.owners


def may_manage(maker: str) -> bool:
    return is_owner() or known_device() == maker


def hosts(table: Table) -> bool:
    """May start its game: the maker, the owner, or whoever opened it as a rematch."""
    member = table.members.get(known_device() or "")
    return may_manage(table.maker) or (member is not None and member.number == 1)


def require_maker(maker: str) -> None:
    if not may_manage(maker):
        raise Forbidden("Only the browser that made this, or the owner’s, may do that.")


def _address() -> str:
    return request.remote_addr or ""


def find_table(code: str, *, deleted: bool = False) -> Table:
    """The table that a code opens, with guessing made slow."""
    wrong_codes = services().gate.wrong_codes
    blocked = wrong_codes.spent(_address())
    try:
        table = services().tables.get(code, deleted=deleted)
    except Unknown:
        if not blocked:
            wrong_codes.count(_address())
            raise
    else:
        if not blocked or known_device() in table.members:
            return table
    raise TooMany("Too many wrong codes. Wait a minute, then try again.")


def enter_table(code: str) -> Table:
    """As `find_table`, and this browser becomes a member."""
    table = find_table(code)
    return table if device() in table.members else services().tables.admit(table.code, device())


def claim_ownership(key: str) -> None:
    gate = services().gate
    if gate.wrong_codes.spent(_address()):
        raise TooMany("Too many wrong codes. Wait a minute, then try again.")
    if not hmac.compare_digest(key.encode(), gate.owner_key.encode()):
        gate.wrong_codes.count(_address())
        raise Forbidden("That is not the owner’s link. The app prints it when it starts.")
    gate.make_owner(device())


def count_creation() -> None:
    """Before a new table, sheet or import."""
    gate = services().gate
    # Behind a reverse proxy, everyone comes from loopback.
    if is_loopback(_address()) and not gate.public_url:
        return
    if gate.creations.spent(_address()):
        raise TooMany(f"One address may make {CREATIONS_AN_HOUR} tables and sheets in an hour.")
    gate.creations.count(_address())
