"""Reads a grid of ranks and suits, either way round, such as `everyhand deck` prints."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from everyhand._base.errors import InputError, quoted
from everyhand._cards.scheme import RANKS, SUIT_SPELLINGS
from everyhand._sources.names import is_playing_card, special_in
from everyhand._sources.sheets.cells import (
    TOTAL,
    Row,
    count_in,
    flag_in,
    is_blank,
    label_in,
    read_count,
    usual_rank,
)
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.headings import kind_of, kinds_in
from everyhand._sources.subtotals import is_total_label
from everyhand._sources.text import MAX_ROWS

_TOTAL = "Total"
_SUIT = re.compile(r"(wild )?(?:suit (?=[a-z]$))?(.+)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class _Cell:
    line: int
    rank: str
    suit: str
    count: int


def grid_axis(header: list[str], below: list[Row]) -> str | None:
    """Whether the row heads a grid with a `rank` or a `suit` in each column."""
    corner, *labels = header
    labels = [label for label in labels if label and not _is_margin(label)]
    sides = [c[0] for _, c in below if c[0] and not _is_margin(c[0])]
    body = [cell for _, cells in below for cell in cells[1:] if cell]
    if not below or 4 * sum(map(_is_copies, body)) < 3 * len(body):
        return None
    if usual_rank(corner) or corner.lower() in SUIT_SPELLINGS:
        return None
    if any(is_playing_card(label) for label in (corner, *sides[:3], *labels[:3])):
        return None
    named = set(kinds_in(corner))
    if _are_ranks(labels) and (_are_suits(sides) or not corner or named & {"suit", "colour"}):
        return "rank"
    if _are_suits(labels) and _are_ranks(sides):
        return "suit"
    # The labels are the deck's own, or else they head the columns of a table.
    if {kind_of(label) for label in labels if label[1:]} - {None, "attribute"}:
        return None
    has_totals = _TOTAL in map(_label, (*header, below[-1][1][0]))
    if not (labels[1:] or has_totals) or (labels and all(map(kind_of, labels))):
        return None
    # A grid that was turned round in a spreadsheet still has Suit in its corner.
    if _are_ranks(sides) and (not corner or named & {"rank", "suit"}):
        return "suit"
    return {"suit": "rank", "rank": "suit"}.get(kind_of(corner) or "")


def _is_margin(label: str) -> bool:
    return _label(label) == _TOTAL or bool(special_in(label))


def _is_copies(cell: str) -> bool:
    return cell == "." or is_blank(cell) or count_in(cell) is not None or cell in "xX✓✔"


def _are_ranks(labels: list[str]) -> bool:
    return 2 * sum(bool(usual_rank(x)) or label_in(x).isdigit() for x in labels) > len(labels)


def _are_suits(labels: list[str]) -> bool:
    return 2 * sum(_suit(label)[0].lower() in SUIT_SPELLINGS for label in labels) > len(labels)


def _suit(label: str) -> tuple[str, bool]:
    """The suit in a label such as `Wild hearts` or `Suit u`, and whether it is wild."""
    match = _SUIT.fullmatch(label)
    return (match[2], bool(match[1])) if match else ("", False)


def read_grid(panels: list[tuple[str, Row, list[Row]]], sheet: Sheet, *, is_printed: bool) -> None:
    """Each panel has its axis, its header and its rows. `is_printed` says that it is our own."""
    if sum(len(header[1]) * len(rows) for _, header, rows in panels) > MAX_ROWS:
        raise InputError(f"{sheet.path} has a grid of over {MAX_ROWS:,} cells; delete some")
    cells = [cell for panel in panels for cell in _cells(*panel, sheet)]
    inner = [cell for cell in cells if _TOTAL not in (cell.rank, cell.suit)]
    # Jokers and stones may have only a total.
    filled = {label for cell in inner if cell.count for label in (cell.rank, cell.suit)}
    for cell in cells:
        label = cell.suit if cell.rank == _TOTAL else cell.rank
        if _TOTAL in (cell.rank, cell.suit) and special_in(label) and label not in filled:
            rank, suit = ("" if side == _TOTAL else side for side in (cell.rank, cell.suit))
            inner.append(_Cell(cell.line, rank, suit, cell.count))
    _check_totals(cells, inner, sheet)
    if not is_printed:
        _check_last([(cell.suit, cell.rank, cell) for cell in inner], sheet)
        _check_last([(cell.rank, cell.suit, cell) for cell in inner], sheet)
    for cell in inner:
        if special := special_in(cell.suit) or special_in(cell.rank):
            sheet.entries.append(Entry(cell.line, cell.count, card=special))
        else:
            suit, is_wild = _suit(cell.suit)
            entry = Entry(cell.line, cell.count, rank=cell.rank, suit=suit, is_wild=is_wild)
            sheet.entries.append(entry)
    ranks = [rank for rank in dict.fromkeys(cell.rank for cell in cells) if not _is_margin(rank)]
    sheet.ranks = _in_order(ranks, is_printed)
    if is_printed:
        suits = {entry.suit.lower(): entry.suit for entry in reversed(sheet.entries) if entry.suit}
        sheet.suits = [suits[s] for s in dict.fromkeys(e.suit.lower() for e in sheet.entries) if s]
    sheet.describe("read as", "a grid of ranks and suits")


def _cells(axis: str, header: Row, rows: list[Row], sheet: Sheet) -> list[_Cell]:
    found = []
    labels = [_label(cell) for cell in header[1][1:]]
    for line, (side, *counts) in rows:
        with sheet.at(line):
            if special_in(side) and len(counts) == 1 and _TOTAL in labels:
                counts = [counts[0] * (label == _TOTAL) for label in labels]
            for label, text in zip_longest(labels, counts, fillvalue=""):
                if not (label and side) and text:
                    raise InputError(f"{quoted(text)} lacks a rank or a suit; add the heading")
                if label and side and (text or _TOTAL not in (label, _label(side))):
                    rank, suit = (label, _label(side))[:: 1 if axis == "rank" else -1]
                    found.append(_Cell(line, rank, suit, _copies(text)))
    return found


def _label(cell: str) -> str:
    return _TOTAL if TOTAL.fullmatch(cell) or is_total_label(cell) else label_in(cell)


def _copies(cell: str) -> int:
    return 0 if cell == "." or is_blank(cell) else 1 if flag_in(cell) else read_count(cell)


def _check_totals(cells: list[_Cell], inner: list[_Cell], sheet: Sheet) -> None:
    sums: Counter[tuple[str, str]] = Counter()
    for cell in inner:
        for key in ((cell.rank, _TOTAL), (_TOTAL, cell.suit), (_TOTAL, _TOTAL)):
            sums[key] += cell.count
    stated: Counter[tuple[str, str]] = Counter()
    totals = {(c.rank, c.suit): c.line for c in cells if _TOTAL in (c.rank, c.suit)}
    for cell in cells:
        stated[cell.rank, cell.suit] += cell.count
    for key, line in totals.items():
        if stated[key] != sums[key]:
            what = next((quoted(label) for label in key if label != _TOTAL), "the grid")
            with sheet.at(line):
                raise InputError(
                    f"the total of {what} is {stated[key]:,}, but its cells make {sums[key]:,}; "
                    "correct it, or delete the totals"
                )


def _check_last(cells: list[tuple[str, str, _Cell]], sheet: Sheet) -> None:
    """Refuses a last rank or suit that adds up the others. Each cell has that label first."""
    labels = list(dict.fromkeys(label for label, _, _ in cells))
    if len(labels) < 4:
        return
    last = labels[-1]
    if usual_rank(last) or last.isdigit() or _are_suits([last]) or special_in(last):
        return
    surplus: Counter[str] = Counter()
    for label, across, cell in cells:
        surplus[across] += cell.count if label == last else -cell.count
    if not any(surplus.values()):
        with sheet.at(cells[-1][2].line):
            raise InputError(
                f"{quoted(last)} may be cards, or the total of the others; "
                "head it Total if so, or else move it to the front"
            )


def _in_order(ranks: list[str], is_printed: bool) -> list[str] | None:
    """Named ranks, lowest first, if the grid shows which end that is."""
    numbers = [int(rank) for rank in ranks if rank.isascii() and rank.isdigit() and not rank[18:]]
    if is_printed:
        return None if "".join(ranks[::-1]) == RANKS else ranks[::-1]
    if all(map(usual_rank, ranks)) or not numbers[1:] or len(numbers) == len(ranks):
        return None
    if numbers == sorted(numbers):
        return ranks
    return ranks[::-1] if numbers == sorted(numbers, reverse=True) else None
