"""Turns a file's bytes into text, whichever program saved them."""

import codecs
from pathlib import Path

from everyhand._errors import InputError

MAX_BYTES = 2**20

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decoded(content: bytes, path: Path) -> str:
    """The text, with every line end as a line feed."""
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is over 1 MB, the limit for a deck file; keep only the cards")
    try:
        text = _decode(content)
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text, or is cut off; save it again as UTF-8")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decode(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding)
    if b"\0" in content:
        # In UTF-16, the high byte of every ASCII character is zero.
        is_little = content[1::2].count(0) >= content[::2].count(0)
        return content.decode("utf-16-le" if is_little else "utf-16-be")
    try:
        return content.decode()
    except UnicodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def at_line(path: Path, line: int) -> str:
    return f"{path}, line {line}"
