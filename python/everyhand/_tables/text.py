"""Tables as JSON, CSV and Markdown: every column, unrounded."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from everyhand._base.wording import harmless, spreadsheet_text
from everyhand._tables.columns import Cell

Columns = Mapping[str, Sequence[Cell]]

_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def json_rows(columns: Columns) -> str:
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return "[\n" + ",\n".join(f"  {json_text(row)}" for row in rows) + "\n]\n"


def json_text(value: object) -> str:
    """JSON has no infinity, which a score can reach, but its readers take 1e999 for one."""
    text = json.dumps(value)
    if "Infinity" not in text:
        return text
    return re.sub(r'("(?:[^"\\]|\\.)*+")|Infinity', lambda m: m[1] or "1e999", text)


def csv_rows(columns: Columns) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in zip(*columns.values(), strict=True))
    return text.getvalue()


def _csv_cell(cell: Cell) -> str:
    return spreadsheet_text(_plain(cell)) if isinstance(cell, str) else _plain(cell)


def markdown_rows(columns: Columns) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    is_text = (any(isinstance(cell, str) for cell in cells) for cells in columns.values())
    rows = (line(map(markdown_text, row)) for row in zip(*columns.values(), strict=True))
    return "".join([line(columns), line("---" if text else "--:" for text in is_text), *rows])


def markdown_text(cell: Cell) -> str:
    # An underscore inside a word is no markup, which keeps `full_house` readable.
    escaped = re.sub(r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _plain(cell))
    return " ".join(escaped.replace("&", "&amp;").replace("<", "&lt;").split())


def _plain(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return str(cell)
    # These formats are often printed to a terminal, which would obey a control code.
    return cell if cell.isprintable() else re.sub(_CONTROL, lambda code: harmless(code[0]), cell)


WRITERS: dict[str, Callable[[Columns], str]] = {
    "json": json_rows,
    "csv": csv_rows,
    "markdown": markdown_rows,
}
