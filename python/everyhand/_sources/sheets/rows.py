"""Splits a sheet's text into rows of cells, finding its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, zip_longest
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._cards.notation import tidy
from everyhand._cards.scheme import SUIT_SPELLINGS
from everyhand._sources.names import cards_in
from everyhand._sources.sheets.cells import NUMBER, Row, usual_rank
from everyhand._sources.sheets.grid import grid_axis
from everyhand._sources.sheets.headings import header_strength, is_comment, kind_of
from everyhand._sources.text import at_line

# The comma is last, since it also turns up inside cells, as in 2,0.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_ROWS_SAMPLED = 200
_GAP = re.compile(r"\s{2,}|\t")
_RULE = re.compile(r"\s*+[─-]++(?:\s++[─-]++)++\s*")
_PRINTED_HEADER = re.compile(r"\s*+(?:Suit|Rank|Card)  [^\t;|,]+")


def read_rows(text: str, path: Path) -> list[Row]:
    """The rows that are not empty."""
    if declared := _DECLARED.match(text):
        return list(_rows(text[declared.end() :], declared[1], path))
    return list(_rows(text, max(_SEPARATORS, key=lambda separator: _fit(text, separator)), path))


def has_header(text: str) -> bool:
    return any(_fit(text, separator)[0] for separator in _SEPARATORS)


def _fit(text: str, separator: str) -> tuple[int, int, int]:
    """The most columns that a separator finds in a header, the rows it splits, and the cells."""
    sample: list[Row] = []
    with suppress(InputError):
        rows = (row for row in _rows(text, separator, Path()) if not is_comment(row[1]))
        for row in islice(rows, _ROWS_SAMPLED):
            sample.append(row)
    named = 0
    for at, (_, cells) in enumerate(sample):
        if header_strength(cells) >= (2 if at > 2 else 1):
            named = max(named, sum(kind_of(cell) is not None for cell in cells))
        elif at < 3 and cells[1:] and grid_axis(cells, sample[at + 1 :]):
            named = max(named, 1)
    return named, sum(any(cells[1:]) for _, cells in sample), sum(len(cells) for _, cells in sample)


def printed_rows(text: str) -> list[Row]:
    """The rows of a table that is lined up with spaces, as on a terminal, if the text is one."""
    lines = [line.replace("\xa0", " ") for line in text.split("\n")]
    if not any(map(_PRINTED_HEADER.fullmatch, lines[:20])):
        return []
    rows: list[Row] = []
    spans: list[tuple[int, int | None]] = []
    for number, (line, below) in enumerate(pairwise([*lines, ""]), start=1):
        if _RULE.fullmatch(below) and line.lstrip().startswith("Card"):
            # Among named cards a cell may be empty, so only its place tells its column.
            starts = [dashes.start() for dashes in re.finditer(r"\S+", below)][:5]
            spans = list(zip_longest(starts, starts[1:]))
        if tidy(line) and not _RULE.fullmatch(line):
            cells = [line[a:b] for a, b in spans] if spans else _GAP.split(line.strip())
            if any(cells := list(map(tidy, cells))):
                rows.append((number, cells))
    return _side_by_side(rows)


def _side_by_side(rows: list[Row]) -> list[Row]:
    """Joins the panels into which a narrow terminal splits a list of names."""
    starts = [at for at, (_, cells) in enumerate(rows) if cells[0] == "Card"]
    panels = [rows[a:b] for a, b in pairwise([*starts, len(rows)])]
    if len({tuple(cells[0] for _, cells in panel[1:]) for panel in panels}) != 1:
        return rows
    joined = (
        (line, cells + [cell for _, more in others for cell in more[1:]])
        for (line, cells), *others in zip(*panels, strict=True)
    )
    return [*rows[: starts[0]], *joined]


def _rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    unpadded = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)
    # Strict, or a quote that is left open would swallow the rows below it.
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for written in reader:
            cells = [(cell := tidy(raw)) and _unmarked(cell) for raw in written]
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
    bare = cell.strip("'")
    # A name may start or end with an apostrophe.
    if bare == cell or cell[0] == cell[-1] or bare.startswith(("=", "+", "-", "@")):
        return bare
    is_known = usual_rank(bare) or bare.lower() in SUIT_SPELLINGS or NUMBER.fullmatch(bare)
    return bare if is_known or (bare.isalpha() and kind_of(bare)) or cards_in(bare) else cell
