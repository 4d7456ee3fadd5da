"""Splits a sheet's text into rows of cells, finding its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._cards.notation import tidy
from everyhand._cards.scheme import SUIT_SPELLINGS
from everyhand._sources.names import cards_in
from everyhand._sources.sheets.cells import NUMBER, Row, usual_rank
from everyhand._sources.sheets.grid import labels_across
from everyhand._sources.sheets.headings import IsHeader, header_verdict, is_comment, kind_of
from everyhand._sources.text import MAX_ROWS, at_line

# The comma is last, since it also turns up inside cells, as in 2,0.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_ROWS_SAMPLED = 200
# A header that could be a title, or a grid, counts only in this many rows at the top.
_TOP_ROWS = 3


class _Fit(NamedTuple):
    """How well a separator suits a text. The fields are compared in order."""

    known_headings: int
    split_rows: int
    cells: int


def read_rows(text: str, path: Path) -> list[Row]:
    """The rows that are not empty."""
    if declared := _DECLARED.match(text):
        return list(_rows(text[declared.end() :], declared[1], path))
    best = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    return list(_rows(text, best, path))


def has_header(text: str) -> bool:
    return any(_fit(text, separator).known_headings for separator in _SEPARATORS)


def _fit(text: str, separator: str) -> _Fit:
    sample = _sample(text, separator)
    return _Fit(
        known_headings=max((_known_headings(sample, i) for i in range(len(sample))), default=0),
        split_rows=sum(any(row.cells[1:]) for row in sample),
        cells=sum(len(row.cells) for row in sample),
    )


def _sample(text: str, separator: str) -> list[Row]:
    """The first rows that are not comments, as far as they can be split."""
    sample = []
    with suppress(InputError):
        # Comments count towards a sheet's limit, so no header lies beyond it.
        for row in islice(_rows(text, separator, Path()), MAX_ROWS):
            if not is_comment(row.cells):
                sample.append(row)
                if len(sample) == _ROWS_SAMPLED:
                    break
    return sample


def _known_headings(rows: list[Row], index: int) -> int:
    """How many a row has, if it is a header. The top of a grid counts as one."""
    cells, is_at_top = rows[index].cells, index < _TOP_ROWS
    verdict = header_verdict(cells)
    if verdict is IsHeader.SURELY or (verdict is IsHeader.MAYBE and is_at_top):
        return sum(kind_of(cell) is not None for cell in cells)
    return 1 if is_at_top and len(cells) > 1 and labels_across(cells, rows[index + 1 :]) else 0


def _rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)
    # Strict, or a quote that is left open would swallow the rows below it.
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for written in reader:
            cells = [_unmarked(tidy(cell)) for cell in written]
            if any(cells):
                yield Row(line, cells)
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
    bare = cell.strip("'")
    # A name may start or end with an apostrophe.
    if bare == cell or cell[0] == cell[-1] or bare.startswith(("=", "+", "-", "@")):
        return bare
    is_known = usual_rank(bare) or bare.lower() in SUIT_SPELLINGS or NUMBER.fullmatch(bare)
    return bare if is_known or (bare.isalpha() and kind_of(bare)) or cards_in(bare) else cell
