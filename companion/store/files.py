"""Reading files as people really save them."""

import codecs

from pydantic import JsonValue
from pydantic_core import from_json

from companion.engine.errors import Malformed

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Every format here begins with an ASCII character, so unmarked UTF-16 shows a zero byte.
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    if data[:1] == b"\0":
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise Malformed("This is not a text file, or it was cut short. Save it as UTF-8.")


def read_json(data: bytes) -> JsonValue:
    text = decode(data)
    if not text.strip():
        raise Malformed("It is empty, where JSON was expected.")
    try:
        value: JsonValue = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if "EOF" in str(error):
            raise Malformed(f"The JSON is cut short: {error}.") from None
        if "recursion" in str(error):
            raise Malformed("The JSON is nested too deeply.") from None
        raise Malformed(f"This is not valid JSON: {error}.") from None
    return value
