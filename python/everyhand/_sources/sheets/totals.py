"""Finds a sheet's totals, and checks them against its cards."""

from bisect import bisect
from itertools import accumulate

from everyhand._base.wording import counted
from everyhand._cards.scheme import SUIT_NAMES, USUAL, Scheme
from everyhand._sources.names import cards_in, is_playing_card, joker_or_stone
from everyhand._sources.sheets.cells import (
    NUMBER,
    Row,
    count_in,
    first_filled,
    is_blank,
    read_count,
)
from everyhand._sources.sheets.columns import IDENTITY, Columns
from everyhand._sources.sheets.entries import Sheet, SheetEntry, Total
from everyhand._sources.subtotals import CountedRow, find_subtotals
from everyhand._sources.total_words import (
    is_total_label,
    is_total_of_deck,
    says_only_total,
    starts_as_total,
)


def says_total(cell: str, *, among_names: bool) -> bool:
    """Among names, Total Recall is a card."""
    return says_only_total(cell, SUIT_NAMES.values()) if among_names else starts_as_total(cell)


def is_total_row(first: str, identity: list[str], *, among_names: bool) -> bool:
    """`identity` is the cells that would say which card the row is."""
    if not says_total(first, among_names=among_names):
        return False
    others = [cell for cell in identity if not says_total(cell, among_names=among_names)]
    # A row of totals may add up the ranks too, but it has no suit.
    has_blank = any(map(is_blank, identity))
    return all(is_blank(cell) or (has_blank and NUMBER.fullmatch(cell)) for cell in others)


def subtotal_lines(
    rows: list[Row], total_rows: list[Row], columns: Columns, sheet: Sheet
) -> set[int]:
    """The rows that add up others, though they do not just say Total."""
    scheme = sheet.scheme or USUAL
    if "count" not in columns.by_role:
        last = _counted_row(rows, len(rows) - 1, columns, scheme)
        is_total = last.may_be_sum and " " not in last.name and is_total_label(last.name)
        return {last.line} if is_total and len(rows) > 1 else set()
    _check_counts(rows, columns, sheet)
    counted_rows = [
        _counted_row(rows, index, columns, scheme)
        for index, cell in enumerate(columns.by_role["count"].cells)
        if count_in(cell)
    ]
    stated = [total.cards for total in _totals(total_rows, columns)]
    return find_subtotals(counted_rows, sheet.at, totals=stated)


def _check_counts(rows: list[Row], columns: Columns, sheet: Sheet) -> None:
    """An unclear count is reported on its own line, and not as a total that fails to add up."""
    for index, row in enumerate(rows):
        cell = columns.cell("count", index)
        if cell and any(not is_blank(columns.cell(role, index)) for role in IDENTITY):
            with sheet.at(row.line):
                read_count(cell)


def _counted_row(rows: list[Row], index: int, columns: Columns, scheme: Scheme) -> CountedRow:
    line, cells = rows[index]
    card, name, rank, suit = (columns.cell(role, index) for role in IDENTITY)
    title = card or name
    is_card = (
        bool(rank and suit)
        or (not title.isalpha() and bool(cards_in(title, scheme)))
        or is_playing_card(title)
        or any(map(joker_or_stone, cells))
        # Under value and count, a sum would have a label or nothing.
        or (columns.is_nameless and bool(title) and all(map(NUMBER.fullmatch, cells)))
    )
    # Without a name, the label of a sum may be in any column.
    label = title or next((cell for cell in cells if cell and not NUMBER.fullmatch(cell)), "")
    further = [column for column in columns.unassigned() if column.is_mostly_filled]
    details = [column.cells[index] for column in further]
    is_bare = bool(details) and all(map(is_blank, details))
    is_described = not any(map(is_blank, details)) and not all(map(NUMBER.fullmatch, details))
    count = count_in(columns.cell("count", index)) or 0
    return CountedRow(line, label, count, is_card, is_bare, is_described)


def _totals(total_rows: list[Row], columns: Columns) -> list[Total]:
    """Those of the rows that have a number in the column of counts."""
    if "count" not in columns.by_role:
        return []
    place = columns.by_role["count"].number - 1
    return [
        Total(line, first_filled(cells), cards)
        for line, cells in total_rows
        if place < len(cells) and (cards := count_in(cells[place]))
    ]


def table_totals(total_rows: list[Row], columns: Columns, entries: list[SheetEntry]) -> list[Total]:
    totals = _totals(total_rows, columns)
    sizes = _sizes(entries) if totals else set()
    return [total._replace(fits_table=total.cards in sizes) for total in totals]


def _sizes(entries: list[SheetEntry]) -> set[int]:
    """What a total of these rows may be: their counts, with or without those left out, or cards."""
    in_deck = sum(entry.count for entry in entries)
    return {in_deck, in_deck + sum(entry.left_out for entry in entries), _cards(entries)}


def _cards(entries: list[SheetEntry]) -> int:
    """One cell may list several."""
    return sum(entry.count * (len(cards_in(entry.card)) or 1) for entry in entries)


def check_totals(sheet: Sheet) -> None:
    """Refuses a total that the cards do not explain, since some may be lost or doubled."""
    if not sheet.totals:
        return
    sizes = _sizes(sheet.entries)
    if any(total.cards in sizes for total in sheet.totals):
        return
    found = counted(_cards(sheet.entries), "card")
    for total in _unexplained(sheet):
        if is_total_of_deck(total.label):
            raise sheet.error(
                total.line,
                f"the total is {total.cards:,}, but the rows give {found}; "
                "look for a row that is missing, repeated or a subtotal, or delete the total",
            )
    if len(sheet.totals) == 1 and not sheet.totals[0].fits_table:
        sheet.remark(f"read {found}, though its total says", f"{sheet.totals[0].cards:,}")


def _unexplained(sheet: Sheet) -> list[Total]:
    """The totals that do not count a part of the sheet either."""
    entries = sheet.entries
    lines = [entry.line for entry in entries]
    running = list(accumulate((entry.count + entry.left_out for entry in entries), initial=0))
    boundaries = set(running)
    in_deck = sum(entry.count for entry in entries)
    last_in_deck = max((entry.line for entry in entries if entry.count), default=0)

    def counts_part(total: Total) -> bool:
        above = running[bisect(lines, total.line)]
        if len(sheet.totals) > 1:
            # Each may count the group above it or below it.
            return above - total.cards in boundaries or above + total.cards in boundaries
        # Below the deck, it may count the deck with its commander, or the sideboard alone.
        return total.line > last_in_deck and total.cards in (above, above - in_deck)

    return [total for total in sheet.totals if not (total.fits_table or counts_part(total))]
