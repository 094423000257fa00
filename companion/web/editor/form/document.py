"""Putting changed parts back into a sheet's text, with its comments and its layout.

The text is cut at its headings, and tomlkit edits the keys under each. Given the whole text, it
would file the comment above a heading with the table before, to be moved or removed with that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, replace

import tomlkit
from tomlkit.exceptions import TOMLKitError

from companion.engine import Malformed
from companion.sheets import names
from companion.sheets.format import toml
from companion.web.editor.form.drafts import Draft, Path, as_list, as_part, parted

Keys = tuple[str, ...]


@dataclass(frozen=True)
class TextBlock:
    """A heading, with the comment on top of it and the keys below. The first has no heading."""

    path: Path | None
    """None for comments that stand apart, and so stay where they are."""
    above: str = ""
    heading: str = ""
    body: str = ""
    line: int = 1

    def __str__(self) -> str:
        return self.above + self.heading + self.body


def rewritten(text: str, sheet: Draft) -> str:
    """The text that reads as `sheet`, which is that text's own parts after some changes."""
    was = parted(toml.loads(text))
    if _same(was, sheet):
        return text
    with suppress(TOMLKitError, Malformed):
        changed = _written(_blocks(text), as_part(was), sheet)
        if _same(parted(toml.loads(changed)), sheet):
            return changed.replace("\n", "\r\n") if "\r\n" in text else changed
    # Some layouts cannot be edited in place, such as one table given by dotted keys and a heading.
    _head_afresh(sheet)
    comments = "".join(f"{each}\n" for each in _comments(text))
    return comments + _written([TextBlock(())], Draft(), sheet)


def line_of(text: str, key: str) -> int | None:
    """The line that gives a dotted key, or else the heading nearest above it."""
    dotted = {".".join(map(str, b.path)): b for b in _blocks(text) if b.path is not None}
    heading = max((each for each in dotted if f"{key}.".startswith(f"{each}.")), default="")
    block, below = dotted[heading], key.removeprefix(heading).lstrip(".").partition(".")[0]
    for number, line in enumerate(block.body.split("\n"), block.line + bool(heading)):
        if "=" in line and names.key(line.partition("=")[0].strip().strip("\"'")) == below:
            return number
    return block.line if heading else None


def _same(old: object, new: object) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        ordered = isinstance(new, Draft) and new.ordered
        keys = list(old) == list(new) if ordered else old.keys() == new.keys()
        return keys and all(_same(old[key], new[key]) for key in new)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_same, old, new))
    return repr(old) == repr(new)


def _comments(text: str) -> list[str]:
    return [piece.text for piece in toml.pieces(text) if piece.text.startswith("#")]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """A value that runs over several lines counts as one."""
    number, line = 1, ""
    for piece in toml.pieces(text):
        line += piece.text
        if piece.text == "\n" and not piece.within:
            yield number, line
            number, line = piece.line + 1, ""
    if line:
        yield number, f"{line}\n"


def _blocks(text: str) -> list[TextBlock]:
    blocks, lengths = [TextBlock(())], Counter[Path]()
    pending: list[str] = []
    for number, line in _lines(text):
        if line.lstrip()[:1] in ("", "#"):
            pending.append(line)
            continue
        if line.lstrip().startswith("["):
            blank = max((n for n, each in enumerate(pending) if each.isspace()), default=0)
            blocks.append(TextBlock(None, body="".join(pending[:blank])))
            blocks.append(
                TextBlock(_path(line, lengths), "".join(pending[blank:]), line, line=number)
            )
        else:
            blocks[-1] = replace(blocks[-1], body=blocks[-1].body + "".join(pending) + line)
        pending = []
    return [*blocks, TextBlock(None, body="".join(pending))]


def _keys(heading: str) -> Keys:
    keys: Keys = ()
    table: object = toml.loads(heading)
    while isinstance(table, dict) and table:
        [(key, table)] = table.items()
        keys += (key,)
    return keys


def _path(heading: str, lengths: Counter[Path]) -> Path:
    """`lengths` counts the tables of each list so far."""
    path: Path = ()
    keys = _keys(heading)
    for depth, key in enumerate(keys, 1):
        path += (names.key(key),)
        if depth == len(keys) and heading.lstrip().startswith("[["):
            lengths[path] += 1
        if path in lengths:
            path += (lengths[path] - 1,)
    return path


def _written(blocks: list[TextBlock], was: Draft, sheet: Draft) -> str:
    """Each section's blocks go, in their new order, into the places that its old ones had."""
    known = {block.path: block for block in blocks if block.path is not None}
    sections: dict[Keys, list[TextBlock]] = defaultdict(list)
    section_of = {}
    for keys, block in _Walk(known, was).blocks(sheet, (), listed=False):
        sections[keys[:1]].append(block)
        section_of[block.path] = keys[:1]
    places = Counter(section_of[path] for path in known if path in section_of)
    written = []
    for block in blocks:
        if block.path is None:
            written.append(block)
        elif (section := section_of.get(block.path)) is not None:
            places[section] -= 1
            count = 1 if places[section] else len(sections[section])
            written += sections[section][:count]
            del sections[section][:count]
    return "".join(map(str, [*written, *(b for rest in sections.values() for b in rest)]))


class _Walk:
    def __init__(self, known: dict[Path, TextBlock], was: Draft) -> None:
        self._known, self._was = known, {part.origin: part for part in _within(was)}
        self._headed = {path[:depth] for path in known for depth in range(len(path) + 1)}

    def _has_heading(self, part: Draft) -> bool:
        return part.headed if part.origin not in self._was else part.origin in self._headed

    def _goes_below(self, value: object) -> bool:
        """A list's tables are all under headings or all inline, as the old ones among them are."""
        parts = [each for each in as_list(value) if isinstance(each, Draft)]
        if len(parts) < len(as_list(value)):
            return False
        return any(map(self._has_heading, [p for p in parts if p.origin in self._was] or parts))

    def blocks(self, part: Draft, keys: Keys, *, listed: bool) -> Iterator[tuple[Keys, TextBlock]]:
        below = [key for key, value in part.items() if self._goes_below(value)]
        if part.ordered:
            # What is inline comes first in any text.
            last = max((n for n, key in enumerate(part) if key not in below), default=-1)
            below = list(part)[last + 1 :]
        old = self._known.get(part.origin if keys else ()) if part.origin is not None else None
        if old or listed or not below or len(below) < len(part):
            block = old or TextBlock(None, "\n")
            body = _edited(block.body, self._was.get(block.path, Draft()), part, below)
            yield keys, replace(block, heading=_heading(block.heading, keys, listed), body=body)
        for key in below:
            inner, listed = (*keys, part.spelling(key)), isinstance(part[key], list)
            for each in as_list(part[key]):
                yield from self.blocks(as_part(each), inner, listed=listed)


def _within(value: object) -> Iterator[Draft]:
    for each in as_list(value):
        if isinstance(each, Draft):
            yield each
            yield from _within([inner for held in each.values() for inner in as_list(held)])


def _head_afresh(sheet: Draft) -> None:
    for part in _within(sheet):
        named = part.origin is not None and len(part.origin) < 3
        part.headed = part.headed or named


def _heading(old: str, keys: Keys, listed: bool) -> str:
    if not keys or (old and _keys(old) == keys and old.lstrip().startswith("[[") == listed):
        return old
    brackets = 1 + listed
    dotted = ".".join(map(_key, keys))
    return "  ".join(["[" * brackets + dotted + "]" * brackets, *_comments(old)]) + "\n"


def _edited(body: str, was: Draft, part: Draft, below: list[str]) -> str:
    table = tomlkit.parse(body)
    _edit(table, was, part, below)
    edited = table.as_string()
    # A comment outlives a value that was replaced or removed from under it.
    lost = Counter(_comments(body)) - Counter(_comments(edited))
    return edited + "".join(f"{each}\n" for each in lost.elements())


def _edit(table: MutableMapping[str, object], was: Draft, part: Draft, below: list[str]) -> None:
    wanted = [key for key in part if key not in below]
    there = {names.key(spelt): spelt for spelt in table}
    kept = [key for key in there if key in wanted]
    if part.ordered and kept != wanted[: len(kept)]:
        kept = []
    for key in there.keys() - kept:
        del table[there[key]]
    for key in wanted:
        old, new = was.get(key), part[key]
        if key not in kept:
            table[part.spelling(key)] = tomlkit.value(_inline(new))
        elif not _same(old, new):
            inner = table[there[key]]
            alike = isinstance(old, Draft) and isinstance(new, dict) and list(old) == list(new)
            if alike and isinstance(inner, MutableMapping):
                _edit(
                    inner, as_part(old), as_part(new if isinstance(new, Draft) else parted(new)), []
                )
            else:
                table[there[key]] = tomlkit.value(_inline(new))


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        spelt = as_part(value).spelling
        pairs = ", ".join(f"{_key(spelt(key))} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomlkit.item(value).as_string()
