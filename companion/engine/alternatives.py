"""What an old entry could have been instead, and what choosing one would take."""

from dataclasses import dataclass
from itertools import islice, takewhile

from companion.engine.amend import Slot, moment_before
from companion.engine.effects import Message
from companion.engine.entries import Log
from companion.engine.errors import Problem
from companion.engine.game import Game, O, S
from companion.engine.steps import Step, perform
from companion.engine.values import Json, copy

# Each choice is tried out, so a huge board's are cut short; "Fix the table" reaches the rest.
MOST_ALIKE = 700
MOST_OTHERS = 60


@dataclass(frozen=True)
class Choices:
    alike: list[Step]
    """Of the same type as what was recorded, which is the usual slip."""
    others: list[Step]


@dataclass(frozen=True)
class Plan:
    through: int | None
    """The last of the old entry's follow-up answers, if they have to go with it."""
    question: Message | None
    answers: list[Step]


def choices(game: Game[O, S], log: Log[S], entry: int) -> tuple[Slot, Choices]:
    state, slots = moment_before(game, log, entry)
    recorded = slots[0].steps[0].action if slots[0].steps else {}
    offers = list(game.offers(state))
    same = [offer for offer in offers if offer.type == recorded.get("type")]
    # What the offer does not ask about, such as the effects of a card, is kept.
    alike = _nearest(recorded, [each for offer in same for each in offer.actions()])
    others = (action for offer in offers if offer not in same for action in offer.actions())
    return slots[0], Choices(
        [step for step in _legal(game, state, alike[:MOST_ALIKE]) if step.action != recorded],
        _legal(game, state, list(islice(others, MOST_OTHERS))),
    )


def _nearest(recorded: Json, actions: list[Json]) -> list[Json]:
    """Among many, a slip is one wrong field. The field with the fewest choices comes first."""
    by_slip: dict[tuple[str, ...], list[Json]] = {}
    for action in actions:
        wrong = tuple(key for key, value in action.items() if recorded.get(key) != value)
        if len(wrong) < 2 or len(actions) <= MOST_OTHERS:
            by_slip.setdefault(wrong, []).append({**recorded, **action})
    return [action for group in sorted(by_slip.values(), key=len) for action in group]


def plan(game: Game[O, S], log: Log[S], entry: int, instead: list[Json]) -> Plan:
    """Keep the entry's follow-up answers if they still fit. If not, ask for new ones."""
    state, slots = moment_before(game, log, entry)
    for action in instead:
        perform(game, state, action, waive=True)
    actor = [step.action.get("player") for step in slots[0].steps[-1:]]
    follow_ups = list(
        takewhile(
            lambda slot: any(s.answers and [s.action.get("player")] == actor for s in slot.steps),
            slots[1:],
        )
    )
    if follow_ups and _fit(game, copy(state), follow_ups):
        return Plan(None, None, [])
    through = follow_ups[-1].item.seq if follow_ups else None
    later = [step for slot in slots[1 + len(follow_ups) :] for step in slot.steps]
    if not (state.question and later) or _fit(game, copy(state), slots[1 + len(follow_ups) :][:1]):
        return Plan(through, None, [])
    answers = [action for offer in game.offers(state) for action in offer.actions()]
    answers_here = [step for step in _legal(game, state, answers[:MOST_ALIKE]) if step.answers]
    return Plan(through, game.prompt(state), answers_here)


def _fit(game: Game[O, S], state: S, slots: list[Slot]) -> bool:
    try:
        for slot in slots:
            for step in slot.steps:
                perform(game, state, step.action, waive=step.waived)
    except Problem:
        return False
    return True


def _legal(game: Game[O, S], state: S, actions: list[Json]) -> list[Step]:
    steps = []
    for action in actions:
        try:
            steps.append(perform(game, copy(state), action))
        except Problem:
            continue
    return steps
