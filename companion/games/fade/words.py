"""Everything that Fade in the Dark says."""

from dataclasses import replace

from companion.engine import Rule
from companion.games.fade.cards import AXES
from companion.games.fade.model import FadeOptions

MESSAGES = {
    "start": "{player:name} starts at {at}",
    "move": "{player:name} steps to {to}",
    "flip": "{player:name} flips {card:term}",
    "block": "{player:name} blocks the way to {toward}",
    "axis": "{player:name} lays the Tunnel {axis:term}",
    "leave": "{player:name} leaves the cave",
    "stay": "{player:name} stays in the cave",
    "set_square": "{at} is marked {card:term}",
    "set_face_down": "{at} is marked face down",
    "set_blocked": "The way from {at} to {toward} is marked blocked",
    "set_clear": "The way from {at} to {toward} is marked clear",
    "status": "{player:name}: {status:status}",
    "the_step": "the step",
    "card": "{card:term}",
    "go_back": "Move {player:name} back to {to}",
    "block_edge": "Mark the way between {at} as blocked",
    "block_card": "Turn {at} sideways",
    "unblock_edge": "Clear the way between {at}",
    "unblock_card": "Turn {at} upright",
    "lay_tunnel": "Lay the Tunnel at {at} {axis:term}",
    "face_down": "Turn {at} face down",
    "face_up": "{at} lies face up, showing {card:term}",
    "won": "{players:names} wins, escaping with {most} gold",
    "shared_win": "{players:names} share the win, escaping with {most} gold each",
    "nobody_escaped": "Nobody escaped. The dark wins",
    "ask_start": "{players:names}: tap a square to start on",
    "ask_place": "{player:name}: tap the square that you stand on",
    "ask_move": "{player:name}: tap a lit square",
    "ask_move_or_leave": "{player:name}: tap a lit square, or leave",
    "ask_trip": "{player:name} tripped: step again",
    "ask_flip": "{player:name}: which card is on {at}?",
    "ask_block": "{player:name}: tap the square to block off",
    "ask_axis": "{player:name}: tap a square that the Tunnel leads to",
    "ask_exit": "{player:name} is at the Exit: leave or stay?",
}

RULES = (
    Rule(
        "supplies",
        "Fuel, sanity and gold",
        "You begin with as much fuel as the grid’s longer side has cards, as much sanity as its "
        "other side, and no gold. Sanity never rises above twice its start.",
        house=("fuel", "sanity"),
    ),
    Rule(
        "grid",
        "The cave",
        "Deal the cards face down in a grid: one Exit, two or more Gold cards, and events.",
    ),
    Rule(
        "deck",
        "The deck",
        "The table selects the cards that it plays with.",
        "Unless the table lists its deck at set-up, any card may turn up. If it does, none turns "
        "up more often than it is listed. With more cards than squares, an Exit is always dealt, "
        "and the spare cards are set aside unseen.",
    ),
    Rule(
        "start",
        "Setting out",
        "Everyone puts a piece on any card. When all have, those cards are flipped and obeyed.",
        "They are obeyed in turn order. Players who share a starting square each get its effect, "
        "though only the first lays a Tunnel. You may pick again until the last piece is down.",
    ),
    Rule(
        "step",
        "A turn",
        "Step to a card beside yours, never diagonally. It costs 1 fuel, or 1 sanity once your "
        "fuel is gone. If the card is face down, flip it and do as it says.",
        "Nobody may pass, and the step is paid before the card is seen. A face-up card does "
        "nothing, except the Exit and a Tunnel.",
    ),
    Rule(
        "cards",
        "Gains and losses",
        "Gold gives 1, 2 or 3 gold, and Treasure 5, 6 or 8. Fuel gives 1 or 2. Daylight and Family "
        "restore 2 sanity. A Hole in the Ground takes 1 sanity, Screams take 2, and Stalactites "
        "take 1 fuel.",
        "Stalactites never take sanity instead.",
    ),
    Rule(
        "trip",
        "Trip",
        "Lose 2 gold and step again.",
        "There is no step if you are mad or have nowhere to go. For a starting card, it comes "
        "after all starting cards and before the first turn.",
        ("trip_move",),
    ),
    Rule(
        "dynamite",
        "Dynamite",
        "Block the way to one neighbouring square.",
        "With nothing left to block, nothing happens. You place it even with your last step. It "
        "may block a way that a Tunnel already forbids, but cannot close the face-up Exit’s card.",
    ),
    Rule(
        "blocking",
        "Cave in, and blocked ways",
        "A Cave in sends you back where you came from, and blocks that way.",
        "Going back is free and triggers nothing, even onto a closed card. As a starting card it "
        "does nothing. You may always walk out of a closed card.",
        ("blocking",),
    ),
    Rule(
        "tunnel",
        "Tunnel",
        "A Tunnel is entered and left along one line only.",
        "The line is the one that its finder arrived on, and holds for everyone, for good. From a "
        "starting card, the finder chooses.",
    ),
    Rule(
        "madness",
        "Madness",
        "With no fuel and no sanity you go mad, and lose. Either alone is harmless.",
        house=("madness",),
    ),
    Rule(
        "exit",
        "The Exit",
        "Whenever you arrive on the Exit, you choose to leave or to stay.",
        "If your turn begins there, you may leave for free instead of stepping.",
    ),
    Rule(
        "end",
        "Walled in, and the end",
        "Of those who escaped, the one with the most gold wins.",
        "If your turn begins with no legal step, away from the Exit, you are walled in and lose. "
        "The game ends when nobody is left exploring. Ties share the win; if nobody escaped, "
        "nobody wins.",
    ),
)


def terms(options: FadeOptions) -> dict[str, str]:
    return {card: face.name for card, face in options.cards.items()} | AXES


def rules(options: FadeOptions) -> list[Rule]:
    """With what this table has chosen, under the rules that it varies."""
    known, deck = options.cards, options.deck or {}
    counts = ", ".join(f"{known[card].name} ({count})" for card, count in deck.items())
    more = {
        "deck": [f"This table’s {sum(deck.values())} cards: {counts}."] if deck else [],
        "cards": [f"{name}, this table’s own: {known[name].text}" for name in options.own_cards],
    }
    return [
        replace(rule, text="\n".join([rule.text, *more[rule.id]])) if rule.id in more else rule
        for rule in RULES
    ]
