"""The pages and the JSON interface: two thin fronts on `tables`."""

from companion.web import (
    api,
    clock,
    copies,
    home,
    invite,
    keeping,
    lists,
    lobby,
    mend,
    past,
    play,
    recap,
    record,
    reference,
    report,
    sheets,
)

BLUEPRINTS = (
    api.blueprint,
    clock.blueprint,
    copies.blueprint,
    home.blueprint,
    invite.blueprint,
    keeping.blueprint,
    lists.blueprint,
    lobby.blueprint,
    mend.blueprint,
    past.blueprint,
    play.blueprint,
    recap.blueprint,
    record.blueprint,
    reference.blueprint,
    report.blueprint,
    sheets.blueprint,
)
