"""TOML as people really type it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import tomli

from companion.engine import Malformed, limits
from companion.engine.errors import TooLarge

DEEPEST = 8
# A string may be left open here, so that nothing backtracks; tomli then names the line.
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


class Fragment(NamedTuple):
    text: str
    line: int
    within: str
    """The brackets and braces that are open before it."""


def loads(text: str) -> dict[str, object]:
    if len(text.encode(errors="replace")) > limits.SHEET_BYTES:
        raise TooLarge(f"A sheet may be {limits.SHEET_BYTES // limits.KB} KB at most.")
    tidied = "".join(piece.text for piece in pieces(text))
    try:
        return tomli.loads(f"{tidied}\n")
    except tomli.TOMLDecodeError as error:
        fault, lines = error.msg, text.rstrip().split("\n")
        # A missing brace or comma is noticed only at whatever comes next.
        read = tidied[: error.pos].rstrip() if fault.startswith("Unclosed inline") else None
        number = min(error.lineno if read is None else read.count("\n") + 1, len(lines))
        mend = next((mend for start, mend in MENDS.items() if fault.startswith(start)), "")
        if CURLY.search(lines[number - 1]):
            mend = 'Change the curly quotes to straight ones: ".'
        if lines[number - 1].lstrip().startswith("```"):
            mend = "Remove the lines with ```, which are no part of a sheet."
        raise Malformed(f"Line {number}: {fault[:120]}. {mend}".strip()) from None


def pieces(text: str) -> Iterator[Fragment]:
    """Outside strings: odd spaces and dashes, `True`, and bare keys in any script are made TOML."""
    line, within, dots = 1, "", 0
    for found in PIECE.finditer(text.lstrip("\ufeff").replace("\r\n", "\n")):
        piece = found[0]
        if found["word"]:
            yield Fragment(_word(piece, line), line, within)
        else:
            yield Fragment(" " if piece.isspace() and piece not in "\t\n" else piece, line, within)
        line += piece.count("\n")
        if piece in ("[", "{"):
            within += piece
        elif piece in ("]", "}"):
            within = within[:-1]
        ends_key = piece in (",", "=") or (piece == "\n" and not within.endswith("{"))
        if ends_key:
            dots = 0
        elif piece == ".":
            dots += 1
        if max(len(within), dots) > DEEPEST:
            raise Malformed(f"Line {line}: this is nested more deeply than any sheet needs.")


def _word(word: str, line: int) -> str:
    if CURLY.search(word):
        raise Malformed(f'Line {line}: change the curly quotes to straight ones: ".')
    if len(word) > 2 * limits.NAME_LENGTH:
        raise Malformed(f"Line {line}: “{word[:20]}…” is too long for a name or a number.")
    word = word.translate(DASHES)
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if word.isascii() else json.dumps(word, ensure_ascii=False)
