"""Every blueprint, for the factory to register."""

from companion.web.pages import (
    api,
    clock,
    copies,
    history,
    home,
    housekeeping,
    invite,
    lists,
    lobby,
    mend,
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
    housekeeping.blueprint,
    lists.blueprint,
    lobby.blueprint,
    mend.blueprint,
    history.blueprint,
    play.blueprint,
    recap.blueprint,
    record.blueprint,
    reference.blueprint,
    report.blueprint,
    sheets.blueprint,
)
