"""Reads the rows under a header."""

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import counted
from everyhand._sources.names import cards_in, special_in
from everyhand._sources.sheets.body import FACES, read_body, stated_totals, subtotal_lines
from everyhand._sources.sheets.cells import (
    NUMBER,
    Merged,
    Row,
    count_in,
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
from everyhand._sources.sheets.marks import FLAGS, find_marks, read_marks
from everyhand._sources.sheets.own_columns import read_settings

EMPTY_COUNT = "took an empty count as 1 on line"


def read_table(header: Row, rows: list[Row], sheet: Sheet, *, is_printed: bool = False) -> None:
    """`is_printed` says that the table is our own, which has no subtotals."""
    body = read_body(header[1], rows, sheet)
    if not body.rows:
        return
    columns = _columns(header, body.rows, sheet)
    if not is_printed and (subtotals := subtotal_lines(body, columns, sheet)):
        for line in sorted(subtotals):
            sheet.note("took as a total, and not a card, line", line)
            sheet.lines_without_cards.append(line)
        body.rows = [row for row in body.rows if row[0] not in subtotals]
        columns = _columns(header, body.rows, sheet)
    with sheet.at(header[0]):
        find_marks(columns)
    _describe(columns, sheet)
    entries: dict[int, Entry] = {}
    for index, (line, cells) in enumerate(body.rows):
        with sheet.at(line):
            entry = _entry(columns, index, Entry(line))
            is_in = read_marks(columns, index, entry, sheet) and line not in body.lines_outside
            if not _has_card(entry, cells, columns):
                sheet.note("found no card on line", line)
                sheet.lines_without_cards.append(line)
                continue
            entry.count = _count(columns, index, entry, cells, sheet, is_in=is_in)
        entries[index] = entry
        if not is_in:
            sheet.note("left out what is not in the main deck, on line", line)
    _note_total(stated_totals(body, columns), columns, entries, sheet)
    _give_attributes(columns, entries, sheet)
    sheet.entries += entries.values()


def _columns(header: Row, rows: list[Row], sheet: Sheet) -> Columns:
    """With the roles that say which card a row is, and how many."""
    line, headings = header
    padded = (cells + [""] * (len(headings) - len(cells)) for _, cells in rows)
    by_column = enumerate(zip(headings, *padded, strict=False), start=1)
    columns = Columns([Column(h, at, cells) for at, (h, *cells) in by_column if h or any(cells)])
    with sheet.at(line):
        read_settings(columns, sheet)
        find_faces(columns)
        find_count(columns)
    return columns


def _note_total(
    totals: list[int], columns: Columns, entries: dict[int, Entry], sheet: Sheet
) -> None:
    """A lone total counts either the deck or all the rows. Several may each count a part."""
    if len(totals) != 1:
        return
    in_deck = sum(entry.count for entry in entries.values())
    listed = sum(filter(None, map(count_in, columns.by_role["count"].cells)))
    if totals[0] not in (in_deck, listed):
        sheet.note(f"read {counted(in_deck, 'card')}, though its total says", f"{totals[0]:,}")


def _describe(columns: Columns, sheet: Sheet) -> None:
    """Notes each column whose heading does not say how it was read."""
    for role, column in columns.by_role.items():
        if role not in ("settings", column.kind) and not (
            role == "rank" and column.kind in ("value", "card")
        ):
            sheet.describe("read column", f"{column.shown} as the {role}")
    for column in columns.all:
        if column.role == "modifiers" and column.kind not in ("enhancement", "edition", "seal"):
            sheet.describe("read column", f"{column.shown} as modifiers")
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
        sheet.describe("kept as attributes:", quoted(key))
        readings = number_readings(set(cells.values()))
        if readings[1:]:
            sheet.note("1.000 or 1,000 reads two ways, so this is text: column", column.shown)
        elif not readings and column.mostly(NUMBER.fullmatch):
            sheet.note("not every cell is a number, so this is text: column", column.shown)
        for row, cell in cells.items():
            entries[row].attributes += ((key, readings[0][cell] if len(readings) == 1 else cell),)


def _entry(columns: Columns, row: int, entry: Entry) -> Entry:
    card, name, rank, suit = (columns.cell(role, row) for role in FACES)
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


def _count(
    columns: Columns, row: int, entry: Entry, cells: list[str], sheet: Sheet, *, is_in: bool
) -> int:
    if cell := columns.cell("count", row):
        count = read_count(cell)
        return count if is_in else 0
    faces = list(filter(None, (columns.cell(role, row) for role in FACES)))
    if faces and all(isinstance(face, Merged) for face in faces):
        raise InputError(
            f"{quoted(faces[0])} is merged over several rows, so it may be one card or several; "
            "unmerge it"
        )
    if (column := columns.by_role.get("count")) is None:
        return 1 if is_in else 0
    # Under Main or In deck, an empty cell says that there are none.
    if column.kind == "include":
        return 0
    title = entry.card or entry.name
    if title and sum(map(bool, cells)) == 1 and not cards_in(title):
        raise InputError(f"{quoted(title)} has no count; add one, or delete the row")
    if not is_in:
        return 0
    # Someone who writes 1 for one copy may leave the cell empty for none.
    if column.has_a_one:
        raise InputError("the count is empty, which may mean one or none; write 1 or 0")
    sheet.note(EMPTY_COUNT, entry.line)
    return 1
