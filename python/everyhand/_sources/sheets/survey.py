"""Finds what the workbook library does not report: a sheet's size, and formulas without values."""

import io
import zipfile
from pathlib import Path
from xml.parsers import expat

from everyhand._base.errors import InputError

# The library sets aside memory for every cell up to the furthest that is filled.
MOST_CELLS = 1_000_000
_MOST_INFLATED = 16 * 2**20

# A row and a column, from 1.
Place = tuple[int, int]


def survey(content: bytes, path: Path) -> dict[str, list[Place]]:
    """The cells of each sheet whose values are unknown. Refuses a workbook that is too large."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _MOST_INFLATED:
            raise InputError(f"{path} holds over 16 MB when unpacked; remove what is not needed")
        book = archive.read("xl/workbook.xml")
        links = _elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
        awaits_calculation = any(map(_awaits_calculation, _elements(book, "calcPr")))
        unknown: dict[str, list[Place]] = {}
        cells = 0
        for part in parts:
            xml = archive.read(part)
            if xml.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") and b"sheetData" in xml:
                sheet = _Survey(xml, awaits_calculation=awaits_calculation)
                unknown[_file_name(part.filename)] = sheet.unknown
                cells += sheet.area
            if cells > MOST_CELLS:
                raise InputError(
                    f"{path} spans over {MOST_CELLS:,} cells; delete those far from the deck"
                )
    files = {link["Id"]: _file_name(link["Target"]) for link in links}
    return {s["name"]: unknown.get(files[s["id"]], []) for s in _elements(book, "sheet")}


def _file_name(target: str) -> str:
    return target.lower().removeprefix("/").removeprefix("xl/")


def _awaits_calculation(settings: dict[str, str]) -> bool:
    """A program that cannot calculate stores 0 for each formula, and leaves this request."""
    is_requested = settings.get("fullCalcOnLoad") in ("1", "true")
    return is_requested or settings.get("calcCompleted") in ("0", "false")


def _elements(xml: bytes, name: str) -> list[dict[str, str]]:
    """The attributes of each element of this name, without their prefixes."""
    found = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == name:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return found


class _Survey:
    """How far a sheet's values reach, and which of them cannot be trusted."""

    def __init__(self, xml: bytes, *, awaits_calculation: bool) -> None:
        self.unknown: list[Place] = []
        self._awaits_calculation = awaits_calculation
        self._value = ""
        self._row = self._column = self._height = self._width = 0
        self._is_error = self._has_formula = self._is_text = False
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
            self._has_formula, self._value = False, ""
        elif tag in ("v", "is", "f"):
            self._has_formula = self._has_formula or tag == "f"
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)

    def _characters(self, text: str) -> None:
        if self._open == "v":
            self._value += text

    def _end(self, tag: str) -> None:
        self._open = ""
        if tag.rpartition(":")[2] == "c" and (self._is_error or self._is_uncalculated()):
            self.unknown.append((self._row, self._column))

    def _is_uncalculated(self) -> bool:
        if not self._has_formula:
            return False
        if self._awaits_calculation and self._value in ("0", "0.0"):
            return True
        return not (self._value or self._is_text)
