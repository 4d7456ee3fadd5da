"""Keeps the results that are finished but not yet in a Parquet file."""

import errno
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import FileIO
from pathlib import Path
from zlib import crc32

from everyhand._commands.sweep.tasks import Result


class Journal:
    """A line for each result, behind a checksum that shows a line cut short by a crash.

    The checksum also covers `anchor`, the name of a file in the folder, so that a journal which
    outlives its folder adds nothing to a new folder of the same name.
    """

    def __init__(self, folder: Path) -> None:
        self._file = _open_for(folder.resolve())
        self.path = Path(self._file.name)
        self.anchor = ""

    def results(self) -> Iterator[Result]:
        with self.path.open("rb") as file:
            for line in file:
                checksum, _, record = line.removesuffix(b"\n").partition(b" ")
                if checksum == self._checksum(record):
                    yield Result(*json.loads(record))

    def append(self, results: Iterable[Result]) -> None:
        records = (json.dumps(result).encode() for result in results)
        lines = b"".join(b"%s %s\n" % (self._checksum(record), record) for record in records)
        while lines:
            lines = lines[self._file.write(lines) :]

    def clear(self) -> None:
        self._file.truncate(0)

    def close(self) -> None:
        """Removes the file, unless it still holds something."""
        is_empty = os.fstat(self._file.fileno()).st_size == 0
        self._file.close()
        if is_empty:
            self.path.unlink(missing_ok=True)

    def _checksum(self, record: bytes) -> bytes:
        return b"%08x" % crc32(record, crc32(os.fsencode(self.anchor)))


def _open_for(folder: Path) -> FileIO:
    """Never in the folder, where any other file stops polars from reading it."""
    if folder.name:
        # Trying is the only test, as `os.access` calls every folder writable on Windows.
        try:
            return FileIO(folder.with_name(f".{folder.name}.journal"), "a", opener=_no_link)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise
    digest = sha256(os.fsencode(folder)).hexdigest()[:16]
    return FileIO(Path(tempfile.gettempdir(), f"everyhand-{digest}.journal"), "a", opener=_no_link)


def _no_link(path: str, flags: int) -> int:
    """In a shared folder, someone else's link at this name must not get its target emptied."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o666)
