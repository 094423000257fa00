"""TOML as people really type it, and as the short form writes it."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping

from companion.engine import Malformed, limits
from companion.engine.errors import TooLarge

DEEPEST = 8
# A string may be left open here, so that nothing backtracks; tomllib then names the line.
PIECE = re.compile(
    r'''(?P<kept>\#[^\n]*
        | """(?:[^"\\]|\\.|"(?!""))*+"{0,5}
        | \'\'\'(?:[^']|'(?!''))*+'{0,5}
        | "(?:[^"\\\n]|\\.)*+"?
        | '[^'\n]*+'?)
      | (?P<word>[^\s\#"'\[\]{}=,.]++)
      | .''',
    re.VERBOSE | re.DOTALL,
)
CURLY = re.compile("[“”„‟‘’‚«»]")
DASHES = str.maketrans(dict.fromkeys("−–—", "-"))
MENDS = {
    "Invalid value": 'Put text in "quotes", and write a number with digits alone.',
    "Invalid statement": "Each line is a [heading], key = value, or a # comment.",
    "Expected '='": 'Each line is a [heading] or key = value. A key with spaces needs "quotes".',
    "Expected ']": 'Close the heading with ]. A name with spaces needs "quotes".',
    "Expected newline": 'Put one key on a line, and text in "quotes".',
    "Illegal character": 'Close the text with a straight ".',
    "Unterminated": 'Close the text with a straight ".',
    "Unclosed": "Part the values with commas, and close the bracket.",
    "Cannot": "That key or heading is already given above.",
}


def loads(text: str) -> dict[str, object]:
    if len(text.encode(errors="replace")) > limits.SHEET_BYTES:
        raise TooLarge(f"A sheet may be {limits.SHEET_BYTES // limits.KB} KB at most.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    try:
        return tomllib.loads("".join(_tidied(text)) + "\n")
    except tomllib.TOMLDecodeError as error:
        fault, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        lines = text.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if found else len(lines)
        mend = next((mend for start, mend in MENDS.items() if fault.startswith(start)), "")
        if CURLY.search(lines[number - 1]):
            mend = 'Change the curly quotes to straight ones: ".'
        raise Malformed(f"Line {number}: {fault[:120]}. {mend}".strip()) from None


def _tidied(text: str) -> Iterator[str]:
    """Outside strings: odd spaces and dashes, `True`, and bare keys in any script are made TOML."""
    line, depth, dots = 1, 0, 0
    for found in PIECE.finditer(text):
        piece = found[0]
        if found["word"]:
            yield _word(piece, line)
        else:
            yield " " if piece.isspace() and piece != "\n" else piece
        line += piece.count("\n")
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        dots = 0 if piece in ("\n", ",", "=") else dots + (piece == ".")
        if max(depth, dots) > DEEPEST:
            raise Malformed(f"Line {line}: this is nested more deeply than any sheet needs.")


def _word(word: str, line: int) -> str:
    if CURLY.search(word):
        raise Malformed(f'Line {line}: change the curly quotes to straight ones: ".')
    if len(word) > 2 * limits.NAME_LENGTH:
        raise Malformed(f"Line {line}: “{word[:20]}…” is too long for a name or a number.")
    word = word.translate(DASHES)
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if word.isascii() else _value(word)


def dumps(data: Mapping[str, object], path: str = "") -> str:
    """Plain values first, then a heading for each section. Deeper tables are written inline."""
    headed = {
        key: value for key, value in data.items() if isinstance(value, dict) and "." not in path
    }
    text = "".join(f"{_key(k)} = {_value(v)}\n" for k, v in data.items() if k not in headed)
    if path and (text or not headed):
        text = f"\n[{path}]\n{text}"
    for key, value in headed.items():
        text += dumps(value, f"{path}.{_key(key)}" if path else key)
    return text


def has_comments(text: str) -> bool:
    return any(found[0].startswith("#") for found in PIECE.finditer(text))


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
