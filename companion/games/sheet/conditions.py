"""A sheet's conditions. They are parsed by this grammar, and never run as code.

condition  = all { "or" all }
all        = test { "and" test }
test       = "(" condition ")" | operand comparison operand
operand    = a whole number | a name
"""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from companion.engine import fold, limits
from companion.games.sheet import names

LONGEST, DEEPEST = 500, 10
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
}
IN_WORDS = {
    "<=": "at most",
    "<": "below",
    ">=": "at least",
    ">": "above",
    "==": "exactly",
    "!=": "not",
}
SPELLINGS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}
SYMBOLS = "<>=!≤≥≠"
TOKEN = re.compile(f"[()]|[{SYMBOLS}]+|[^\\s(){SYMBOLS}]+")

Values = Callable[[str], int]


@dataclass(frozen=True)
class Comparison:
    left: int | str
    sign: str
    right: int | str

    def holds(self, value: Values) -> bool:
        left, right = (value(x) if isinstance(x, str) else x for x in (self.left, self.right))
        return COMPARISONS[self.sign](left, right)

    def words(self, labels: Mapping[str, str]) -> str:
        left, right = (labels.get(str(each), each) for each in (self.left, self.right))
        return f"{left} is {IN_WORDS[self.sign]} {right}"


@dataclass(frozen=True)
class Joined:
    word: str
    parts: tuple["Condition", ...]

    def holds(self, value: Values) -> bool:
        return (all if self.word == "and" else any)(part.holds(value) for part in self.parts)

    def words(self, labels: Mapping[str, str]) -> str:
        return f" {self.word} ".join(
            f"({part.words(labels)})" if isinstance(part, Joined) else part.words(labels)
            for part in self.parts
        )


Condition = Comparison | Joined


def parse(text: str, known: Collection[str]) -> Condition:
    """Raises `ValueError`. `known` are the names that have a value."""
    if len(text) > LONGEST:
        raise ValueError(f"A condition has {LONGEST} characters at most.")
    parser = _Parser(TOKEN.findall(fold(re.sub("[−–]", "-", text))), known)
    condition = parser.joined("or", 0)
    if parser.tokens:
        raise ValueError(f"Expected “and” or “or” before “{parser.tokens[0]}”.")
    return condition


@dataclass
class _Parser:
    tokens: list[str]
    known: Collection[str]

    def take(self, token: str) -> bool:
        found = self.tokens[:1] == [token]
        del self.tokens[:found]
        return found

    def joined(self, word: str, depth: int) -> Condition:
        parts: list[Condition] = []
        while not parts or self.take(word):
            parts.append(self.joined("and", depth) if word == "or" else self.test(depth))
        return Joined(word, tuple(parts)) if len(parts) > 1 else parts[0]

    def test(self, depth: int) -> Condition:
        if self.take("("):
            if depth >= DEEPEST:
                raise ValueError("Its brackets are nested too deeply.")
            inner = self.joined("or", depth + 1)
            if not self.take(")"):
                raise ValueError("A bracket is not closed.")
            return inner
        left = self.operand()
        sign = self.tokens.pop(0) if self.tokens else ""
        if (sign := SPELLINGS.get(sign, sign)) not in COMPARISONS:
            raise ValueError(f"After “{left}”, expected one of {' '.join(COMPARISONS)}")
        return Comparison(left, sign, self.operand())

    def operand(self) -> int | str:
        words: list[str] = []
        while self.tokens and not (
            self.tokens[0] in ("and", "or") or self.tokens[0][0] in f"(){SYMBOLS}"
        ):
            words.append(self.tokens.pop(0))
        text = " ".join(words)
        if not text:
            raise ValueError("Expected a name or a number, as in health <= 0.")
        if re.fullmatch("[+-]?[0-9]+", text):
            if abs(int(text)) > limits.NUMBER:
                raise ValueError(f"A number is {limits.NUMBER:,} at most.")
            return int(text)
        if names.key(text) not in self.known:
            raise ValueError(names.no_such("counter", text, self.known))
        return names.key(text)
