"""Reads stored tables back, upgrading those of earlier format versions."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from everyhand._base.errors import InputError, quoted
from everyhand._base.files import FilePath, as_path, reason
from everyhand._tables.columns import declared_types, stored_types
from everyhand._tables.parquet import footer_of, parquet_file, schema_of, to_arrow
from everyhand._tables.table import Table

BATCH_ROWS = 1 << 16


def table_classes() -> Iterator[type[Table[Any]]]:
    """Every kind of table. Each is public, so the lists of public names are the only lists."""
    for package in map(import_module, ("everyhand", "everyhand.holdem", "everyhand.balatro")):
        yield from (getattr(package, name) for name in package.__all__ if name.endswith("Table"))


@cache
def _class_of(kind: str) -> type[Table[Any]] | None:
    return next((table for table in table_classes() if table._kind == kind), None)


def _footer_by_form(file: pq.ParquetFile) -> dict[str, str]:
    """The second release gave its files of matches no footer: only lists of cards, then answers."""
    types = file.schema_arrow.types
    parts = list(takewhile(lambda column: column == pa.list_(pa.string()), types))
    answers = set(types[len(parts) :])
    has_form = parts and answers and answers <= {pa.bool_(), pa.int64(), pa.string()}
    if has_form and not file.schema_arrow.metadata:
        return {"format_version": "1", "table": "matches"}
    return {}


class StoredTable:
    """A file of ours, whose columns are read as the current format version has them."""

    def __init__(self, path: Path, file: pq.ParquetFile) -> None:
        self._path, self._file = path, file
        self.footer = footer = footer_of(file) or _footer_by_form(file)
        if "format_version" not in footer:
            raise InputError(f"{path} was not written by everyhand; open it with pandas or pyarrow")
        if (kind := _class_of(footer.get("table", ""))) is None:
            raise InputError(
                f"{path} holds a kind of table, {quoted(footer.get('table', ''))}, that this "
                "release does not know; upgrade everyhand"
            )
        if (version := footer["format_version"]) not in map(str, range(1, kind._version() + 1)):
            raise InputError(
                f"{path} has format version {quoted(version)}, which is newer than the version "
                f"{kind._version()} that this release reads; upgrade everyhand"
            )
        self.kind = kind
        self.method = footer.get("method", "") if file.metadata.num_rows else ""
        self._upgrades = kind._upgrades[int(version) - 1 :]
        self._types = stored_types(declared_types(kind._row_type))
        schema = file.schema_arrow
        for column in () if self._upgrades else schema_of(self._types):
            if column.name not in schema.names or schema.field(column.name).type != column.type:
                raise self._changed(f"{column.type} column {column.name}")

    def rows(self) -> list[Any]:
        try:
            return list(self.kind._from_stored(self._columns()))
        except KeyError as error:
            raise self._changed(f"column {error.args[0]}") from None

    def batches(self, names: list[str]) -> Iterator[pa.RecordBatch]:
        """Some of the columns, in pieces of bounded size unless the file needs an upgrade."""
        if self._upgrades:
            yield from to_arrow({}, self._types, self._columns()).select(names).to_batches()
        else:
            yield from self._file.iter_batches(BATCH_ROWS, columns=names, use_threads=False)

    def _columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = self._file.read(use_threads=False).to_pydict()
        try:
            for upgrade in self._upgrades:
                columns = upgrade(columns)
            return columns | {name: columns[name] for name in self._types}
        except KeyError as error:
            raise self._changed(f"column {error.args[0]}") from None

    def _changed(self, missing: str) -> InputError:
        return InputError(
            f"{self._path} was changed after everyhand wrote it: it lacks the {missing}"
        )


def read_parquet(path: FilePath) -> Any:
    """The table in a Parquet file that everyhand wrote, or in a folder of such files.

    It is of the class that was written: a `CountTable` from `count`, and so on.
    """
    tables: list[Table[Any]] = []
    first_of_kind: dict[str, Path] = {}
    for file in parquet_files(as_path(path)):
        with opened(file) as stored:
            first_of_kind.setdefault(stored.kind._kind, file)
            if len(first_of_kind) > 1:
                found = (f"{first.name} is from {name}" for name, first in first_of_kind.items())
                raise InputError(
                    f"{path} mixes kinds of table: {' and '.join(found)}; "
                    "name one file, or give each kind a folder"
                )
            tables.append(stored.kind._from_file(stored))
    return stored.kind._joined(tables)


def parquet_files(path: Path) -> list[Path]:
    try:
        if not path.is_dir():
            return [path]
        files = sorted(file for file in path.iterdir() if is_data(file))
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    if not files:
        raise InputError(f"{path} holds no .parquet file; name a table or a folder of tables")
    return files


def is_data(file: Path) -> bool:
    return file.suffix.lower() == ".parquet" and not file.name.startswith(".")


@contextmanager
def opened(path: Path) -> Iterator[StoredTable]:
    with parquet_file(path) as file:
        yield StoredTable(path, file)
