"""A live page as a tree of parts. Each is drawn once for each value and language,
and sent only if it differs.

A part is one element with an id, drawn by a macro. A macro places another part inside its own
with `part(macro, values...)`, where the values are hashable and all that the drawing depends on.

What changes at nearly every tap is written with `plain(id, words)`. That is sent without its
element, which spares a slow phone the parsing and merging of HTML.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup, escape

from companion.engine import Text
from companion.text.locales import Locale, viewer
from companion.text.wording import words

Macro = Callable[..., str]

SLOT = Markup("<part>")
"""Where a child goes. A player's text is escaped, so it cannot hold this."""
ROOT_ID = re.compile(r'<\w+ id="([^"]+)"')
CHARACTERS_KEPT = 2_000_000


class PlainText(NamedTuple):
    """The whole content of the element with that id, or else one of its attributes."""

    id: str
    text: str
    attribute: str | None

    @property
    def html(self) -> str:
        return str(escape(self.text))

    @property
    def size(self) -> int:
        return len(self.text)


@dataclass(frozen=True, eq=False, slots=True)
class Part:
    id: str
    shell: str
    children: tuple["Part | PlainText", ...]
    size: int

    @property
    def html(self) -> str:
        first, *rest = self.shell.split(SLOT)
        return first + "".join(c.html + text for c, text in zip(self.children, rest, strict=True))

    def holding(self, *children: "Part") -> "Part":
        """This part with other children, so that its macro need not run when they change."""
        return Part(self.id, self.shell, children, self.size)

    def changed_since(self, old: "Part | None") -> Iterator["Part | PlainText"]:
        """The texts and the smallest parts that turn `old` into this."""
        if old is self:
            return
        if old is None or old.shell != self.shell or _ids(old) != _ids(self):
            yield self
            return
        for child, was in zip(self.children, old.children, strict=True):
            if child == was:
                continue
            if isinstance(child, Part) and isinstance(was, Part):
                yield from child.changed_since(was)
            else:
                yield child


def _ids(parent: Part) -> list[str]:
    return [child.id for child in parent.children]


of_shelf: ContextVar[bool] = ContextVar("of_shelf", default=False)
"""A bundled sheet's words equal those of a copy of it, but only the first are translated."""
_placed: ContextVar[list[Part | PlainText]] = ContextVar("placed")


def draw(macro: Macro, *values: object) -> Part:
    children: list[Part | PlainText] = []
    outer = _placed.set(children)
    try:
        shell = str(macro(*values)).strip()
    finally:
        _placed.reset(outer)
    root = ROOT_ID.match(shell)
    assert root, f"a part must begin with its id: {shell[:80]}"
    return Part(root[1], shell, tuple(children), len(shell) + sum(each.size for each in children))


def place_plain(id: str, said: Text, attribute: str | None = None) -> Markup:
    """The templates' `plain`."""
    _placed.get().append(PlainText(id, words(said), attribute))
    return SLOT


class PartCache:
    """Remembers what it has drawn, and forgets all of it when that has grown too much."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[Locale, bool, Macro, tuple[Hashable, ...]], Part] = {}
        self._size = 0

    def get(self, macro: Macro, *values: Hashable) -> Part:
        key = viewer.get(), of_shelf.get(), macro, values
        if (found := self._drawn.get(key)) is None:
            found = draw(macro, *values)
            if self._size > CHARACTERS_KEPT:
                self.forget()
            self._drawn[key] = found
            self._size += found.size
        return found

    def place(self, macro: Macro, *values: Hashable) -> Markup:
        """The templates' `part`."""
        _placed.get().append(self.get(macro, *values))
        return SLOT

    def forget(self) -> None:
        self._drawn, self._size = {}, 0
