"""Reads the rows under a header."""

import re
from collections.abc import Iterator

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._cards.scheme import SUIT_NAMES
from everyhand._sources.names import cards_in, is_playing_card, special_in
from everyhand._sources.sections import MAIN, is_type_heading, section_under
from everyhand._sources.sheets.cells import (
    NUMBER,
    TOTAL,
    Row,
    first_filled,
    is_blank,
    label_in,
    number_readings,
    read_count,
    usual_rank,
)
from everyhand._sources.sheets.columns import Column, Columns
from everyhand._sources.sheets.counts import find_count
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.faces import find_faces
from everyhand._sources.sheets.headings import is_comment, kind_of
from everyhand._sources.sheets.marks import FLAGS, find_marks, read_marks
from everyhand._sources.sheets.own_columns import read_settings

EMPTY_COUNT = "took an empty count as 1 on line"

_TOTAL_AMONG_NAMES = re.compile(
    rf"{TOTAL.pattern}(?: (?:{'|'.join(SUIT_NAMES.values())}|count|deck|in deck))?[\d :=]*",
    re.IGNORECASE,
)
_FACES = ("card", "name", "rank", "suit")


def read_table(header: Row, rows: list[Row], sheet: Sheet) -> None:
    line, headings = header
    body = list(_body(headings, rows, sheet))
    if not body:
        return
    padded = (cells + [""] * (len(headings) - len(cells)) for _, cells, _ in body)
    by_column = enumerate(zip(headings, *padded, strict=False), start=1)
    columns = Columns([Column(h, at, cells) for at, (h, *cells) in by_column if h or any(cells)])
    with sheet.at(line):
        read_settings(columns, sheet)
        find_faces(columns)
        find_count(columns)
        find_marks(columns)
    _describe(columns, sheet)
    entries: dict[int, Entry] = {}
    for index, (line, cells, is_main) in enumerate(body):
        with sheet.at(line):
            entry = _entry(columns, index, Entry(line))
            is_in = read_marks(columns, index, entry, sheet) and is_main
            if not _has_card(entry, cells, columns):
                sheet.note("found no card on line", line)
                sheet.lines_without_cards.append(line)
                continue
            entry.count = _count(columns, index, entry, cells, sheet) * is_in
        entries[index] = entry
        if not is_in:
            sheet.note("left out what is not in the main deck, on line", line)
    _give_attributes(columns, entries, sheet)
    sheet.entries += entries.values()


def _body(
    headings: list[str], rows: list[Row], sheet: Sheet
) -> Iterator[tuple[int, list[str], bool]]:
    """The rows that may hold a card, and whether each is in the main deck."""
    kinds = list(map(kind_of, headings))
    is_main, has_count = True, bool({"count", "amount"} & set(kinds))
    naming = [at for at, kind in enumerate(kinds) if kind in (*_FACES, "face")]
    # Among names, Total Recall is a card.
    sample = (cells[at] for _, cells in rows[:20] for at in naming if at < len(cells))
    has_cards = not {"card", "name"} & set(kinds) or any(map(is_playing_card, sample))
    is_total = TOTAL.match if has_cards else _TOTAL_AMONG_NAMES.fullmatch
    for line, cells in rows:
        first, faces = first_filled(cells), [cells[at] for at in naming if at < len(cells)]
        is_alone = sum(map(bool, cells)) == 1
        if is_comment(cells) and not (is_alone and section_under(first)):
            if first[1:2].strip() and not is_alone:
                sheet.note("took a row that starts with # as a comment on line", line)
        elif is_total(first) and all(is_total(cell) or _may_be_sum(cell, faces) for cell in faces):
            continue
        elif is_alone and (section := section_under(first)):
            is_main = section == MAIN
        elif not (is_alone and has_count and is_type_heading(first)):
            for place, cell in enumerate(cells[len(headings) :], start=len(headings) + 1):
                if NUMBER.fullmatch(cell) or cards_in(cell) or cell.lower() == "wild":
                    with sheet.at(line):
                        raise InputError(
                            f"{quoted(cell)} is under no heading; name its column, or move it"
                        )
                if cell:
                    sheet.note("ignored column", place)
                    sheet.other_columns.append(f"column {place}")
            yield line, cells, is_main


def _may_be_sum(cell: str, faces: list[str]) -> bool:
    """A row of totals may add up the ranks too, but it has no suit."""
    return is_blank(cell) or (NUMBER.fullmatch(cell) is not None and any(map(is_blank, faces)))


def _describe(columns: Columns, sheet: Sheet) -> None:
    """Notes each column whose heading does not say how it was read."""
    for role, column in columns.by_role.items():
        if role not in ("settings", column.kind) and not (
            role == "rank" and column.kind in ("value", "card")
        ):
            sheet.note("read column", f"{column.shown} as the {role}")
    for column in columns.all:
        if column.role == "modifiers" and column.kind not in ("enhancement", "edition", "seal"):
            sheet.note("read column", f"{column.shown} as modifiers")
        if column.role not in (
            "card",
            "rank",
            "suit",
            "count",
            "modifiers",
            "settings",
            *FLAGS[:4],
        ):
            sheet.other_columns += [column.heading or f"column {column.place}"] * any(column.cells)


def _give_attributes(columns: Columns, entries: dict[int, Entry], sheet: Sheet) -> None:
    """`entries` are by row. Other rows, such as one of units, do not make a column text."""
    taken = {"name", "tags", "rank", "suit"}
    for column in (column for column in columns.all if column.role in (None, "section")):
        cells = {row: column.cells[row] for row in entries if not is_blank(column.cells[row])}
        if not cells:
            continue
        key = " ".join(column.heading.split()) or f"column {column.place}"
        while plain_name(key) in taken:
            key += f" {column.place}"
        taken.add(plain_name(key))
        sheet.note("kept as attributes:", quoted(key))
        readings = number_readings(set(cells.values()))
        if readings[1:]:
            sheet.note("1.000 or 1,000 reads two ways, so this is text: column", column.shown)
        elif not readings and column.mostly(NUMBER.fullmatch):
            sheet.note("not every cell is a number, so this is text: column", column.shown)
        for row, cell in cells.items():
            entries[row].attributes += ((key, readings[0][cell] if len(readings) == 1 else cell),)


def _entry(columns: Columns, row: int, entry: Entry) -> Entry:
    card, name, rank, suit = (
        columns.by_role[role].cells[row] if role in columns.by_role else "" for role in _FACES
    )
    entry.rank, entry.suit = ("" if is_blank(cell) else label_in(cell) for cell in (rank, suit))
    # Null may be a name, where nothing else says which card it is.
    is_name = not columns.has_playing_cards and not entry.suit
    entry.card, entry.name = (
        "" if is_blank(cell) and not (is_name and cell.istitle()) else " ".join(cell.split())
        for cell in (card, name)
    )
    if not entry.card and cards_in(entry.rank):
        entry.card, entry.rank = entry.rank, ""
    entry.may_be_name = True
    for column in columns.free("face", "rank", "value"):
        stated = usual_rank(entry.rank) or "".join(c[0] for c in cards_in(entry.card)[:1])
        other = usual_rank(column.cells[row])
        if column.has_faces and other and usual_rank(stated) and other != stated:
            raise InputError(
                f"column {column.shown} says {quoted(column.cells[row])}, but the rank is "
                f"{stated}; fix one, or give the column another heading"
            )
    return entry


def _has_card(entry: Entry, cells: list[str], columns: Columns) -> bool:
    """A joker or a stone may be marked in any column of a row without a card."""
    if not (entry.card or entry.name or entry.rank or entry.suit):
        entry.card = next(filter(None, map(special_in, cells)), "")
        if entry.card or entry.modifiers or entry.is_wild:
            return True
        count = columns.by_role.get("count")
        if count and not all(map(is_blank, cells[count.place - 1 : count.place])):
            raise InputError("the row names no card; add one, or delete the row")
        return False
    return True


def _count(columns: Columns, row: int, entry: Entry, cells: list[str], sheet: Sheet) -> int:
    if (column := columns.by_role.get("count")) is None:
        return 1
    if cell := column.cells[row]:
        return read_count(cell)
    title = entry.card or entry.name
    if title and sum(map(bool, cells)) == 1 and not cards_in(title):
        raise InputError(f"{quoted(title)} has no count; add one, or delete the row")
    sheet.note(EMPTY_COUNT, entry.line)
    return 1
