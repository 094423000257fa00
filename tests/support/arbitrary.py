"""Input that nobody meant to send."""

import copy

from hypothesis import strategies as st

# No 0 or 1 beside the booleans: Python calls them equal, and JSON does not.
_leaves = st.none() | st.booleans() | st.integers(min_value=2) | st.text(max_size=5)
json_values = st.recursive(
    _leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=8,
)

ODD = [
    None, True, False, -1, 0, 1, 2, 3, 7, 10**9, 10**30, 1.5, "", " ", "p1", "p2", "p9", "A1",
    "exit", "\0", "{x}", "<b>", "\ud800", "é" * 3000, [], [[]], ["p1"], [{}], {},
    {"type": "undo"},
]  # fmt: skip


def mutated(value, rng):
    """A copy with one part, at any depth, replaced by something odd or left out."""
    root = [copy.deepcopy(value)]
    holder, key = rng.choice(list(_slots(root)))
    if holder is not root and rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(rng.choice(ODD))
    return root[0]


def _slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _slots(holder[key])
