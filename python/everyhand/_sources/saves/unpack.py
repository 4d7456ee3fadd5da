"""Gets the Lua text out of a save file, compressed or not."""

import os
import re
import stat
import zlib
from contextlib import suppress
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.files import reason
from everyhand._sources.saves.lua import CUT_OFF, NOT_A_SAVE
from everyhand._sources.text import readings

MAX_BYTES = 32_000_000

_PLAIN = re.compile(rb"\s*+(?:return|if)\b")
_RAW_DEFLATE = -zlib.MAX_WBITS


def lua_text(content: bytes) -> bytes:
    """The game compresses a save, and save editors write it as text."""
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    _checked_size(content)
    with suppress(zlib.error):
        text = _checked_size(inflater.decompress(content, MAX_BYTES + 1))
        if inflater.eof:
            return text
        # Many bytes pass for the start of a stream, but few unpack to the start of a save.
        if len(text) < 8 or _PLAIN.match(text):
            raise InputError(*CUT_OFF)
    try:
        return _checked_size(readings(content, "replace")[0].encode())
    except UnicodeError:
        raise InputError(*NOT_A_SAVE) from None


def file_content(path: Path) -> bytes:
    """Enough of the file to tell whether it is past the limit."""
    try:
        # Opening a pipe would wait for a writer.
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("this is not a regular file", "name the save.jkr of a profile")
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    except OSError as error:
        raise InputError(
            f"cannot read it: {reason(error)}", "check the path, or use last-save"
        ) from None


def _checked_size(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        raise InputError(
            f"the save unpacks to more than the limit of {MAX_BYTES // 10**6} MB",
            "list its cards in a deck file instead",
        )
    return content
