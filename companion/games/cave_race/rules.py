"""The rules of Cave Race, for both ways of tracking it."""

from collections.abc import Iterator

from companion.engine import Offer, Outcome, Player, Refusal, message, win_for_most
from companion.games.cave_race.board import EXIT
from companion.games.cave_race.model import (
    CARDS,
    DECK,
    EXIT_BONUS,
    FREEING_ROLLS,
    CardId,
    Parity,
    RaceOptions,
    RacePlay,
    RaceState,
)

# Cards, Rubble and the exit.


def take_card(play: RacePlay, player: Player, card: CardId) -> None:
    face = CARDS[card]
    if not play.state.deck[face.pile]:
        text = "All {count} {pile:term} cards have been flipped."
        play.insist("deck", text, count=DECK[face.pile], pile=face.pile)
    if player.at:
        play.state.cards[player.at] = card
    else:
        play.state.drawn.append(card)
    if face.parity:
        trap(play, player, face.parity)
    else:
        play.change(player, "gold", face.gold, message("card", card=card))


def trap(play: RacePlay, player: Player, parity: Parity) -> None:
    play.state.needs[player.id] = parity
    player.status = "trapped"
    play.say("trapped", player=player.id, rolls=FREEING_ROLLS[parity])


def breaks_free(play: RacePlay, player: Player, die: int) -> bool:
    rolls = FREEING_ROLLS[play.state.needs[player.id]]
    if str(die) not in rolls:
        play.say("still_trapped", player=player.id, rolls=rolls)
        return False
    player.status = "active"
    play.say("freed", player=player.id, die=die)
    return True


def get_out(play: RacePlay, player: Player) -> None:
    state = play.state
    if not (state.bonus_paid or state.with_status("finished")):
        state.bonus_paid = True
        play.change(player, "gold", EXIT_BONUS, message("first_out"))
    play.set_status(player, "finished")


# Tracking cards only.


def _on_the_move(play: RacePlay, player_id: str) -> Player:
    player = play.state.player(player_id)
    if player.status != "active":
        rule = "rubble" if player.status == "trapped" else "exit"
        text = "{player:name} cannot move: {status:status}."
        raise Refusal(rule, text, player=player.id, status=player.status)
    return player


def record_flip(play: RacePlay, player_id: str, card: CardId) -> None:
    take_card(play, _on_the_move(play, player_id), card)


def record_trap(play: RacePlay, player_id: str, parity: Parity) -> None:
    player = _on_the_move(play, player_id)
    if parity not in play.state.rubble_showing:
        play.insist("rubble", "No {parity} Rubble is face up.", parity=parity)
    trap(play, player, parity)


def record_roll(play: RacePlay, player_id: str, die: int) -> None:
    player = play.state.player(player_id)
    if player.status != "trapped":
        raise Refusal("tracking", "This table records only the rolls of a trapped player.")
    breaks_free(play, player, die)


def record_exit(play: RacePlay, player_id: str) -> None:
    get_out(play, _on_the_move(play, player_id))


# Tracking the board.


def landings(options: RaceOptions, player: Player, die: int | None) -> list[str]:
    return options.tunnels.landings(player.at or "", die or 0)


def roll(play: RacePlay, player_id: str, die: int) -> None:
    player = play.take_turn(player_id)
    if player.status == "trapped" and not breaks_free(play, player, die):
        play.end_turn()
    elif len(tiles := landings(play.options, player, die)) > 1:
        play.state.die = die
        play.ask("land")
    else:
        play.tell_hands("put_piece", player=player.id, at=tile_name(tiles[0]))
        arrive(play, player, tiles[0])


def land(play: RacePlay, player_id: str, tile: str) -> None:
    player = play.answer(player_id, "land")
    tiles = landings(play.options, player, play.state.die)
    if tile not in tiles:
        raise Refusal("moving", "A roll of {die} ends on {ok:or}.", die=play.state.die, ok=tiles)
    arrive(play, player, tile)


def arrive(play: RacePlay, player: Player, tile: str) -> None:
    player.at = tile
    if tile in play.options.tunnels.events and tile not in play.state.cards:
        play.ask("flip")
        return
    if tile == EXIT:
        get_out(play, player)
    elif parity := play.state.rubble_at(tile):
        trap(play, player, parity)
    play.end_turn()


def flip(play: RacePlay, player_id: str, card: CardId) -> None:
    take_card(play, play.answer(player_id, "flip"), card)
    play.end_turn()


def tile_name(tile: str) -> str:
    return f"tile {tile}" if tile.isdigit() else f"the {tile}"


def find_tile(options: RaceOptions, text: str) -> str:
    tile = text.strip().lower()
    if options.tracking == "cards":
        raise Refusal("tracking", "This table tracks cards only, and not where pieces stand.")
    if tile not in options.tunnels.onward:
        raise Refusal("moving", "There is no tile {tile} on this board.", tile=text)
    return tile


# Corrections.


def place(play: RacePlay, player: Player, tile: str) -> None:
    """The piece's new tile decides whether it is out, and frees it if there is no Rubble."""
    player.at = tile
    parity = play.state.rubble_at(tile)
    if player.status == "trapped" and parity:
        play.state.needs[player.id] = parity
    elif player.status != "retired":
        play.set_status(player, "finished" if tile == EXIT else "active")


def set_tile(play: RacePlay, tile: str, card: CardId | None) -> None:
    state = play.state
    if tile not in play.options.tunnels.events:
        raise Refusal("corrections", "There is no card on {tile}.", tile=tile_name(tile))
    state.cards.pop(tile, None)
    if card:
        state.cards[tile] = card
        if state.question == "flip" and state.player(state.turn or "").at == tile:
            play.end_turn()
    for player in state.with_status("trapped"):
        if player.at == tile:
            place(play, player, tile)


def set_trapped(play: RacePlay, player: Player, parity: Parity) -> None:
    if not play.game.plays(player):
        raise Refusal("corrections", "{player:name} is not in the cave.", player=player.id)
    if play.state.turn == player.id:
        play.state.question = None
    trap(play, player, parity)


# What follows from any entry.


def settle(state: RaceState) -> None:
    if state.question != "land":
        state.die = None
    # `set_status` names no parity, so the likeliest is taken; `set_trapped` names one.
    state.needs = {
        player.id: state.needs.get(player.id)
        or state.rubble_at(player.at)
        or next(iter(state.rubble_showing), "odd")
        for player in state.with_status("trapped")
    }


def outcome(state: RaceState) -> Outcome | None:
    if state.with_status("active", "trapped"):
        return None
    return win_for_most(state.with_status("finished"), "gold", nobody="nobody_finished")


def offers(options: RaceOptions, state: RaceState) -> Iterator[Offer]:
    deck = state.deck
    cards = [card for card, face in CARDS.items() if deck[face.pile]]
    dice = {"die": list(range(1, 7))}
    if options.tracking == "cards":
        for player in state.with_status("trapped"):
            yield Offer("roll", player.id, dice)
        for player in state.with_status("active"):
            if cards:
                yield Offer("flip", player.id, {"card": cards})
            if showing := state.rubble_showing:
                yield Offer("trap", player.id, {"parity": showing})
            yield Offer("exit", player.id)
    elif state.question == "flip":
        yield Offer("flip", state.turn, {"card": cards})
    elif state.question == "land":
        tiles = landings(options, state.player(state.turn or ""), state.die)
        yield Offer("land", state.turn, {"at": tiles})
    elif state.turn:
        yield Offer("roll", state.turn, dice)
