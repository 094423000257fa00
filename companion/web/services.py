"""What the factory builds once, for every route to use."""

from dataclasses import dataclass

from flask import current_app

from companion.store.backups import Backups
from companion.tables.cache import Tables
from companion.tables.imports import Imports
from companion.web.live.panel import Panels
from companion.web.live.streams import Hub
from companion.web.serving.addresses import Addresses
from companion.web.serving.gate import Gate
from companion.web.shared_work import SharedWork


@dataclass(frozen=True)
class Services:
    tables: Tables
    gate: Gate
    addresses: Addresses
    panels: Panels
    hub: Hub
    backups: Backups
    imports: Imports
    shared: SharedWork


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found
