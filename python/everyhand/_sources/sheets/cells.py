"""What one cell may hold: nothing, a count, a yes or a no, a number or modifiers."""

import re
from collections.abc import Collection
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import Value
from everyhand._cards.notation import number_in, tidy
from everyhand._cards.scheme import RANK_SPELLINGS
from everyhand._sources.names import cards_in

NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?")

_NOTHING = {"", "-", "\u2013", "\u2014", "none", "n/a", "na", "nan", "null"}
_UNMODIFIED = {"base", "normal", "plain", "no", "regular", "standard"}
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑", "✅", "wahr", "vrai", "ja", "on"}
_NO = {"no", "n", "false", "f", "0", "0.0", "✗", "✘", "☐", "❌", "falsch", "faux", "nein", "off"}
# Three zeros are left out: 1.000 is one in some countries and a thousand in others.
_COUNT = re.compile(r"[+x\u00d7]?([0-9]{1,18})(?:[.,](?!000$)0+|[x\u00d7])?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e\+?0*[0-9]", re.IGNORECASE)
_NUMBER_FORMS = {
    point: re.compile(
        rf"[-+]?(?:[0-9]{{1,18}}|(?=[{point}][0-9])"
        rf"|[1-9][0-9]{{0,2}}(?:[{group} '\u202f][0-9]{{3}}){{1,5}})"
        rf"(?:[{point}][0-9]{{1,20}})?(?:[eE][-+]?0?[0-9])?"
    )
    for point, group in (".,", ",.")
}
# Not #7, which numbers a row, nor the name #1 Fan, nor #N/A or #REF!, which hides a value.
_COMMENT = re.compile(r"#(?![0-9]+(?:$| [^\W\d])|N/A$|[A-Z/0]+[!?]$|[0-9A-Fa-f]{6}$)")


class Row(NamedTuple):
    # The line of the file on which it starts.
    line: int
    cells: list[str]


class Merged(str):
    """What a merged cell shows in each of its rows after the first."""

    __slots__ = ()


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def first_filled(cells: list[str]) -> str:
    return next(filter(None, cells), "")


def starts_comment(cell: str) -> bool:
    return _COMMENT.match(cell) is not None


def count_in(cell: str) -> int | None:
    if match := _COUNT.fullmatch(cell):
        return int(match[1])
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    return None


def is_count(cell: str) -> bool:
    return count_in(cell) is not None


def is_serial(cells: list[str]) -> bool:
    """Whether a column's cells number its rows."""
    numbers = [number for number in map(count_in, cells) if number is not None]
    counts_up = numbers[:1] in ([0], [1]) and all(b == a + 1 for a, b in pairwise(numbers))
    return counts_up or len(set(numbers)) == len(numbers) > 7


def read_count(cell: str) -> int:
    if isinstance(cell, Merged):
        raise InputError(
            f"the count {quoted(cell)} is merged over several rows, so it may be for each or for "
            "all; unmerge it, and give each row its own"
        )
    if (count := count_in(cell)) is None:
        raise InputError(f"the count {quoted(cell)} is unclear; write a whole number, 0 or more")
    return count


def label_in(cell: str) -> str:
    """A rank or suit, without the decimals that a spreadsheet may add to a number."""
    return cell if (count := count_in(cell)) is None or "x" in cell else str(count)


def usual_rank(cell: str) -> str | None:
    return RANK_SPELLINGS.get(label_in(cell).lower())


def first_rank(cell: str) -> str:
    """The letter that the first card listed starts with, which is a playing card's rank."""
    cards = cards_in(cell)
    return cards[0][0] if cards else ""


def flag_in(cell: str) -> bool | None:
    if cell.lower() in _YES:
        return True
    return False if cell.lower() in _NO else None


def modifiers_in(cell: str) -> list[str]:
    """The words of a cell such as `Wild Card`, `m_gold` or `glass, foil`."""
    words = (word.strip() for word in re.split("[,;:/]", "" if is_blank(cell) else cell.lower()))
    bare = (re.sub("^[me]_|[ _]?cards?$", "", word) for word in words)
    return [word for word in bare if word and word not in _UNMODIFIED]


def number_readings(cells: Collection[str]) -> list[dict[str, Value]]:
    """Each different way to read all the cells as numbers: with a decimal point, or a comma."""
    readings: list[dict[str, Value]] = []
    texts = {cell: cell.replace("\u2212", "-") for cell in cells}
    for point, form in _NUMBER_FORMS.items():
        if all(map(form.fullmatch, texts.values())):
            reading = {cell: _number(text, point) for cell, text in texts.items()}
            if reading not in readings:
                readings.append(reading)
    return readings


def _number(text: str, point: str) -> Value:
    ungrouped = re.sub(f"[^-0-9eE{point}]", "", text)
    return number_in(f"{Decimal(ungrouped.replace(',', '.')):f}")


def cell_text(value: object) -> str:
    """A value from a workbook or a data frame, as CSV would hold it."""
    if isinstance(value, float):
        # Excel keeps fifteen digits.
        text = f"{value:.15g}".replace("nan", "")
        return text if re.search("^$|[en]", text) else number_text(Decimal(text))
    if isinstance(value, Decimal) and value.is_finite():
        return number_text(value)
    return "" if value is None else tidy(str(value))


def number_text(number: int | Decimal) -> str:
    """A number that reads one way only, which 1.125 does not."""
    text = f"{Decimal(number):f}"
    return f"{text}0" if len(number_readings([text])) > 1 else text
