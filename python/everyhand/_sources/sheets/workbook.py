"""Reads the rows of an Excel workbook."""

import io
import re
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError, quoted, require
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import some
from everyhand._cards.notation import tidy
from everyhand._sources.sheets.cells import Merged, Row, first_filled, number_text
from everyhand._sources.sheets.reading import has_layout
from everyhand._sources.sheets.survey import MOST_CELLS, Place, survey
from everyhand._sources.subtotals import is_total_label

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_DECK = "deck"
_OTHER_DECK_NAMES = ("cards", "main", "main deck")


def workbook_rows(content: bytes, path: Path) -> tuple[list[Row], list[str]]:
    """The rows of the sheet that holds the deck, and a note if there are others."""
    require("python_calamine", "excel")
    try:
        unknown = survey(content, path)
        found, hidden = _sheets(content)
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    # A damaged file fails in many ways, and a panic in the library is no Exception.
    except BaseException:
        raise InputError(
            f"{path} is not a workbook, or is damaged or locked; save it again as .xlsx or CSV"
        ) from None
    for name in filter(_is_deck, hidden):
        raise InputError(
            f"{path} has a hidden sheet {quoted(name)}; unhide it to read it, or else rename it"
        )
    sheets = {name: rows for name, rows in found.items() if rows or unknown.get(name)}
    if not sheets:
        return [], []
    chosen = _chosen(sheets, path)
    rows = sheets.pop(chosen)
    _check_formulas(unknown.get(chosen, []), rows, path)
    if not sheets:
        return rows, []
    kind = NoteKind.REMARK if any(map(has_layout, sheets.values())) else NoteKind.READING
    others = some(map(quoted, sheets))
    return rows, [Note(f"{path.name}: read the sheet {quoted(chosen)}, not {others}.", kind)]


def _sheets(content: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each visible sheet, and the names of the hidden ones."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    shown, hidden = {}, []
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            hidden.append(sheet.name)
        elif sheet.typ == SheetTypeEnum.WorkSheet:
            shown[sheet.name] = _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True))
    return shown, hidden


def _is_deck(name: str) -> bool:
    return name.strip().lower() == _DECK


def _chosen(sheets: dict[str, list[Row]], path: Path) -> str:
    decks = list(filter(_is_deck, sheets)) if len(sheets) > 1 else list(sheets)
    decks = decks or [name for name in sheets if name.lower() in _OTHER_DECK_NAMES]
    decks = decks or [name for name, rows in sheets.items() if has_layout(rows)]
    if len(decks) != 1:
        raise InputError(
            f"{path} has the sheets {some(map(quoted, sheets))}; name the one to read Deck"
        )
    return decks[0]


def _check_formulas(unknown: list[Place], rows: list[Row], path: Path) -> None:
    """The value of a total is not needed."""
    totals = {line for line, cells in rows if is_total_label(first_filled(cells))}
    for line, column in unknown:
        if line not in totals:
            raise InputError(
                f"{path}, line {line}: the formula in column {column} has an error, or has not "
                "been calculated; correct it, recalculate in a spreadsheet, and save the workbook"
            )


def _rows(sheet: "CalamineSheet") -> list[Row]:
    rows = [list(map(_text, values)) for values in sheet.to_python(skip_empty_area=False)]
    spans = [
        (top, min(bottom + 1, len(rows)), left)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []
    ]
    if sum(max(end - top, 0) for top, end, _ in spans) > MOST_CELLS:
        raise ValueError("merged cells overlap")
    is_filled = list(map(any, rows))
    # A suit that is merged down several rows is the suit of each.
    for top, end, left in spans:
        for below in range(top + 1, end):
            if is_filled[below] and left < len(rows[top]):
                rows[below][left] = Merged(rows[top][left])
    return [(line, cells) for line, cells in enumerate(rows, start=1) if any(cells)]


def _text(value: object) -> str:
    if isinstance(value, float):
        # Excel keeps fifteen digits.
        text = f"{value:.15g}"
        return text if re.search("[en]", text) else number_text(Decimal(text))
    return tidy(str(value))
