"""Playing any registered game at random, from its offers and the corrections."""

from itertools import product

from companion import games
from companion.engine import Offer
from companion.engine.errors import Problem


def set_ups():
    """Every game under every combination of its multiple-choice options."""
    for game_id in games.game_ids():
        asked = games.load(game_id, {}).options.asked()
        choices = {name: list(each.choices) for name, each in asked.items() if each.choices}
        for picked in product(*choices.values()):
            yield game_id, dict(zip(choices, picked, strict=True))


def screens():
    """Each game by default, and with each option's last choice if that draws another screen."""
    last = dict(set_ups())
    for game_id in games.game_ids():
        yield game_id, {}
        if games.load(game_id, last[game_id]).takes_turns != games.load(game_id, {}).takes_turns:
            yield game_id, last[game_id]


def served_move(server, code, rng):
    """Record something that a running server offers, unless that would end the game."""
    offers = [Offer(**each) for each in server.view(code)["offers"]]
    action, path = _one_of(offers, rng), f"/api/tables/{code}/actions"
    if not server.call("POST", path, {**action, "preview": True})[1]["outcome"]:
        server.call("POST", path, action)


def names(game_id, rng):
    fewest, most = games.load(game_id, {}).players
    return " ".join(["Ann", "Bo", "Cy", "Di"][: rng.randint(fewest, min(most, 4))])


def offered(table, rng):
    return _one_of(list(table.game.offers(table.state)), rng)


def _one_of(offers, rng):
    """One of the actions on offer. Each type is as likely as any other, but for the table's own
    declarations, which would end most games at once."""
    if rng.random() < 0.6:
        offers = [offer for offer in offers if offer.player or offer.choices] or offers
    kind = rng.choice(sorted({offer.type for offer in offers}))
    offer = rng.choice([offer for offer in offers if offer.type == kind])
    fields = {name: rng.choice(list(values)) for name, values in offer.choices.items()}
    return {"type": kind, **({"player": offer.player} if offer.player else {}), **fields}


def correction(table, rng):
    """It may well be refused."""
    game, player = table.game, rng.choice(table.state.players).id
    adjust = {"type": "adjust", "counter": rng.choice(game.counters).id, "by": rng.randint(-6, 6)}
    return {
        "player": player,
        **rng.choice(
            [
                *[adjust] * 4,
                {
                    "type": "place",
                    "at": rng.choice([*game.places(table.state).values(), "nowhere"]),
                },
                {"type": "set_turn"},
                {"type": "set_status", "status": rng.choice(game.statuses).id},
                {"type": "set_status", "status": "active"},
                {"type": "retire"},
            ]
        ),
    }


def play(sitting, rng, count):
    """Record up to that many entries, mostly moves, and give the actions that were accepted."""
    accepted = []
    for _ in range(count):
        table = sitting.table
        fix = table.finished or rng.random() < 0.15
        action = correction(table, rng) if fix else offered(table, rng)
        try:
            sitting.send(action)
        except Problem:
            assert fix, action
        else:
            accepted.append(action)
    return accepted
