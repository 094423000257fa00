"""What the factory builds once, for every route to use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flask import current_app

if TYPE_CHECKING:
    from companion.tables import Tables
    from companion.web.access import Gate
    from companion.web.addresses import Addresses
    from companion.web.live import Hub
    from companion.web.panel import Panels


@dataclass(frozen=True)
class Services:
    tables: Tables
    gate: Gate
    addresses: Addresses
    panels: Panels
    hub: Hub


def services() -> Services:
    found: Services = current_app.extensions["companion"]
    return found
