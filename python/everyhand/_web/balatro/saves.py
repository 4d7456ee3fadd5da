"""A save as a link carries it, and the installed game's save as it changes."""

import re
import threading
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from everyhand._base.errors import Error, InputError
from everyhand._cards.card import Card
from everyhand._sources.loaded import Loaded
from everyhand._sources.saves import last_save
from everyhand._sources.saves.cards import card_of, is_face_down
from everyhand._sources.saves.locations import age_of
from everyhand._sources.saves.lua import Table, at, parse
from everyhand._sources.saves.run import WANTED, save_of
from everyhand._sources.saves.unpack import file_content, lua_text
from everyhand._terminal.watch import Stamp, stamp_of
from everyhand.balatro._saved import in_lua_order

# Room for the largest deck. Parsing cannot be cancelled, so it has to be brief.
_MAX_TEXT = 400_000
# What a request has room for, beside the options.
_MAX_PACKED = 40_000
_NAME = Path("save.jkr")


class Unpacked(NamedTuple):
    loaded: Loaded
    # The face-up cards, from left to right as in the game.
    hand: tuple[Card, ...]


def pack(content: bytes) -> str:
    """Only the entries that are read, and the pile sorted, so that a link spoils nothing."""
    table = parse(lua_text(content), WANTED)
    save_of(table, _NAME)
    if isinstance(pile := at(table, "cardAreas", "deck", "cards"), dict):
        cards = sorted(pile.values(), key=_lua)
        pile.clear()
        pile.update({float(place): card for place, card in enumerate(cards, start=1)})
    text = f"return {_lua(table)}".encode()
    packed = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(text) > _MAX_TEXT or len(packed) > _MAX_PACKED:
        raise InputError("this save is too large for the page", "use the command line")
    return packed


def _lua(value: Table | str | float | bool) -> str:
    if isinstance(value, dict):
        return "{" + "".join(sorted(f"[{_lua(k)}]={_lua(v)}," for k, v in value.items())) + "}"
    if isinstance(value, str):
        return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'
    return repr(value).lower().removesuffix(".0")


def unpack(packed: object) -> Unpacked:
    return _unpacked(packed if isinstance(packed, str) else "")


@lru_cache(maxsize=4)
def _unpacked(packed: str) -> Unpacked:
    """Cached, since each answer about a save is a request of its own."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(urlsafe_b64decode(packed + "=="), _MAX_TEXT + 1)
    except (ValueError, zlib.error):
        text = b""
    if not inflater.eof:
        raise InputError("the save in this link is cut off or damaged; drop the file again")
    table = parse(text, WANTED)
    loaded = save_of(table, _NAME)
    held = in_lua_order(at(table, "cardAreas", "hand", "cards")) if loaded.round else []
    hand = (card_of(entry, in_round=True) for entry in held if not is_face_down(entry))
    return Unpacked(loaded, tuple(hand))


class Watcher:
    """Finds the save by itself, so no request names a path, and no reply does."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._read: tuple[Stamp, dict[str, str]] | None = None

    def news(self, seen: object) -> dict[str, str]:
        """The `save`, or else why it is `waiting`. Nothing if `seen` is still the `stamp`."""
        stamp = stamp_of(last_save)
        label = "-".join(map(str, stamp[1:])) if stamp else "none"
        if label == seen:
            return {}
        with self._lock:
            if self._read is None or self._read[0] != stamp:
                self._read = stamp, _read(stamp)
            age = age_of(stamp[0]) if stamp else None
            return {"stamp": label, **self._read[1], **({"age": age} if age else {})}


def _read(stamp: Stamp) -> dict[str, str]:
    if stamp is None:
        return {
            "waiting": "Balatro keeps a save only during a run, and the profile in use has none"
        }
    try:
        return {"save": pack(file_content(stamp[0]))}
    except Error as error:
        # Most often the game is still writing it.
        return {"waiting": error.problem}
