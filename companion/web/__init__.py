"""The pages and the JSON interface: two thin fronts on `tables`."""

from companion.web import api, home, lobby, mend, past, play, reference, sheets

BLUEPRINTS = (
    api.blueprint,
    home.blueprint,
    lobby.blueprint,
    mend.blueprint,
    past.blueprint,
    play.blueprint,
    reference.blueprint,
    sheets.blueprint,
)
