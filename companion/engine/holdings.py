"""What pieces hold, in any game that names such things."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence

from companion.engine.messages import Message, message
from companion.engine.renames import Named
from companion.engine.state import Player

MESSAGES = {
    "take_things": "Take {things} from {player:name}",
    "return_things": "Give {things} to {player:name}",
}
Hands = Mapping[str, tuple[Player, Sequence[str]]]
"""By id, each piece with the names of what it holds."""


def differences(before: Hands, after: Hands) -> Iterator[Message]:
    for one, other, key in ((before, after, "take_things"), (after, before, "return_things")):
        for piece, names in one.values():
            had = Tally(other[piece.id][1] if piece.id in other else ())
            if extra := Tally(names) - had:
                yield message(key, things=list(extra.elements()), player=piece.mention)


def named(hands: Hands) -> Iterator[Named]:
    return (Named("thing", name, holder) for holder, (_, names) in hands.items() for name in names)
