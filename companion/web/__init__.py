"""The pages and the JSON interface: two thin fronts on `tables`."""

from companion.web import (
    api,
    home,
    invite,
    keeping,
    lobby,
    mend,
    past,
    play,
    recap,
    reference,
    sheets,
)

BLUEPRINTS = (
    api.blueprint,
    home.blueprint,
    invite.blueprint,
    keeping.blueprint,
    lobby.blueprint,
    mend.blueprint,
    past.blueprint,
    play.blueprint,
    recap.blueprint,
    reference.blueprint,
    sheets.blueprint,
)
