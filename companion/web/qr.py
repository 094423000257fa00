"""QR codes, for a page and for the terminal."""

import io

import qrcode
from qrcode.image.svg import SvgPathFillImage


def as_svg(text: str) -> bytes:
    """Black on white whatever the theme: not every camera reads an inverted code."""
    file = io.BytesIO()
    qrcode.make(text, image_factory=SvgPathFillImage, border=3).save(file)
    return file.getvalue()


def for_terminal(text: str) -> str:
    code, drawing = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(text)
    code.print_ascii(out=drawing, invert=True)
    return drawing.getvalue()
