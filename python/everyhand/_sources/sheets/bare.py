"""Reads a sheet without a header."""

import re

from everyhand._base.errors import InputError, quoted
from everyhand._cards.notation import read_cards
from everyhand._cards.scheme import SUIT_SPELLINGS
from everyhand._sources.names import cards_in, is_cardlike, is_playing_card, special_in
from everyhand._sources.sheets.body import TOTAL_AMONG_NAMES
from everyhand._sources.sheets.cells import NUMBER, TOTAL, Row, label_in, read_count, usual_rank
from everyhand._sources.sheets.columns import Column
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.headings import is_comment
from everyhand._sources.sheets.table import EMPTY_COUNT, read_table
from everyhand._sources.text import with_alternative

_ADD_HEADER = "add a header, such as card,count or rank,suit,count or name,count"


def read_bare(rows: list[Row], sheet: Sheet, *, has_own_suits: bool) -> None:
    """Each row holds cards, a rank and a suit, or a card or name with its count."""
    rows = [row for row in rows if not is_comment(row[1])]
    has_cards = any(is_playing_card(cell) for _, cells in rows[:20] for cell in cells)
    rows = [row for row in rows if not _is_total(row[1], has_cards=has_cards)]
    titles = 0
    for _, cells in rows:
        if len(filled := _filled(cells)) > 1 or not _is_title(filled[0]):
            break
        sheet.note("skipped the title", quoted(filled[0]))
        titles += 1
    if not (rows := rows[titles:]):
        return
    if header := _implied_header([_filled(cells) for _, cells in rows], has_own_suits):
        sheet.describe("found no header, and read each row as", " and ".join(header))
        read_table((rows[0][0], header), [(line, _filled(cells)) for line, cells in rows], sheet)
        return
    for line, cells in rows:
        with sheet.at(line):
            _read_cards(line, cells, sheet)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def _is_total(cells: list[str], *, has_cards: bool) -> bool:
    """Among names, Total Recall is a card."""
    first = _filled(cells)[0]
    is_label = TOTAL.match(first) if has_cards else TOTAL_AMONG_NAMES.fullmatch(first)
    return bool(is_label) and not any(map(cards_in, cells))


def _is_title(cell: str) -> bool:
    """Whether text is too unlike cards to be a slip in typing them."""
    words = re.findall(r"\w+", cell.lower())
    is_cardlike = "of" in words or cards_in(cell) or any(map(cards_in, words[:20]))
    return len(cell) > len("joker") and bool(words) and not is_cardlike


def _implied_header(rows: list[list[str]], has_own_suits: bool) -> list[str] | None:
    pairs = [cells for cells in rows if not any(map(special_in, cells))]
    if not pairs or any(len(cells) != 2 for cells in pairs):
        return None
    for step in (1, -1):
        left, right = zip(*(cells[::step] for cells in pairs), strict=True)
        are_numbers = all(label_in(cell).isdigit() for cell in left)
        has_suits = any(cell.lower() in SUIT_SPELLINGS for cell in right)
        has_ranks = are_numbers or usual_rank(left[0])
        if has_ranks and (has_suits or (has_own_suits and not NUMBER.fullmatch(right[0]))):
            # A number beside a joker may be its count.
            others = (cell for cells in rows if any(map(special_in, cells)) for cell in cells)
            is_plain = not any(map(NUMBER.fullmatch, others))
            return ["rank", "suit"][::step] if is_plain else None
        # Numbers in a row may number the rows, and a word that repeats may be a suit.
        if not are_numbers or (left[1:] and Column("", 1, list(left)).is_serial):
            continue
        if step == 1 and all(map(cards_in, right)):
            return ["count", "card"]
        is_name = (
            not is_cardlike(c) and not cards_in(c) and not NUMBER.fullmatch(c) for c in right
        )
        if len(set(right)) == len(right) and all(is_name):
            return ["count", "name"][::step]
    return None


def _read_cards(line: int, cells: list[str], sheet: Sheet) -> None:
    filled = _filled(cells)
    if cells[1:] == [""]:
        sheet.note(EMPTY_COUNT, line)
    count = read_count(filled.pop()) if len(filled) == 2 and NUMBER.fullmatch(filled[1]) else 1
    try:
        read_cards(filled)
    except InputError as error:
        if sheet.entries:
            raise
        raise with_alternative(error, _ADD_HEADER) from None
    sheet.entries += [Entry(line, count, card=cell) for cell in filled]
