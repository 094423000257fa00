"""Whom a lobby offers to this browser, so that nobody has to type their name again."""

from itertools import islice
from typing import NamedTuple

from companion.tables import listing
from companion.tables.people import People, Person
from companion.tables.table import Table
from companion.web.services import services
from companion.web.serving import access, devices

LOOKED_BACK = 5


class Known(NamedTuple):
    regulars: list[Person]
    last_time: list[str]
    """Who sat at its last table, and is not at this one yet."""
    usual: list[Person]
    """Whoever it was there, if anyone."""


def of(lobby: Table) -> Known:
    database, device = services().tables.database, devices.device()
    people = People.known_to(database, access.viewer())
    latest = (each.table for each in islice(listing.listed(database, device), LOOKED_BACK))
    last = next((each for each in latest if each and each.log), None)
    if last is None:
        return Known(people.regulars, [], [])
    seated, me = {seat.name for seat in lobby.seats}, last.player_of(device)
    return Known(
        people.regulars,
        [seat.name for seat in last.in_use if seat.name not in seated],
        [people.called(last.people[me].name)] if me else [],
    )
