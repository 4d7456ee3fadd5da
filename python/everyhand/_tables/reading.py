"""Reads stored tables back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from everyhand._errors import InputError, quoted
from everyhand._files import FilePath, as_path, reason
from everyhand._lazy import load
from everyhand._tables.parquet import FOOTER_PREFIX, FORMAT_VERSION, schema_of
from everyhand._tables.table import Table

# The module and class of every kind of table that is written, by the name in its footer.
_KINDS = {
    "comparison": ("_tables.comparison", "ComparisonTable"),
    "count": ("_tables.counts", "CountTable"),
    "deck": ("_tables.cards", "DeckTable"),
    "discard": ("_tables.discards", "DiscardTable"),
    "edits": ("_tables.edits", "EditTable"),
    "equity": ("holdem", "EquityTable"),
    "hand": ("holdem", "HandTable"),
    "match": ("holdem", "MatchTable"),
    "outs": ("holdem", "OutsTable"),
    "starting_hands": ("holdem", "StartingHandTable"),
    "summary": ("_tables.summary", "SummaryTable"),
    "sweep": ("_tables.sweeps", "SweepTable"),
}


def class_of(kind: str) -> type[Table[Any]]:
    found: type[Table[Any]] = load(*_KINDS[kind])
    return found


def read_parquet(path: FilePath) -> Any:
    """The table in a Parquet file that everyhand wrote, or in a folder of such files.

    It is of the class that was written: a `CountTable` from `count`, and so on.
    """
    rows: list[Any] = []
    first_of_kind: dict[str, Path] = {}
    methods = set()
    for file in parquet_files(as_path(path)):
        with opened(file) as stored:
            kind = footer(stored)["table"]
            first_of_kind.setdefault(kind, file)
            if len(first_of_kind) > 1:
                found = (f"{first.name} is from {name}" for name, first in first_of_kind.items())
                raise InputError(
                    f"{path} mixes kinds of table: {' and '.join(found)}; "
                    "name one file, or give each kind a folder"
                )
            rows += class_of(kind)._from_stored(stored.read(use_threads=False).to_pydict())
            if stored.metadata.num_rows:
                methods.update(footer(stored).get("method", "").split(", "))
    return class_of(kind)(rows, method=", ".join(sorted(methods)))


def parquet_files(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        files = sorted(file for file in path.iterdir() if _is_data(file))
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    if not files:
        raise InputError(f"{path} holds no .parquet file; name a table or a folder of tables")
    return files


def _is_data(file: Path) -> bool:
    return file.suffix.lower() == ".parquet" and not file.name.startswith(".")


@contextmanager
def opened(path: Path) -> Iterator[pq.ParquetFile]:
    """A file that is known to be ours and of a format that this version reads."""
    try:
        # Python words the failure better, but the file must be Arrow's own: its threads may let
        # go of a Python file's buffers while the interpreter exits, which aborts the process.
        path.open("rb").close()
        file = pa.OSFile(bytes(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    with file:
        try:
            stored = pq.ParquetFile(file, page_checksum_verification=True)
            _check(path, stored)
            yield stored
        except (pa.ArrowException, OSError, TypeError, UnicodeError):
            raise InputError(
                f"{path} is not a Parquet file, or is damaged; run its job again"
            ) from None


def footer(stored: pq.ParquetFile) -> dict[str, str]:
    entries = (stored.schema_arrow.metadata or {}).items()
    texts = (
        (key.decode(errors="replace"), value.decode(errors="replace")) for key, value in entries
    )
    return {k.removeprefix(FOOTER_PREFIX): v for k, v in texts if k.startswith(FOOTER_PREFIX)}


def _check(path: Path, stored: pq.ParquetFile) -> None:
    entries = footer(stored)
    version = entries.get("format_version")
    if version is None:
        raise InputError(f"{path} was not written by everyhand; open it with pandas or pyarrow")
    if version != str(FORMAT_VERSION):
        raise InputError(
            f"{path} has format version {quoted(version)}, which is newer than the version "
            f"{FORMAT_VERSION} that this release reads; upgrade everyhand"
        )
    if (kind := entries.get("table", "")) not in _KINDS:
        raise InputError(
            f"{path} holds a kind of table, {quoted(kind)}, that this release does not know; "
            "upgrade everyhand"
        )
    schema = stored.schema_arrow
    for column in schema_of(class_of(kind)._types):
        if column.name not in schema.names or schema.field(column.name).type != column.type:
            raise InputError(
                f"{path} was changed after everyhand wrote it: "
                f"it lacks the {column.type} column {column.name}"
            )
