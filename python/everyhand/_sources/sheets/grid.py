"""Reads a grid of counts, with ranks along one side and suits along the other.

The labels are `across` the top and `down` the left. The corner is the cell where they meet.
"""

import re
from collections import Counter
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._cards.scheme import RANKS, SUIT_SPELLINGS
from everyhand._sources.names import is_playing_card, joker_or_stone
from everyhand._sources.sheets.cells import (
    Row,
    flag_in,
    is_blank,
    is_count,
    label_in,
    read_count,
    usual_rank,
)
from everyhand._sources.sheets.entries import Sheet, SheetEntry
from everyhand._sources.sheets.headings import is_comment, kind_of, kinds_in
from everyhand._sources.text import MAX_ROWS
from everyhand._sources.total_words import is_total_label, says_only_total

_TOTAL = "Total"
# What `everyhand deck` prints above the cards that do not fit its grid.
_NAMED_CARDS = "Named cards"
_SUIT = re.compile(r"(wild )?(?:suit (?=[a-z]$))?(.+)", re.IGNORECASE | re.DOTALL)
_ROWS_SAMPLED = 40


class Across(Enum):
    RANKS = auto()
    SUITS = auto()


class _Cell(NamedTuple):
    line: int
    rank: str
    suit: str
    copies: int

    @property
    def is_total(self) -> bool:
        return _TOTAL in (self.rank, self.suit)


def starts_grid(rows: list[Row]) -> bool:
    panels, _ = _panels(rows[:_ROWS_SAMPLED])
    header, *body = panels[0]
    return labels_across(header.cells, body) is not None


def labels_across(header: list[str], below: list[Row]) -> Across | None:
    """What the row's labels are, if it heads a grid."""
    corner = header[0]
    across = [label for label in header[1:] if label and not _is_margin(label)]
    down = [cells[0] for _, cells in below if cells[0] and not _is_margin(cells[0])]
    if not _holds_copies(below) or usual_rank(corner) or corner.lower() in SUIT_SPELLINGS:
        return None
    if any(is_playing_card(label) for label in (corner, *down[:3], *across[:3])):
        return None
    in_corner = set(kinds_in(corner))
    if _are_ranks(across) and (_are_suits(down) or not corner or in_corner & {"suit", "colour"}):
        return Across.RANKS
    if _are_suits(across) and _are_ranks(down):
        return Across.SUITS
    has_totals = _TOTAL in map(_label, (*header, below[-1].cells[0]))
    if _are_headings(across) or (len(across) < 2 and not has_totals):
        return None
    # The labels are the deck's own. A grid that was turned round still has Suit in its corner.
    if _are_ranks(down) and (not corner or in_corner & {"rank", "suit"}):
        return Across.SUITS
    return {"suit": Across.RANKS, "rank": Across.SUITS}.get(kind_of(corner) or "")


def _holds_copies(rows: list[Row]) -> bool:
    cells = [cell for row in rows for cell in row.cells[1:] if cell]
    copies = [cell for cell in cells if _is_empty(cell) or is_count(cell) or cell in "xX✓✔"]
    return bool(rows) and len(copies) >= 0.75 * len(cells)


def _is_empty(cell: str) -> bool:
    return cell == "." or is_blank(cell)


def _are_headings(labels: list[str]) -> bool:
    """Whether they head the columns of a table. One letter, such as N, may also be a suit."""
    if any(kind_of(label) not in (None, "attribute") for label in labels if len(label) > 1):
        return True
    return bool(labels) and all(map(kind_of, labels))


def _is_margin(label: str) -> bool:
    """Whether it labels totals, jokers or stones, and so is neither a rank nor a suit."""
    return _label(label) == _TOTAL or bool(joker_or_stone(label))


def _are_ranks(labels: list[str]) -> bool:
    ranks = [label for label in labels if usual_rank(label) or label_in(label).isdigit()]
    return 2 * len(ranks) > len(labels)


def _are_suits(labels: list[str]) -> bool:
    return 2 * sum(_suit(label)[0].lower() in SUIT_SPELLINGS for label in labels) > len(labels)


def _suit(label: str) -> tuple[str, bool]:
    """The suit in a label such as `Wild hearts` or `Suit u`, and whether it is wild."""
    match = _SUIT.fullmatch(label)
    return (match[2], bool(match[1])) if match else ("", False)


def _label(cell: str) -> str:
    return _TOTAL if says_only_total(cell) or is_total_label(cell) else label_in(cell)


def read_grid(rows: list[Row], sheet: Sheet, *, is_printed: bool) -> list[Row]:
    """Adds the grid's entries to the sheet, and returns the rows of named cards below it."""
    panels, named = _panels(rows)
    if sum(len(header.cells) * len(body) for header, *body in panels) > MAX_ROWS:
        raise InputError(f"{sheet.path} has a grid of over {MAX_ROWS:,} cells; delete some")
    across = labels_across(panels[0][0].cells, panels[0][1:_ROWS_SAMPLED]) or Across.RANKS
    cells = [cell for panel in panels for cell in _cells(panel, across, sheet)]
    cards = _card_cells(cells)
    _check_totals(cells, cards, sheet)
    if not is_printed:
        _check_last_suit_and_rank(cards, sheet)
    sheet.entries += map(_entry, cards)
    ranks = [rank for rank in dict.fromkeys(cell.rank for cell in cells) if not _is_margin(rank)]
    if is_printed:
        # everyhand prints every rank, highest first, and the suits in the deck's order.
        sheet.ranks = None if "".join(ranks[::-1]) == RANKS else ranks[::-1]
        sheet.suits = _suits_in(sheet.entries)
    else:
        sheet.ranks = _lowest_first(ranks)
    sheet.describe("read as", "a grid of ranks and suits")
    return named


def _panels(rows: list[Row]) -> tuple[list[list[Row]], list[Row]]:
    """The parts of a wide grid, each of which repeats its corner, and the named cards below."""
    rows = _without_indent([row for row in rows if not is_comment(row.cells)])
    corner = rows[0].cells[0]
    panels = [[rows[0]]]
    for index, row in enumerate(rows[1:], start=1):
        if row.cells[0] == _NAMED_CARDS:
            return panels, rows[index + 1 :]
        if corner and row.cells[0] == corner:
            panels.append([])
        panels[-1].append(row)
    return panels, []


def _without_indent(rows: list[Row]) -> list[Row]:
    """Without the empty columns on the left."""
    indent = min(next(place for place, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(line, cells[indent:]) for line, cells in rows]


def _cells(panel: list[Row], across: Across, sheet: Sheet) -> list[_Cell]:
    header, *body = panel
    tops = [_label(cell) for cell in header.cells[1:]]
    found = []
    for line, (first, *texts) in body:
        side = _label(first)
        if joker_or_stone(first) and len(texts) == 1 and _TOTAL in tops:
            # A terminal leaves only spaces between Jokers and their total.
            texts = [texts[0] if top == _TOTAL else "" for top in tops]
        with sheet.at(line):
            for top, text in zip_longest(tops, texts, fillvalue=""):
                if not (top and side):
                    if text:
                        raise InputError(f"{quoted(text)} lacks a rank or a suit; add the heading")
                elif text or _TOTAL not in (top, side):
                    rank, suit = (top, side) if across is Across.RANKS else (side, top)
                    found.append(_Cell(line, rank, suit, _copies(text)))
    return found


def _copies(cell: str) -> int:
    if _is_empty(cell):
        return 0
    return 1 if flag_in(cell) else read_count(cell)


def _card_cells(cells: list[_Cell]) -> list[_Cell]:
    """All but the totals, except for jokers and stones that have only a total."""
    cards = [cell for cell in cells if not cell.is_total]
    in_use = {label for cell in cards if cell.copies for label in (cell.rank, cell.suit)}
    for cell in cells:
        if cell.rank == _TOTAL and joker_or_stone(cell.suit) and cell.suit not in in_use:
            cards.append(cell._replace(rank=""))
        elif cell.suit == _TOTAL and joker_or_stone(cell.rank) and cell.rank not in in_use:
            cards.append(cell._replace(suit=""))
    return cards


def _entry(cell: _Cell) -> SheetEntry:
    if card := joker_or_stone(cell.suit) or joker_or_stone(cell.rank):
        return SheetEntry(cell.line, cell.copies, card=card)
    suit, is_wild = _suit(cell.suit)
    return SheetEntry(cell.line, cell.copies, rank=cell.rank, suit=suit, is_wild=is_wild)


def _check_totals(cells: list[_Cell], cards: list[_Cell], sheet: Sheet) -> None:
    sums: Counter[tuple[str, str]] = Counter()
    for cell in cards:
        for key in ((cell.rank, _TOTAL), (_TOTAL, cell.suit), (_TOTAL, _TOTAL)):
            sums[key] += cell.copies
    stated: Counter[tuple[str, str]] = Counter()
    lines = {}
    for cell in cells:
        if cell.is_total:
            stated[cell.rank, cell.suit] += cell.copies
            lines[cell.rank, cell.suit] = cell.line
    for key, line in lines.items():
        if stated[key] != sums[key]:
            what = next((quoted(label) for label in key if label != _TOTAL), "the grid")
            raise sheet.error(
                line,
                f"the total of {what} is {stated[key]:,}, but its cells make {sums[key]:,}; "
                "correct it, or delete the totals",
            )


def _check_last_suit_and_rank(cards: list[_Cell], sheet: Sheet) -> None:
    """Refuses one that adds up the others, since it may be a total in another language."""
    turned = [cell._replace(rank=cell.suit, suit=cell.rank) for cell in cards]
    for cells in (cards, turned):
        if label := _suit_that_is_a_sum(cells):
            raise sheet.error(
                cells[-1].line,
                f"{quoted(label)} may be cards, or the total of the others; "
                "head it Total if so, or else move it to the front",
            )


def _suit_that_is_a_sum(cells: list[_Cell]) -> str | None:
    """The last suit, if it is an unknown word and has as many of each rank as all the others."""
    suits = list(dict.fromkeys(cell.suit for cell in cells))
    if len(suits) < 4:
        return None
    last = suits[-1]
    if usual_rank(last) or last.isdigit() or _are_suits([last]) or joker_or_stone(last):
        return None
    surplus: Counter[str] = Counter()
    for cell in cells:
        surplus[cell.rank] += cell.copies if cell.suit == last else -cell.copies
    return None if any(surplus.values()) else last


def _suits_in(entries: list[SheetEntry]) -> list[str]:
    """Each as it is first spelt."""
    spellings: dict[str, str] = {}
    for entry in entries:
        if entry.suit:
            spellings.setdefault(entry.suit.lower(), entry.suit)
    return list(spellings.values())


def _lowest_first(ranks: list[str]) -> list[str] | None:
    """Ranks that mix names and numbers, if the numbers show which end is the lowest."""
    numbers = [int(rank) for rank in ranks if re.fullmatch("[0-9]{1,18}", rank)]
    if all(map(usual_rank, ranks)) or len(numbers) < 2 or len(numbers) == len(ranks):
        return None
    if numbers == sorted(numbers):
        return ranks
    return ranks[::-1] if numbers == sorted(numbers, reverse=True) else None
