"""Indexes a sheet that has a row for each card."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._sources.card_data.columns import NAME_HEADINGS, is_unasked
from everyhand._sources.card_data.index import Entry, Index, front_of
from everyhand._sources.sheets.rows import read_rows
from everyhand._sources.text import MAX_BYTES, decoded, within_limit

_MOST_TITLES = 20


def sheet_index(path: Path) -> Index:
    rows = iter(_rows(path))
    header = next((cells for cells in islice(rows, _MOST_TITLES) if _name_column(cells)), None)
    if header is None:
        raise InputError(f"{path} has no column of names; head one with name")
    [name_at], plain = _name_column(header), list(map(plain_name, header))
    id_columns = [at for at, heading in enumerate(plain) if heading in ("id", "passcode")]
    kept = {at: key for at, key in enumerate(header) if key.strip() and at != name_at}
    unasked = {key: "" for key in kept.values() if is_unasked(key)}
    kept = {at: key for at, key in kept.items() if key not in unasked}
    is_magic = "layout" in plain
    index = Index()
    for written in rows:
        cells = written + [""] * (len(header) - len(written))
        if name := cells[name_at].strip():
            record = {key: cells[at] for at, key in kept.items() if cells[at]}
            ids = [cells[at] for at in id_columns]
            index.add(Entry(name, unasked | record, 0), [front_of(name)], ids, is_unique=is_magic)
    return index


def _name_column(cells: list[str]) -> list[int]:
    """Empty if there is none."""
    plain = list(map(plain_name, cells))
    return [plain.index(heading) for heading in NAME_HEADINGS if heading in plain][:1]


def _rows(path: Path) -> Iterable[list[str]]:
    if path.suffix.lower() == ".xlsx":
        from everyhand._sources.sheets.workbook import workbook_rows

        try:
            rows, _ = workbook_rows(within_limit(path.read_bytes(), path), path, None)
        except InputError as error:
            # The option `sheet` picks a sheet of the deck's workbook, not of this one.
            raise error.reworded(lambda _: None) from None
    elif path.stat().st_size <= MAX_BYTES:
        rows = read_rows(decoded(path.read_bytes(), path), path)
    else:
        return _streamed(path)
    return (row.cells for row in rows)


def _streamed(path: Path) -> Iterator[list[str]]:
    """The reader of deck sheets holds the whole text, and is far too slow for a large one."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            first = file.readline(MAX_BYTES)
            separator = max(",\t;|", key=first.count)
            yield from csv.reader(chain([first], file), delimiter=separator, strict=True)
    except (UnicodeError, csv.Error):
        raise InputError(
            f"{path} is over 1 MB, so it must be well-formed CSV in UTF-8; save it again as that"
        ) from None
