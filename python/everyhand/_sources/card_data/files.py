"""Opens a file of card data, and gives its index and its records."""

import gzip
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from io import BufferedIOBase
from pathlib import Path

import msgspec

from everyhand._base.errors import InputError
from everyhand._base.files import reason
from everyhand._base.wording import either
from everyhand._sources.card_data import cache
from everyhand._sources.card_data.index import Index, Place, Record
from everyhand._sources.card_data.json_index import json_index
from everyhand._sources.text import MAX_BYTES, first_bytes

MOST_BYTES = 2**30

_JSON = (".json", ".jsonl")
_SUFFIXES = (*_JSON, ".gz", ".csv", ".tsv", ".xlsx")


def index_of(path: Path) -> Index:
    # This words what is wrong with a path that leads to no file.
    first_bytes(path, _SUFFIXES)
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{path} is no card data; its name must end in {either(_SUFFIXES)}")
    with _reading(path):
        status = path.stat()
        _check_size(status.st_size, path)
        if status.st_size <= MAX_BYTES:
            return _read(path)
        return _large_index(path, cache.stamp_of(path, status))


# A sweep asks again for each of its jobs.
@lru_cache(maxsize=2)
def _large_index(path: Path, stamp: cache.Stamp) -> Index:
    if (index := cache.cached(stamp)) is None:
        index = _read(path)
        cache.keep(stamp, index)
    return index


def _read(path: Path) -> Index:
    if path.suffix.lower() in (*_JSON, ".gz"):
        has_lines = ".jsonl" in path.name.lower()
        index = json_index(_content(path), has_lines=has_lines)
    else:
        from everyhand._sources.card_data.sheet_index import sheet_index

        index = sheet_index(path)
    if not index.entries:
        raise InputError(f"{path} describes no cards; each needs a name")
    return index


def _content(path: Path) -> bytes:
    with _opened(path) as file:
        if isinstance(file, gzip.GzipFile):
            # Its true size shows only by unpacking it, which this does without keeping it.
            _check_size(file.seek(MOST_BYTES + 1), path)
            size = file.tell()
            file.seek(0)
            return file.read(size)
        return file.read()


def records_at(places: Mapping[str, list[Place]], path: Path) -> dict[str, list[Record]]:
    spans = {place for own in places.values() for place in own if isinstance(place, tuple)}
    with _reading(path), _opened(path) as file:
        # In order, since a packed file can be read only from its start.
        by_span = {span: _record(file, *span) for span in sorted(spans)}
    return {
        name: [by_span[place] if isinstance(place, tuple) else place for place in own]
        for name, own in places.items()
    }


def _record(file: BufferedIOBase, start: int, end: int) -> Record:
    file.seek(start)
    return msgspec.json.decode(file.read(end - start), type=Record)


def _opened(path: Path) -> BufferedIOBase:
    return gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb")


def _check_size(size: int, path: Path) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{path} is over the limit of 1 GB; use a smaller file, such as Scryfall's Oracle Cards"
        )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise InputError(
            f"{path} is JSON, but no list of cards ({str(error)[:80]})",
            'use an array of objects with names, or one under "data"',
        ) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, EOFError, zlib.error):
        raise InputError(
            f"{path} is damaged, cut off or not what its name says; download or save it again"
        ) from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
