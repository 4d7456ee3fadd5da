"""Keeps the index of a large file in the user's cache folder. Any failure only costs time."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from everyhand._base.errors import Error
from everyhand._base.files import write_whole
from everyhand._sources.card_data.index import Index

# Raise it whenever a file would get another index.
_FORMAT = 2
_MOST_KEPT = 8
_DIGEST_BYTES = 32

# A file's full path, its size and its times.
Stamp = tuple[str, int, int, int]


def stamp_of(path: Path, status: os.stat_result) -> Stamp:
    return str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("everyhand", appauthor=False) / "card-data"


def _file(stamp: Stamp) -> Path:
    return folder() / f"{sha256(ascii((_FORMAT, stamp)).encode()).hexdigest()[:32]}.index"


def cached(stamp: Stamp) -> Index | None:
    with suppress(OSError, RuntimeError, msgspec.DecodeError):
        stored = _file(stamp).read_bytes()
        digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
        if sha256(content).digest() == digest:
            return msgspec.msgpack.decode(content, type=Index)
    return None


def keep(stamp: Stamp, index: Index) -> None:
    with suppress(OSError, RuntimeError, OverflowError, Error):
        content = msgspec.msgpack.encode(index)
        folder().mkdir(parents=True, exist_ok=True)
        write_whole(_file(stamp), sha256(content).digest() + content)
        oldest_first = sorted(folder().glob("*.index"), key=lambda file: file.stat().st_mtime_ns)
        for file in oldest_first[:-_MOST_KEPT]:
            file.unlink()
