"""Gets the Lua text out of a save file, compressed or not."""

import codecs
import os
import re
import stat
import zlib
from pathlib import Path

from everyhand._decks.saves.lua import CUT_OFF, NOT_A_SAVE
from everyhand._errors import InputError
from everyhand._files import reason

MAX_BYTES = 32_000_000

_PLAIN = re.compile(rb"\s*+(?:return|if)\b")
_RAW_DEFLATE = -zlib.MAX_WBITS


def lua_text(content: bytes) -> bytes:
    _checked_size(content)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _checked_size(content.decode("utf-16", "replace").encode())
    if not content.startswith(codecs.BOM_UTF8) and not _PLAIN.match(content):
        content = _inflated(content)
    return content.removeprefix(codecs.BOM_UTF8)


def file_content(path: Path) -> bytes:
    """Enough of the file to tell whether it is past the limit."""
    try:
        # Opening a pipe would wait for a writer.
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("this is not a regular file; name the save.jkr of a profile")
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    except OSError as error:
        raise InputError(
            f"cannot read it: {reason(error)}; check the path, or use last-save"
        ) from None


def _inflated(content: bytes) -> bytes:
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        text = _checked_size(inflater.decompress(content, MAX_BYTES + 1))
    except zlib.error:
        raise InputError(NOT_A_SAVE) from None
    if not inflater.eof:
        # Many bytes pass for the start of a stream, but few unpack to the start of a save.
        raise InputError(CUT_OFF if len(text) < 8 or _PLAIN.match(text) else NOT_A_SAVE)
    return text


def _checked_size(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        raise InputError(
            f"the save unpacks to more than the limit of {MAX_BYTES // 10**6} MB; "
            "list its cards in a deck file instead"
        )
    return content
