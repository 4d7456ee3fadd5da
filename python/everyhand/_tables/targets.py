"""Where a table or its picture may be written."""

import json
import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import Fix, InputError, quoted, require
from everyhand._base.files import FilePath, as_path
from everyhand._base.targets import (
    check_outside_datasets,
    check_replaceable,
    check_target,
    is_outputs,
    is_sweep_folder,
    its,
    job_in_name,
)
from everyhand._tables.columns import declared_types, stored_types

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from everyhand._tables.table import Table

COUNT_KIND = "count"

_PICTURE_START = re.compile(
    rb"\x89PNG\r\n\x1a\n|(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>]*>)*+<svg\b",
    re.DOTALL,
)
_PICTURE_START_BYTES = 1 << 16


def checked_picture(path: FilePath, *, overwrite: bool) -> Path:
    """The path, once it is known that a picture can be drawn and written there."""
    target = as_path(path)
    if target.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot plot to {path}; name a file that ends in .png or .svg")
    check_target(target, _lost_by_picture, overwrite=overwrite)
    require("matplotlib", "plot")
    return target


def _lost_by_picture(path: Path) -> str | None:
    with path.open("rb") as file:
        is_picture = _PICTURE_START.match(file.read(_PICTURE_START_BYTES))
    return None if is_picture else "a file that is no PNG or SVG picture"


def check_table_target(
    path: Path, kind: "type[Table[Any]]", jobs: Sequence[str] = (), *, overwrite: bool
) -> None:
    """Only counts have `jobs`, and only they may join `outputs`."""
    place = Path(os.path.realpath(path))
    if jobs and is_outputs(place.parent) and not is_sweep_folder(place.parent):
        check_outside_datasets(place.parent)
        _check_joins_outputs(path, place, jobs)
    else:
        check_outside_datasets(path)
    check_replaceable(path, partial(lost_by_table, kind=kind), overwrite=overwrite)


def counted_jobs(counts: "pa.Table") -> list[str]:
    pairs = zip(counts["job"].to_pylist(), counts["place"].to_pylist(), strict=True)
    return [job for job, place in pairs if place == 1]


def _check_joins_outputs(path: Path, place: Path, jobs: Sequence[str]) -> None:
    if cause := _why_not_in_outputs(place, jobs):
        raise InputError(
            f"writing {path} would spoil {place.parent.name} as a dataset, since {cause}",
            Fix("name a file outside that folder with {}", "out"),
        )


def _why_not_in_outputs(place: Path, jobs: Sequence[str]) -> str | None:
    if place.suffix != ".parquet" or place.name.startswith((".", "_")):
        return "some readers would pass over that name"
    if job_in_name(place) and list(jobs) != [job_in_name(place)]:
        return "that name belongs to another job"
    if len(set(jobs)) < len(jobs):
        return "the table holds a job twice"
    stored = jobs_in(place.parent)
    for job in jobs:
        if job in stored and place not in stored[job]:
            return f"{stored[job][0].name} holds the same job"
    others = [] if stored else [file for file in _parquet_files(place.parent) if file != place]
    return f"{others[0].name} is no table of counts" if others else None


def jobs_in(folder: Path) -> dict[str, list[Path]]:
    """The files that hold each job's counts. Only those that a user named need to be opened."""
    files: dict[str, list[Path]] = {}
    for file in _parquet_files(folder):
        named = job_in_name(file)
        for job in [named] if named else _stored_jobs(file):
            files.setdefault(job, []).append(file)
    return files


def _parquet_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.parquet"))


def _stored_jobs(file: Path) -> set[str]:
    from everyhand._tables.parquet import footer_of, parquet_file

    try:
        with parquet_file(file) as stored:
            is_count = footer_of(stored).get("table") == COUNT_KIND
            return _distinct(stored, "job") if is_count else set()
    except InputError:
        return set()


def lost_by_table(path: Path, kind: "type[Table[Any]]") -> str | None:
    from everyhand._tables.parquet import parquet_file

    try:
        with parquet_file(path) as file:
            return _lost_from(file, kind)
    except InputError:
        return "a file that cannot be read as Parquet"


def _lost_from(file: "pq.ParquetFile", kind: "type[Table[Any]]") -> str | None:
    from everyhand._tables.parquet import FOOTER_PREFIX, footer_of

    footer, schema = footer_of(file), file.schema_arrow
    if "format_version" not in footer:
        return "a table that everyhand did not write"
    if footer.get("table") != kind._kind:
        return f"a table of another kind, {quoted(footer.get('table', ''))}"
    if footer["format_version"] not in map(str, range(1, kind._version() + 1)):
        return "a table from a newer release"
    own = {*stored_types(declared_types(kind._row_type)), *_named_by_questions(file, footer)}
    if added := [name for name in schema.names if name not in own]:
        return its("column", added)
    keys = (key.decode(errors="replace") for key in schema.metadata)
    if added := [key for key in keys if not key.startswith(FOOTER_PREFIX)]:
        return its("footer key", added)
    return None


def _named_by_questions(file: "pq.ParquetFile", footer: dict[str, str]) -> set[str]:
    """Odds name such columns in their rows, and matches in their footer."""
    lists = _distinct(file, "questions") | {footer.get("columns", "[]")}
    try:
        return {name for text in lists for name in json.loads(text)}
    except (ValueError, TypeError):
        return set()


def _distinct(file: "pq.ParquetFile", column: str) -> set[str]:
    if column not in file.schema_arrow.names:
        return set()
    return set(file.read([column], use_threads=False)[column].to_pylist())
