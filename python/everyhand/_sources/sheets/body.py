"""Picks the rows of a table that may be cards, leaving its headings, comments and totals."""

import re
from dataclasses import dataclass, field

from everyhand._base.errors import InputError, quoted
from everyhand._cards.scheme import SUIT_NAMES, USUAL, Scheme
from everyhand._sources.names import cards_in, is_playing_card, special_in
from everyhand._sources.sections import (
    BOARDS,
    BRIEF,
    EXTRA,
    MAIN,
    is_type_heading,
    section_under,
)
from everyhand._sources.sheets.cells import (
    NUMBER,
    TOTAL,
    Row,
    count_in,
    first_filled,
    is_blank,
    read_count,
)
from everyhand._sources.sheets.columns import Columns
from everyhand._sources.sheets.entries import Sheet
from everyhand._sources.sheets.headings import is_comment, kind_of
from everyhand._sources.subtotals import Tally, find_subtotals, is_total_label

FACES = ("card", "name", "rank", "suit")

TOTAL_AMONG_NAMES = re.compile(
    rf"{TOTAL.pattern}(?: (?:{'|'.join(SUIT_NAMES.values())}|count|deck|in deck))?[\d :=]*",
    re.IGNORECASE,
)


@dataclass
class Body:
    rows: list[Row] = field(default_factory=list)
    totals: list[Row] = field(default_factory=list)
    # The lines under a heading such as Sideboard.
    lines_outside: set[int] = field(default_factory=set)


def read_body(headings: list[str], rows: list[Row], sheet: Sheet) -> Body:
    kinds = list(map(kind_of, headings))
    has_count = bool({"count", "amount"} & set(kinds))
    naming = [at for at, kind in enumerate(kinds) if kind in (*FACES, "face")]
    # Among names, Total Recall is a card.
    sample = (cells[at] for _, cells in rows[:20] for at in naming if at < len(cells))
    has_cards = not {"card", "name"} & set(kinds) or any(map(is_playing_card, sample))
    is_total = TOTAL.match if has_cards else TOTAL_AMONG_NAMES.fullmatch
    has_lone_names = not has_cards and all(sum(map(bool, cells)) == 1 for _, cells in rows)
    body = Body()
    for line, cells in rows:
        first, faces = first_filled(cells), [cells[at] for at in naming if at < len(cells)]
        is_alone = sum(map(bool, cells)) == 1
        if is_alone and (section := section_under(first)):
            if has_lone_names:
                _check_heading(line, first, section, sheet)
            sheet.section, sheet.last_line = section, None
        elif is_comment(cells):
            if first[1:2].strip() and not is_alone:
                sheet.note("took a row that starts with # as a comment on line", line)
        elif is_total(first) and all(is_total(cell) or _may_be_sum(cell, faces) for cell in faces):
            body.totals.append((line, cells))
        elif is_alone and (has_count or first.endswith((":", ")"))) and is_type_heading(first):
            if sheet.section not in BOARDS and sheet.last_line:
                sheet.section = MAIN
        else:
            _check_beyond(len(headings), line, cells, sheet)
            body.rows.append((line, cells))
            if sheet.section in BRIEF and sheet.last_line not in (None, line - 1):
                sheet.section = MAIN
            if sheet.section != MAIN:
                body.lines_outside.add(line)
            sheet.last_line = line
    return body


def _check_heading(line: int, text: str, section: str, sheet: Sheet) -> None:
    """Where each card is a lone name too, a bare word such as Commander may be one."""
    if text.isalpha() and (section == EXTRA or section not in (MAIN, *BOARDS)):
        with sheet.at(line):
            raise InputError(
                f"{quoted(text)} may be a card or a heading; add a count column, "
                "or end a heading with a colon"
            )


def _may_be_sum(cell: str, faces: list[str]) -> bool:
    """A row of totals may add up the ranks too, but it has no suit."""
    return is_blank(cell) or (NUMBER.fullmatch(cell) is not None and any(map(is_blank, faces)))


def _check_beyond(width: int, line: int, cells: list[str], sheet: Sheet) -> None:
    """The cells to the right of the last heading."""
    for place, cell in enumerate(cells[width:], start=width + 1):
        if NUMBER.fullmatch(cell) or cards_in(cell) or cell.lower() == "wild":
            with sheet.at(line):
                raise InputError(f"{quoted(cell)} is under no heading; name its column, or move it")
        if cell:
            sheet.note("ignored column", place)
            sheet.other_columns.append(f"column {place}")


def subtotal_lines(body: Body, columns: Columns, sheet: Sheet) -> set[int]:
    """The rows that add up others, though they do not just say Total."""
    scheme = sheet.scheme or USUAL
    if "count" not in columns.by_role:
        last = _tally(body.rows[-1], len(body.rows) - 1, columns, scheme)
        is_total = last.may_be_sum and " " not in last.name and is_total_label(last.name)
        return {last.line} if is_total and body.rows[1:] else set()
    _check_counts(body, columns, sheet)
    counted = (at for at in range(len(body.rows)) if count_in(columns.cell("count", at)))
    tallies = [_tally(body.rows[at], at, columns, scheme) for at in counted]
    return find_subtotals(tallies, sheet.at, totals=stated_totals(body, columns))


def _check_counts(body: Body, columns: Columns, sheet: Sheet) -> None:
    """An unclear count is reported on its own line, and not as a total that fails to add up."""
    for index, (line, _) in enumerate(body.rows):
        cell = columns.cell("count", index)
        if cell and any(not is_blank(columns.cell(role, index)) for role in FACES):
            with sheet.at(line):
                read_count(cell)


def stated_totals(body: Body, columns: Columns) -> list[int]:
    """The counts in the rows that say Total."""
    if (count := columns.by_role.get("count")) is None:
        return []
    cells = (cell for _, cells in body.totals for cell in cells[count.place - 1 : count.place])
    return list(filter(None, map(count_in, cells)))


def _tally(row: Row, index: int, columns: Columns, scheme: Scheme) -> Tally:
    line, cells = row
    card, name, rank, suit, count = (columns.cell(role, index) for role in (*FACES, "count"))
    title = card or name
    is_notation = not title.isalpha() and bool(cards_in(title, scheme))
    is_card = bool(rank and suit) or is_notation or is_playing_card(title)
    is_card = is_card or any(map(special_in, cells))
    # Without a name, the label of a sum may be in any column.
    label = title or next((c for c in cells if c and not NUMBER.fullmatch(c)), "")
    further = [column for column in columns.free() if column.is_mostly_filled]
    is_bare = bool(further) and all(is_blank(column.cells[index]) for column in further)
    return Tally(line, label, count_in(count) or 0, is_card, is_bare)
