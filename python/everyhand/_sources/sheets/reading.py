"""Tells what shape a sheet has, and reads it as a deck."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from everyhand._base.errors import InputError, quoted
from everyhand._cards.deck import Deck
from everyhand._cards.rules import Rules
from everyhand._sources.named import Shape
from everyhand._sources.names import cards_in
from everyhand._sources.rule_text import read_rules, rules_text
from everyhand._sources.sections import MAIN, section_under
from everyhand._sources.sheets.bare import read_bare
from everyhand._sources.sheets.cards import sheet_cards
from everyhand._sources.sheets.cells import NUMBER, Row, first_filled
from everyhand._sources.sheets.entries import Sheet
from everyhand._sources.sheets.grid import grid_axis, read_grid
from everyhand._sources.sheets.headings import PRINTED, header_strength, is_comment
from everyhand._sources.sheets.own_columns import read_printed
from everyhand._sources.sheets.table import read_table
from everyhand._sources.text import MAX_ROWS

# What `everyhand deck` prints above a deck, and above the cards that do not fit its grid.
_TITLE = re.compile(r": ([0-9,]{1,9}) cards? \(((?:balatro|poker|short-deck)[^()]*)\)$")
_NAMED = "Named cards"
_MOST_TITLES = 20
_MOST_COLUMNS = 200


def read_sheet(rows: list[Row], path: Path, shape: Shape) -> Deck:
    sheet = read_entries(rows, path, has_own_suits=shape.suits is not None)
    cards, scheme = sheet_cards(sheet, shape)
    rules = sheet.rules or Rules()
    if text := rules_text(rules):
        sheet.describe("took the rules", text)
    deck = Deck(tuple(cards), name=path.stem, rules=rules, notes=(*sheet.notes, *scheme.notes))
    return replace(shape, ranks=None, suits=None).refused_by(deck)


def read_entries(rows: list[Row], path: Path, *, has_own_suits: bool = False) -> Sheet:
    sheet = Sheet(path)
    rows = _within_limits(rows, sheet)
    headers = _headers(rows)
    grid = _grid_start(rows)
    start = grid if grid is not None else headers[0] if headers else None
    if start is None:
        read_bare(rows, sheet, has_own_suits=has_own_suits)
        return sheet
    above = [row for row in rows[:start] if not is_comment(row[1])]
    for line, cells in above:
        if card := next(filter(cards_in, cells), None):
            with sheet.at(line):
                raise InputError(f"{quoted(card)} is above the header; move it below, or delete it")
    title = _TITLE.search(" ".join(",".join(filter(None, cells)) for _, cells in above))
    if grid is not None:
        rows = _read_panels(rows[grid:], sheet, is_printed=title is not None)
        headers = [0] * bool(rows)
    if above and headers[1:]:
        # Each of several tables may have a title such as Commander.
        sheet.section = section_under(first_filled(above[-1][1])) or MAIN
    for at, end in pairwise([*headers, len(rows)]):
        if tuple(cell.lower() for cell in rows[at][1] if cell) == PRINTED and rows[at][1][0]:
            read_printed(rows[at + 1 : end], sheet)
        else:
            header, *body = _without_details(rows[at:end], sheet) if title else rows[at:end]
            read_table(header, body, sheet, is_printed=title is not None)
    if title:
        with sheet.at(above[0][0]):
            sheet.rules = read_rules(title[2])
            if f"{(found := sum(entry.count for entry in sheet.entries)):,}" != title[1]:
                raise InputError(f"the title says {title[1]} cards, but {found:,} follow; fix one")
    return sheet


def _within_limits(rows: list[Row], sheet: Sheet) -> list[Row]:
    """Reading takes time for each row and column, even where they add no card."""
    for at, (line, cells) in enumerate(rows):
        if at == MAX_ROWS or any(cells[_MOST_COLUMNS:]):
            with sheet.at(line):
                raise InputError(
                    f"a sheet has at most {MAX_ROWS:,} rows and {_MOST_COLUMNS} columns; "
                    "delete those that are not needed"
                )
    return [(line, cells[:_MOST_COLUMNS]) for line, cells in rows]


def has_layout(rows: list[Row]) -> bool:
    """Whether the rows have a header, or are a grid."""
    return bool(_headers(rows)) or _grid_start(rows) is not None


def _headers(rows: list[Row]) -> list[int]:
    """Where each table starts. A row such as `Name, My deck` does only if no surer one follows."""
    strengths = [header_strength(cells) for _, cells in rows]
    if 2 not in strengths:
        if 1 not in strengths[:_MOST_TITLES]:
            return []
        widest = max(
            (at for at, strength in enumerate(strengths[:_MOST_TITLES]) if strength),
            key=lambda at: sum(map(bool, rows[at][1])),
        )
        return [at for at, row in enumerate(rows) if row[1] == rows[widest][1]]
    first = strengths.index(2)
    return [
        at
        for at, (_, cells) in enumerate(rows)
        if at == first or (strengths[at] == 2 and not any(map(NUMBER.fullmatch, cells)))
    ]


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without comments, and the empty columns on the left."""
    rows = [row for row in rows if not is_comment(row[1])]
    margin = min((next(at for at, c in enumerate(cells) if c) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _grid_start(rows: list[Row]) -> int | None:
    is_headed = False
    for at, (_, cells) in enumerate(rows[:_MOST_TITLES]):
        if len(cells) > 1 and not is_comment(cells):
            if (strength := header_strength(cells)) == 2:
                return None
            (_, header), *body = _panels(_trimmed(rows[at : at + 40]))[0][0]
            # Under a header, a row of numbers is a card, unless it is a header too.
            if (strength or not is_headed) and grid_axis(header, body):
                return at
            is_headed = is_headed or bool(strength)
    return None


def _panels(rows: list[Row]) -> tuple[list[list[Row]], list[Row]]:
    """The parts of a grid, each of which repeats its corner, and the named cards below them."""
    panels: list[list[Row]] = []
    for at, row in enumerate(rows):
        if row[1][0] == _NAMED and panels:
            return panels, rows[at + 1 :]
        if not panels or (row[1][0] and row[1][0] == rows[0][1][0]):
            panels.append([])
        panels[-1].append(row)
    return panels, []


def _read_panels(rows: list[Row], sheet: Sheet, *, is_printed: bool) -> list[Row]:
    """Returns the rows below the grid."""
    panels, rest = _panels(_trimmed(rows))
    (_, header), *body = panels[0]
    axis = grid_axis(header, body[:39]) or "rank"
    read_grid([(axis, header, body) for header, *body in panels], sheet, is_printed=is_printed)
    return rest


def _without_details(rows: list[Row], sheet: Sheet) -> list[Row]:
    """A printed list of names. Its details are cut short, and mix those of a card's copies."""
    (line, headings), *body = rows
    width = headings.index("Details") if "Details" in headings else len(headings)
    if headings[width:]:
        sheet.note("did not read the summary in column", "'Details'")
    renamed = ["Name" if heading == "Card" else heading for heading in headings[:width]]
    return [(line, renamed), *((line, cells[:width]) for line, cells in body)]
