"""Reads the rows of an Excel workbook."""

import io
import re
import zipfile
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING
from xml.parsers import expat

from everyhand._base.errors import InputError, quoted, require
from everyhand._base.wording import some
from everyhand._cards.notation import tidy
from everyhand._sources.sheets.cells import Row, number_text
from everyhand._sources.sheets.reading import has_layout

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_MOST_INFLATED = 16 * 2**20
# The library sets aside memory for every cell up to the furthest that is filled.
_MOST_CELLS = 1_000_000
_DECK_NAMES = ("deck", "cards", "main", "main deck")


def workbook_rows(content: bytes, path: Path) -> tuple[list[Row], list[str]]:
    """The rows of the sheet that holds the deck, and a note if there are others."""
    require("python_calamine", "excel")
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        found = ((name, book.get_sheet_by_name(name, load_merged_cells=True)) for name in shown)
        sheets = {name: rows for name, sheet in found if (rows := _rows(sheet))}
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    # A damaged file fails in many ways, and a panic in the library is no Exception.
    except BaseException:
        raise InputError(
            f"{path} is not a workbook, or is damaged or locked; save it again as .xlsx or CSV"
        ) from None
    if len(sheets) < 2:
        return next(iter(sheets.values()), []), []
    decks = [name for name in sheets if name.lower() in _DECK_NAMES]
    decks = decks or [name for name, rows in sheets.items() if has_layout(rows)]
    if len(decks) != 1:
        raise InputError(
            f"{path} has the sheets {some(map(quoted, sheets))}; name the one to read Deck"
        )
    others = some(quoted(name) for name in sheets if name != decks[0])
    return sheets[decks[0]], [f"{path.name}: read the sheet {quoted(decks[0])}, not {others}."]


def _rows(sheet: "CalamineSheet") -> list[Row]:
    rows = [list(map(_text, values)) for values in sheet.to_python(skip_empty_area=False)]
    # A suit that is merged down several rows is the suit of each.
    for (top, left), (bottom, _) in (sheet.merged_cell_ranges or [])[:1_000]:
        for cells in rows[top + 1 : bottom + 1]:
            if any(cells) and left < len(cells):
                cells[left] = rows[top][left]
    return [(line, cells) for line, cells in enumerate(rows, start=1) if any(cells)]


def _text(value: object) -> str:
    if isinstance(value, float):
        # Excel keeps fifteen digits.
        text = f"{value:.15g}"
        return text if re.search("[en]", text) else number_text(Decimal(text))
    return tidy(str(value))


def _check(content: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _MOST_INFLATED:
            raise InputError(f"{path} holds over 16 MB when unpacked; remove what is not needed")
        archive.getinfo("xl/workbook.xml")
        cells = 0
        for part in parts:
            if (xml := archive.read(part)).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") and (
                b"sheetData" in xml
            ):
                cells += _Survey(xml, path).area
            if cells > _MOST_CELLS:
                raise InputError(
                    f"{path} spans over {_MOST_CELLS:,} cells; delete those far from the deck"
                )


class _Survey:
    """How far a sheet's values reach. Refuses those that the library would read as empty."""

    def __init__(self, xml: bytes, path: Path) -> None:
        self._path = path
        self._row = self._column = self._height = self._width = 0
        self._is_error = self._has_formula = self._has_value = self._is_text = False
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        self._open = ""
        parser.Parse(xml, True)

    @property
    def area(self) -> int:
        return self._height * self._width

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open = tag = tag.rpartition(":")[2]
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._column += 1
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789").upper()[:9]
                self._row = int(place[len(letters) :])
                self._column = sum((ord(c) - 64) * 26**at for at, c in enumerate(letters[::-1]))
            self._is_error, self._is_text = (attributes.get("t") == t for t in ("e", "str"))
            self._has_formula = self._has_value = False
        elif tag in ("v", "is", "f"):
            self._has_formula = self._has_formula or tag == "f"
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)

    def _characters(self, _text: str) -> None:
        self._has_value = self._has_value or self._open == "v"

    def _end(self, tag: str) -> None:
        self._open = ""
        is_lost = self._is_error or (self._has_formula and not (self._has_value or self._is_text))
        if tag.rpartition(":")[2] == "c" and is_lost:
            raise InputError(
                f"{self._path}, line {self._row}: the formula in column {self._column} has an "
                "error or no saved value; correct it, and save the workbook from a spreadsheet"
            )
