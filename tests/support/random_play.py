"""Playing any registered game at random, from its offers and the corrections."""

from itertools import product

from companion import registry
from companion.engine import Offer
from companion.engine.errors import Problem
from companion.games import BUILT_IN
from companion.sheets.game import SheetGame
from companion.tables.creation import SAMPLE_PLAYERS

LAYOUT_SHEETS = (
    *("five_dice", "spades", "terraforming_mars", "forbidden_island", "dungeon_crawler"),
    *("haunted_house", "hanabi"),
)
"""A busy sheet of each layout."""


def slow_game_ids():
    """Slow tests take only these. The shelf's other sheets have quick tests of their own."""
    return [*BUILT_IN, *LAYOUT_SHEETS]


def set_ups():
    """Each combination of a built-in game's choices, and a sheet's first and last."""
    for game_id in slow_game_ids():
        asked = registry.load(game_id, {}).options.asked()
        choices = {name: list(each.choices) for name, each in asked.items() if each.choices}
        every = [*product(*choices.values())]
        for picked in dict.fromkeys([every[0], every[-1]]) if game_id in LAYOUT_SHEETS else every:
            yield game_id, dict(zip(choices, picked, strict=True))


def layouts():
    """Each of them by default, and with each option's last choice if that draws another screen."""
    found, last = [], dict(set_ups())
    for game_id in slow_game_ids():
        usual, other = (registry.load(game_id, each) for each in ({}, last[game_id]))
        found.append((game_id, {}))
        found += [(game_id, last[game_id])] if usual.takes_turns != other.takes_turns else []
    return found


def served_moves(server, code, rng, count=1):
    """Record that many things that a running server offers, less any that would end the game."""
    seen, path = server.view(code), f"/api/tables/{code}/actions"
    game = registry.load(seen["game"], {})
    for _ in range(0 if seen["outcome"] else count):
        action = _next(game, [Offer(**each) for each in seen["offers"]], seen, rng)
        if not server.call("POST", path, {**action, "preview": True})[1]["outcome"]:
            seen = server.call("POST", path, action)[1]


def names(game_id, rng):
    fewest, most = registry.load(game_id, {}).players
    return " ".join(SAMPLE_PLAYERS[: rng.randint(fewest, max(fewest, min(most, 4)))])


def seated(game_id, wanted):
    """As many of those names as the game allows, or more if it needs them."""
    fewest, most = registry.load(game_id, {}).players
    names = wanted.split() if isinstance(wanted, str) else wanted
    return [*names, *(f"Guest{number}" for number in range(len(names), fewest))][:most]


def tapped(game):
    """The counter whose plus and minus are most in use."""
    return min(
        (c for c in game.counters if not (c.computed or c.choices)), key=lambda c: c.id != game.main
    ).id


def offered(table, rng):
    """Something that is sure to be accepted."""
    game, state = table.game, table.state
    seen = {
        "figures": [],
        **state.model_dump(include={"players", "figures", "counters", "outcome", "turn"}),
    }
    return _next(game, [*game.offers(state)], {**seen, "board": game.describe(state)}, rng)


def _next(game, offers, seen, rng):
    if isinstance(game, SheetGame) and not seen["outcome"] and rng.random() < 0.98:
        offers = [each for each in (*offers, *_at_will(game, seen, rng)) if each.type != "finish"]
    return _one_of(offers or [Offer("finish")], rng)


def _at_will(game, seen, rng):
    """What a sheet's players do all the time, though it is no offer."""
    sheet, players = game.options.sheet, [p for p in seen["players"] if p["status"] != "retired"]
    piece, player = rng.choice(players + seen["figures"]), rng.choice(players)["id"]
    counters = [c for c in (*piece["counters"], *seen["counters"]) if not game.counter(c).computed]
    typed = [each for each in counters if not game.counter(each).choices]
    marked = [each.id for each in game.statuses if each.marked and each.id not in sheet.switching]
    found = [
        Offer("adjust", piece["id"], {"counter": typed, "by": [-2, -1, 1, 2, 3]}),
        Offer("set", piece["id"], {"counter": typed, "value": range(1, 9)}),
        *(
            Offer("set", piece["id"], {"counter": [each], "value": [*dict(choices).values()]})
            for each in counters
            if (choices := game.counter(each).choices)
        ),
        Offer("mark", piece["id"], {"status": marked, "on": [True, False]}),
        Offer("pick", player, {"character": [each.id for each in game.characters]}),
        Offer("remove_figure", None, {"figure": [each["id"] for each in seen["figures"][3:]]}),
        *_blank_cells(sheet, seen, players),
    ]
    if len(seen["figures"]) < 9:
        found.append(Offer("add_figure", None, {"kind": [each.id for each in game.figure_kinds]}))
    return [each for each in found if all(each.choices.values())]


def _blank_cells(sheet, seen, players):
    """With turns, only those of the player in turn."""
    written = seen["board"].get("pad", {}).get(str(seen["board"]["round"]), {})
    for player in (p["id"] for p in players if not sheet.turns or p["id"] == seen["turn"]):
        filled = {*written.get(player, ()), *written.get("table", ())}
        for field in (each for each in sheet.fields if each not in filled):
            yield Offer("write", player, {"field": [field], "value": range(14), "override": [True]})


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
    counter = rng.choice([each.id for each in game.counters] or ["none"])
    adjust = {"type": "adjust", "counter": counter, "by": rng.randint(-6, 6)}
    if game.has_map and rng.random() < 0.4:
        return _map_correction(table, rng)
    if game.id in OWN_CORRECTIONS and rng.random() < 0.3:
        return rng.choice(OWN_CORRECTIONS[game.id](table, rng))
    if isinstance(game, SheetGame) and rng.random() < 0.3:
        return _sheet_correction(table, player, rng)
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


def _sheet_correction(table, player, rng):
    game, number = table.game, rng.randint(1, table.state.round + 1)
    sheet = game.options.sheet
    cell = {"player": player, "field": rng.choice([*sheet.fields] or [*sheet.counters] or ["none"])}
    return rng.choice(
        [
            {"type": "write", **cell, "round": number, "value": rng.randint(-3, 13)},
            {"type": "erase", **cell},
            {"type": "set_round", "value": number},
            {"type": "set_team", "player": player, "team": rng.choice(game.teams or ["Red"])},
            {"type": "remove_figure", "figure": rng.choice(table.state.pieces).id},
            {"type": "set_had", "player": player, "had": _either(rng)},
            {"type": "reopen", "override": _either(rng)},
            {"type": "set_dealer", "player": player},
        ]
    )


def _either(rng):
    return rng.random() < 0.5


def _map_correction(table, rng):
    chart = table.state.map
    at, other = (rng.choice(chart.rooms).name for _ in range(2))
    floor, other_floor = rng.sample(["Ground floor", "Cellar", "Attic"], 2)
    found = [
        {"type": "reveal", "next_to": at, "floor": floor},
        {"type": "remove_room", "at": at, "to": other},
        {"type": "attach_room", "at": at, "next_to": other},
        {"type": "disconnect", "a": at, "b": other},
        {"type": "set_floor", "at": at, "floor": floor},
        {"type": "rename_floor", "name": floor, "to": other_floor},
        {"type": "set_explored", "at": at, "explored": _either(rng)},
    ]
    for point in rng.sample(chart.points, min(1, len(chart.points))):
        which = {"at": chart.rooms[point.room].name, "name": point.name}
        found += [
            {"type": "set_poi", **which, "room": other, "needs": rng.choice(["", "Item 1"])},
            {"type": "set_poi", **which, "resolved": _either(rng)},
            {"type": "remove_poi", **which},
        ]
    return rng.choice(found)


def _dungeon_corrections(table, rng):
    state = table.state
    piece, other = (rng.choice(state.pieces).id for _ in range(2))
    found = [
        {"type": "add_figure", "health": rng.randint(1, 5), "count": rng.randint(1, 2)},
        {"type": "event", "then": [{"type": "add_figure", "name": rng.choice(["Orc", "Rat"])}]},
        {"type": "set_actions", "count": rng.randint(0, 2)},
        {"type": "set_chapter", "number": rng.randint(1, 3), "won": rng.random() < 0.2},
    ]
    for figure in rng.sample(state.figures, min(1, len(state.figures))):
        found += [
            {"type": "adjust", "player": figure.id, "counter": "health", "by": rng.randint(-4, 2)},
            {"type": "move", "player": figure.id, "to": rng.choice(state.map.rooms).name},
            {"type": "gain", "player": figure.id},
            {"type": "remove_figure", "figure": figure.id},
        ]
    for thing in state.holds[piece][:1]:
        which = {"player": piece, "name": thing.name}
        found += [
            {"type": "set_thing", **which, "holder": other, "single_use": _either(rng)},
            {"type": "set_thing", **which, "to": "Key", "kind": rng.choice(["item", "card"])},
            {"type": "remove_thing", **which},
        ]
    return found


def _gold_rush_corrections(table, rng):
    at = rng.choice([*table.state.tiles, "A1"])
    return [
        {"type": "set_fittings", "at": at, "beams": _either(rng), "mine": _either(rng)},
        {"type": "set_movement", "points": rng.randint(0, 4), "rolled": _either(rng)},
    ]


def _cave_race_corrections(table, rng):
    return [
        {"type": "set_flipped", "card": "diamond", "count": rng.randint(0, 4)},
        {"type": "set_bonus", "paid": _either(rng)},
    ]


OWN_CORRECTIONS = {
    "dungeon": _dungeon_corrections,
    "gold_rush": _gold_rush_corrections,
    "cave_race": _cave_race_corrections,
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
