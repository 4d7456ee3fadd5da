"""The tables that `show` is given: files, folders, or tables in memory."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

import pyarrow as pa

from everyhand._base.errors import InputError
from everyhand._base.files import FilePath, as_path
from everyhand._base.targets import is_part
from everyhand._commands.show.pooling import Pooling
from everyhand._commands.show.varied import ORDER_KEY, SweepOrder
from everyhand._tables.stored import BATCH_ROWS, is_data, opened, parquet_files, read_parquet
from everyhand._tables.table import Table

Source = FilePath | Table[Any]


def expanded(sources: Sequence[Source]) -> list[Source]:
    """With each pattern replaced by its matches, since the shells of Windows leave that to us.

    A path that is named twice, or lies in a folder that is named too, is kept once.
    """
    found: list[Source] = []
    for source in sources:
        if isinstance(source, Table) or os.path.lexists(path := as_path(source)):
            found.append(source)
        else:
            found += sorted(glob(str(path))) or [source]  # noqa: PTH207
    return _each_once(found)


def _each_once(sources: Sequence[Source]) -> list[Source]:
    places = [None if isinstance(s, Table) else Path(os.path.realpath(as_path(s))) for s in sources]
    named, seen, kept = set(places), set[Path](), []
    for place, source in zip(places, sources, strict=True):
        if place:
            if place in seen or (is_data(place) and place.parent in named):
                continue
            seen.add(place)
        kept.append(source)
    return kept


def kind_of(sources: Sequence[Source]) -> type[Table[Any]]:
    """The one kind of table that all the sources hold."""
    first_of_kind: dict[type[Table[Any]], object] = {}
    for source in sources:
        if isinstance(source, Table):
            # The tables that `show` gives are of classes derived from the public ones.
            kind = next(own for own in type(source).__mro__ if "_kind" in vars(own))
            first_of_kind.setdefault(kind, "a table")
        for file in _files(source):
            with opened(file) as stored:
                first_of_kind.setdefault(stored.kind, file)
    if len(first_of_kind) > 1:
        found = " and ".join(f"{first} is of kind {k._kind}" for k, first in first_of_kind.items())
        raise InputError(f"cannot compare different kinds of table: {found}; show each on its own")
    return next(iter(first_of_kind))


def order_of(sources: Sequence[Source]) -> SweepOrder:
    """A sweep's newest part has the last word. A table in memory is in order already."""
    order = SweepOrder()
    for source in sources:
        if isinstance(source, Table):
            order.meet(row.varied for row in source)
        for file in reversed(_files(source)):
            with opened(file) as stored, suppress(ValueError, TypeError, AttributeError):
                order.learn(json.loads(stored._file.schema_arrow.metadata.get(ORDER_KEY, "{}")))
    return order


def whole(source: Source) -> Any:
    return source if isinstance(source, Table) else read_parquet(source)


def batches(
    sources: Sequence[Source], columns: Sequence[str], pooling: Pooling | None = None
) -> Iterator[pa.Table]:
    """Some columns of every row, in pieces of bounded size. Small files are read as one."""
    waiting: list[pa.RecordBatch] = []
    rows = 0
    for source in sources:
        for batch, is_one_run in _stored_batches(source, list(columns)):
            waiting.append(pooling.numbered(batch, is_one_run=is_one_run) if pooling else batch)
            if (rows := rows + len(batch)) >= BATCH_ROWS:
                yield pa.Table.from_batches(waiting)
                waiting, rows = [], 0
    if waiting:
        yield pa.Table.from_batches(waiting)


def _stored_batches(source: Source, columns: list[str]) -> Iterator[tuple[pa.RecordBatch, bool]]:
    """Each with whether it is from one run of a sweep."""
    if isinstance(source, Table):
        yield from ((batch, False) for batch in source.to_arrow().select(columns).to_batches())
    for file in _files(source):
        with opened(file) as stored:
            yield from ((batch, is_part(file)) for batch in stored.batches(columns))


def _files(source: Source) -> list[Path]:
    return [] if isinstance(source, Table) else parquet_files(as_path(source))


def check_apart(target: Path, paths: Sequence[FilePath]) -> None:
    """A table of another kind would replace the counts, or spoil their folder as a dataset."""
    for path in expanded(paths):
        if as_path(path).resolve() in (target.resolve(), target.resolve().parent):
            raise InputError(
                f"writing {target} would spoil {path}, which is read; save it elsewhere"
            )
