"""Indexes a JSON file of cards, without building the many fields that a name does not need."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from everyhand._base.values import plain_name
from everyhand._sources.card_data.index import Entry, Index, Record, front_of

# Scryfall's layouts and YGOPRODeck's frames of what is never shuffled into a deck.
_NO_CARDS = {"art_series", "token", "double_faced_token", "emblem", "vanguard", "planar", "scheme"}
_NO_CARDS |= {"skill"}
# Scryfall's sets of test cards and keepsakes, some of which have the name of a real card.
_ODD_SETS = {"funny", "memorabilia", "minigame", "token"}


class _Head(Struct, gc=False):
    """A file that is not Scryfall's or YGOPRODeck's may have anything under these keys."""

    name: Any = None
    id: Any = None
    printed_name: Any = None
    flavor_name: Any = None
    layout: Any = None
    set_type: Any = None
    frame: Any = msgspec.field(default=None, name="frameType")
    card_images: Any = None


class _Response(Struct):
    data: list[Raw]


def json_index(content: bytes, *, has_lines: bool) -> Index:
    encoding = json.detect_encoding(content)
    is_in_place = encoding.startswith("utf-8")
    if not is_in_place:
        content = content.decode(encoding).encode()
    index, read_head = Index(), msgspec.json.Decoder(_Head).decode
    for start, raw in _placed(_objects(content, has_lines=has_lines), content):
        head = read_head(raw)
        if head.name is None:
            fields = msgspec.json.decode(raw, type=Record)
            head = msgspec.convert({plain_name(key): v for key, v in fields.items()}, _Head)
        if not isinstance(head.name, str) or not head.name.strip():
            continue
        place = (start, start + len(raw)) if is_in_place else msgspec.json.decode(raw)
        entry = Entry(head.name, place, _priority(head))
        is_unique = head.layout is not None or head.frame is not None
        index.add(entry, _aliases(head), _ids(head), is_unique=is_unique)
    return index


def _objects(content: bytes, *, has_lines: bool) -> list[Raw]:
    text = memoryview(content)[3 if content.startswith(b"\xef\xbb\xbf") else 0 :]
    if has_lines:
        return msgspec.json.Decoder(Raw).decode_lines(text)
    found = msgspec.json.decode(text, type=list[Raw] | _Response)
    return found.data if isinstance(found, _Response) else found


def _placed(objects: list[Raw], content: bytes) -> Iterator[tuple[int, Raw]]:
    """Each with where it starts. That is at the next brace, for all but the first."""
    end = 0
    for raw in objects:
        start = content.find(b"{", end)
        if not content.startswith(raw, start):
            start = content.index(raw, end)
        end = start + len(raw)
        yield start, raw


def _priority(head: _Head) -> int:
    """In steps of two, since an alias adds one."""
    if str(head.layout) in _NO_CARDS or str(head.frame) in _NO_CARDS:
        return 4
    return 2 if str(head.set_type) in _ODD_SETS else 0


def _aliases(head: _Head) -> list[str]:
    aliases = [name for name in (head.printed_name, head.flavor_name) if isinstance(name, str)]
    return [*aliases, front_of(head.name)] if "/" in head.name else aliases


def _ids(head: _Head) -> list[object]:
    """In YGOPRODeck's file, each artwork has a passcode of its own."""
    images = head.card_images if isinstance(head.card_images, list) else []
    return [head.id, *(image.get("id") for image in images if isinstance(image, dict))]
