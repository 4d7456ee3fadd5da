"""Splits a sheet's text into rows of cells, finding its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._cards.notation import tidy
from everyhand._sources.sheets.columns import roles
from everyhand._sources.text import at_line

# The line on which a row starts, and its cells.
Row = tuple[int, list[str]]

# The comma is last, since it also turns up inside cells, as in 2,0.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
# Not #7, which numbers a row, nor a spreadsheet's #N/A or #REF!, which hides a value.
_COMMENT = re.compile(r"#(?![0-9]+$|N/A$|[A-Z/0]+[!?]$)")
_ROWS_SAMPLED = 200


def read_rows(text: str, path: Path) -> Iterator[Row]:
    """The rows that are not empty."""
    if declared := _DECLARED.match(text):
        return _rows(text[declared.end() :], declared[1], path)
    return _rows(text, max(_SEPARATORS, key=lambda separator: _fit(text, separator)), path)


def is_comment(cells: list[str]) -> bool:
    first = next(filter(None, cells))
    return bool(_COMMENT.match(first)) and not (first == "#" and roles(cells))


def has_header(text: str) -> bool:
    return any(_fit(text, separator)[0] for separator in _SEPARATORS)


def _fit(text: str, separator: str) -> tuple[int, int, int]:
    """The most columns that a separator finds in a header, the rows it splits, and the cells."""
    sample: list[list[str]] = []
    with suppress(InputError):
        rows = (cells for _, cells in _rows(text, separator, Path()) if not is_comment(cells))
        for cells in islice(rows, _ROWS_SAMPLED):
            sample.append(cells)
    named = max((sum(map(bool, roles(cells))) for cells in sample), default=0)
    return named, sum(any(cells[1:]) for cells in sample), sum(map(len, sample))


def _rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)
    # Strict, or a quote that is left open would swallow the rows below it.
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for written in reader:
            cells = [cell and _unmarked(tidy(cell)) for cell in written]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'{at_line(path, line)}: a cell is far too long, or its quotes (") do not pair up; '
            "put them around the whole cell"
        ) from None


def _unmarked(cell: str) -> str:
    """A cell without the marks that keep a spreadsheet from converting it: `="10"` and `'10`."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell.strip("'")
