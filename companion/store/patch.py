"""The difference between two JSON values, as an export writes it.

A patch is a list of edits. `[path, value]` sets a value, where an index one past the end of a list
appends; `[path]` deletes one. Unlike JSON Patch it keeps the order of keys, which games rely on.
"""

from collections.abc import Iterator
from typing import Any

from pydantic import JsonValue

Path = list[str | int]
Edit = tuple[Path, JsonValue] | tuple[Path]


def between(old: JsonValue, new: JsonValue, path: Path | None = None) -> Iterator[Edit]:
    path = path or []
    if isinstance(old, dict) and isinstance(new, dict) and _order_kept(list(old), list(new)):
        yield from (([*path, key],) for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [*path, key], value
            elif isinstance(value, dict | list) or value != old[key]:
                yield from between(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) == len(new) + 1 and (gone := _removed(old, new)) is not None:
            yield ([*path, gone],)
        elif len(new) < len(old):
            yield path, new
        elif old != new:
            for index, value in enumerate(new):
                if index >= len(old):
                    yield [*path, index], value
                else:
                    yield from between(old[index], value, [*path, index])
    elif old != new:
        yield path, new


def _order_kept(old: list[str], new: list[str]) -> bool:
    if old == new:
        return True
    remaining = set(new)
    kept = [key for key in old if key in remaining]
    return new[: len(kept)] == kept


def _removed(old: list[JsonValue], new: list[JsonValue]) -> int | None:
    index = next((i for i, value in enumerate(new) if value != old[i]), len(new))
    return index if old[index + 1 :] == new[index:] else None


def apply(value: JsonValue, edits: list[Edit]) -> JsonValue:
    """Edits `value` in place. A path that leads nowhere is a `LookupError` or `TypeError`."""
    root: list[JsonValue] = [value]
    for edit in edits:
        holder: Any = root
        *parents, key = [0, *edit[0]]
        for part in parents:
            holder = holder[part]
        if len(edit) == 1:
            del holder[key]
        elif isinstance(holder, list) and key == len(holder):
            holder.append(edit[1])
        else:
            holder[key] = edit[1]
    return root[0]
