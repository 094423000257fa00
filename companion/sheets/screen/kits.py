"""The part of a piece's card that its sheet adds: buttons and switches."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine import RETIRED, Counter, Figure, Player, Text, listed, phrase
from companion.sheets.format.sheet import Button, Sheet, SheetEffect
from companion.sheets.rules import effects
from companion.sheets.rules.model import Sheeted
from companion.sheets.rules.scope import GameScope

LARGE_START = 100
"""A counter that starts this high is not counted in ones."""
ON_GROUP = {
    "players": (phrase("On every player"), phrase("On the players")),
    "others": (phrase("On all the others"), phrase("On the others")),
    "team": (phrase("On the whole team"), phrase("On the team")),
    "next": (phrase("On the next player"), phrase("On the next player")),
    "figures": (phrase("On every figure"), phrase("On the figures")),
}
"""Without an `only`, and with one."""
ON_KIND = phrase("On every {kind:lower}"), phrase("On each {kind:lower}")


class Offered(NamedTuple):
    """What can be done with a button just now."""

    ready: bool
    targets: tuple[str, ...]
    several: tuple[str, ...]


class ButtonView(NamedTuple):
    id: str
    label: str
    icon: str | None
    hint: Text
    reach: Text
    """The groups that it is on, which no tap will ask about."""
    amount: bool
    amounts: tuple[tuple[str, int], ...]
    now: Offered
    drives: tuple[str, ...]
    """The opponent counters that it changes on its target. Their pads offer this button."""


class Switch(NamedTuple):
    id: str
    label: str
    icon: str | None
    on: bool
    settled: bool
    """Counters decide it just now."""


class Kit(NamedTuple):
    switches: tuple[Switch, ...]
    buttons: tuple[ButtonView, ...]
    items: bool
    needs_character: bool
    removable: str | None
    """A figure's id."""
    retired: bool
    over: bool


def is_driven(sheet: Sheet, counter: Counter) -> bool:
    """Whether a button that asks for an amount is the way to change it: a turn's score, or cash."""
    if counter.computed or sheet.file.counters[counter.id].steps:
        return False
    is_large = (sheet.starts[counter.id].constant or 0) >= LARGE_START
    return any(
        counter.id in effect.change and (is_large or (button.part.ends_turn and effect.on == "me"))
        for button in sheet.buttons.values()
        for effect in button.effects
        if button.part.amount
    )


def kit(game: Sheeted, scope: GameScope, piece: Player) -> Kit:
    sheet, state = scope.sheet, scope.state
    working, figure = effects.working(game, scope, piece), isinstance(piece, Figure)

    def targets(button: Button, on: str) -> tuple[str, ...]:
        aimed = any(each.on == on for each in button.effects)
        return tuple(effects.targets(scope, piece, button, on)) if aimed else ()

    return _drawn(
        sheet,
        tuple(state.marks.get(piece.id, ())),
        tuple(name for name in sheet.switching if _is_settled(scope, piece, name)),
        tuple(
            Offered(name in working, targets(each, "chosen"), targets(each, "several"))
            for name, each in sheet.buttons.items()
        ),
        not figure and piece.id not in state.characters and _asks_for_characters(game, scope),
        piece.id if figure else None,
        piece.status == RETIRED.id,
        bool(state.outcome),
    )


def _is_settled(scope: GameScope, piece: Player, switch: str) -> bool:
    """Whether it, or the only one, is held by someone who has earned it."""
    rule, only_one = scope.sheet.switching[switch], scope.sheet.file.statuses[switch].only_one
    holders = (p for p in scope.present if switch in scope.held[p.id] and (only_one or p is piece))
    return any(rule.on and rule.on(scope, each) for each in holders)


def _asks_for_characters(game: Sheeted, scope: GameScope) -> bool:
    """Those that are secret, or only for the record, keep off a busy card until the end."""
    sheet = scope.sheet
    has_room = not (game.main or sheet.pad or sheet.file.checklists)
    at_once = not sheet.file.secret_characters and (sheet.characters_matter or has_room)
    return bool(sheet.file.characters and (at_once or scope.state.outcome))


@lru_cache(maxsize=256)
def _drawn(
    sheet: Sheet,
    marked: tuple[str, ...],
    settled: tuple[str, ...],
    offered: tuple[Offered, ...],
    needs_character: bool,
    removable: str | None,
    retired: bool,
    over: bool,
) -> Kit:
    switches = (
        Switch(name, each.label, each.icon, name in marked, name in settled)
        for name, each in sheet.file.statuses.items()
        if each.when is None
    )
    buttons = (
        ButtonView(
            name,
            button.part.label,
            button.part.icon,
            button.part.hint or "",
            listed(dict.fromkeys(_reach(sheet, each) for each in button.effects), "facts"),
            bool(button.part.amount),
            tuple(button.amounts.items()),
            now,
            _drives(sheet, button),
        )
        for (name, button), now in zip(sheet.buttons.items(), offered, strict=True)
    )
    items = sheet.file.items
    return Kit(tuple(switches), tuple(buttons), items, needs_character, removable, retired, over)


def _reach(sheet: Sheet, effect: SheetEffect) -> Text:
    if kind := effect.on.startswith("kind ") and sheet.file.figures.get(effect.on[len("kind ") :]):
        return ON_KIND[bool(effect.only)].filled(kind=kind.label)
    return ON_GROUP[effect.on][bool(effect.only)] if effect.on in ON_GROUP else ""


def _drives(sheet: Sheet, button: Button) -> tuple[str, ...]:
    typed = button.part.amount is True and not button.chooses_several
    aimed = [each for each in button.effects if each.on == "chosen" and typed]
    return tuple(name for each in aimed for name in each.change if sheet.counters[name].opponent)
