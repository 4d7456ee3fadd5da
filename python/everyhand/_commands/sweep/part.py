"""One Parquet file of a dataset: built in memory, then given its name in one step."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from everyhand._base.files import write_unnamed, write_whole
from everyhand._commands.show.varied import ORDER_KEY
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.tasks import Result
from everyhand._tables.table import joined_methods

# Both are small enough to finish between Ctrl-C and the exit.
_GROUP_ROWS = 512 * 13
_FULL_BYTES = 16_000_000


class Part:
    def __init__(self, layout: Layout, order: str) -> None:
        self._layout, self._order = layout, order
        self._waiting: list[Any] = []
        self._methods: set[str] = set()
        self._sink = pa.BufferOutputStream()
        # A stored schema would fix the footer now, before the methods are known.
        self._writer = pq.ParquetWriter(
            self._sink,
            layout.schema(""),
            compression="zstd",
            write_page_checksum=True,
            store_schema=False,
        )

    @property
    def is_empty(self) -> bool:
        return not self._methods

    @property
    def is_full(self) -> bool:
        return bool(self._sink.tell() >= _FULL_BYTES)

    def add(self, result: Result) -> None:
        self._waiting.extend(result.rows())
        self._methods.add(result.method)
        if len(self._waiting) >= _GROUP_ROWS:
            self._write_group()

    def _write_group(self) -> None:
        self._writer.write_table(self._layout.kind(self._waiting, method="").to_arrow())
        self._waiting.clear()

    def publish(self, folder: Path, number: int, spare: Path) -> None:
        """Ends the part. `spare` is a free name outside the folder."""
        if self._waiting:
            self._write_group()
        footer = self._layout.schema(joined_methods(self._methods or ["none"])).metadata
        self._writer.add_key_value_metadata(footer | {ORDER_KEY: self._order.encode()})
        self._writer.close()
        content = bytes(self._sink.getvalue())
        target = folder / f"part-{number:05}-{os.urandom(4).hex()}.parquet"
        if not write_unnamed(target, target, content) and not _moved_in(spare, target, content):
            write_whole(target, content)
        _sync(folder)


def _moved_in(spare: Path, target: Path, content: bytes) -> bool:
    """False where the two names are on different file systems."""
    spare.unlink(missing_ok=True)
    write_whole(spare, content)
    try:
        spare.rename(target)
    except OSError:
        spare.unlink()
        return False
    return True


def _sync(folder: Path) -> None:
    """The new name must reach the disk before the journal is emptied. Windows cannot be asked."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
