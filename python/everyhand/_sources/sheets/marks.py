"""Finds and reads the columns that modify a card, or leave it out of the deck."""

import re

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import MODIFIERS
from everyhand._sources.names import is_slip
from everyhand._sources.sections import COMMANDER, MAIN, section_named, section_of_category
from everyhand._sources.sheets.cells import count_in, flag_in, is_blank, modifiers_in
from everyhand._sources.sheets.columns import Column, Columns
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.headings import kinds_in, words_of

# Columns with these roles may come several times.
FLAGS = ("wild", "joker", "stone", "debuffed", "include", "exclude", "sideboard")

# Only playing cards have these. On named cards they are ordinary columns.
_PLAYING_FLAGS = {"wild", "stone", "debuffed"}
_LEADERS = (["commander"], ["companion"], ["cmdr"])
_MOST_LEADERS = 2
_COMMANDER_DECK = 100

_KNOWN = {word for words in MODIFIERS.values() for word in words} | {"holo", "poly"}
_KEPT = {"in", "include", "included", "keep", "kept", "active", "in deck"}
_DROPPED = {"out", "exclude", "excluded", "cut", "remove", "removed", "inactive", "destroyed"}
_WILD = re.compile(r"(?:m_)?wild(?: ?card)?", re.IGNORECASE)


def find_marks(columns: Columns) -> None:
    is_playing = columns.has_playing_cards
    for column in columns.free():
        words = {word for cell in column.filled for word in _modifiers(column, cell)}
        is_headed = column.kind in ("enhancement", "edition", "seal")
        is_headed = is_headed or words_of(column.heading) in (["modifier"], ["modifiers"])
        # Gold and steel may be anything, but `wild` and `stone` change the odds.
        are_known = words <= _KNOWN and (is_headed or words & {"wild", "stone"})
        if flag := _flag_role(column, columns):
            column.role = flag
        elif is_playing and (are_known or column.kind == "enhancement"):
            column.role = "modifiers"
        elif _has_sections(column) or _has_commander(column, columns):
            column.role = "section"
        elif column.kind == "tags":
            column.role = "tags"


def _modifiers(column: Column, cell: str) -> list[str]:
    words = [re.sub("[ _]seal$", "-seal", word) for word in modifiers_in(cell)]
    return [w.removesuffix("-seal") + "-seal" for w in words] if column.kind == "seal" else words


def _flag(column: Column, cell: str) -> bool | None:
    """A cell may also repeat its heading, as `wild` does under Wild."""
    if cell.lower() == column.heading.lower():
        return True
    if column.kind in ("wild", "joker", "stone") and not flag_in(cell):
        words = modifiers_in(cell)
        return words == [column.kind] if words in ([], [column.kind]) else flag_in(cell)
    return flag_in(cell)


def _flag_role(column: Column, columns: Columns) -> str | None:
    answers = [_flag(column, cell) for cell in column.filled]
    are_answers = 2 * answers.count(None) <= len(answers) > 0
    kind, words = column.kind, words_of(column.heading)
    flags = set(FLAGS) if columns.has_playing_cards else set(FLAGS) - _PLAYING_FLAGS
    if are_answers and _marks_leaders(column):
        return "exclude"
    if kind == "sideboard" and column.mostly(lambda cell: count_in(cell) is not None):
        # Beside a count of the main deck, these are further copies.
        count = columns.by_role.get("count")
        if set(column.filled) - {"0", "1"} or (count and "main" in count.heading.lower()):
            return None
        if count and "1" in column.filled:
            raise InputError(
                f"column {column.shown} may hold copies or answers; write yes and no in it, "
                "or give it another heading"
            )
    is_strict = kind == "wild" or words in (["include"], ["exclude"], ["removed"])
    if kind in flags and (are_answers or (is_strict and not _has_sections(column))):
        return kind
    if kind in (None, "attribute") and answers and None not in answers:
        is_near = any(is_slip(word, flag) for word in words for flag in ("include", "exclude"))
        is_near = is_near or ("wild" in flags and sorted("wild") in map(sorted, words))
        if is_near or "deck" in words or set(kinds_in(column.heading)) & flags:
            raise InputError(
                f"column {column.shown} may change the deck; head it wild, include or exclude "
                "if so, or else give it a heading without such a word"
            )
    return None


def _marks_leaders(column: Column) -> bool:
    """Whether it picks the commander or the companion, and not all the cards that could be."""
    words = [word.removesuffix("s") for word in words_of(column.heading) if word != "is"]
    marked = sum(bool(_flag(column, cell)) for cell in column.cells if cell)
    return words in _LEADERS and marked <= _MOST_LEADERS


def _has_commander(column: Column, columns: Columns) -> bool:
    """Whether a column of categories picks the commander of a deck of that format's size."""
    if not {"category", "categories"} >= set(words_of(column.heading)) or not column.heading:
        return False
    counts = (count_in(columns.cell("count", row)) for row in range(len(column.cells)))
    size = sum(1 if count is None else count for count in counts)
    marked = sum(_section(cell) == COMMANDER for cell in column.cells)
    return size == _COMMANDER_DECK and 0 < marked <= _MOST_LEADERS


def _section(cell: str) -> str | None:
    """Archidekt lists a card's categories in one cell, and the first decides."""
    word = cell.lower()
    if word in _KEPT | _DROPPED:
        return MAIN if word in _KEPT else "out"
    first = cell.partition(",")[0]
    return section_of_category(first) or section_named(first)


def _has_sections(column: Column) -> bool:
    if "secondary" in words_of(column.heading):
        return False
    found = {_section(cell) for cell in column.filled}
    is_board = any(re.search("(?:side|maybe) ?board", c, re.IGNORECASE) for c in column.filled)
    if "{noDeck}" in found or (is_board and found & {"Sideboard", "Maybeboard"}):
        return True
    is_headed = column.kind in ("section", "include") or "status" in words_of(column.heading)
    if is_headed or (MAIN in found and None not in found):
        return bool(found - {MAIN, None})
    return found == {"out"} and all(cell.lower().endswith("ed") for cell in column.filled)


def read_marks(columns: Columns, row: int, entry: Entry, sheet: Sheet) -> bool:
    """Puts a row's marks on its entry. Returns whether the row is in the deck."""
    is_in = True
    has_wild_column = any(column.role == "wild" for column in columns.all)
    for column in columns.all:
        cell = column.cells[row]
        if column.role == "modifiers":
            entry.modifiers += _modifiers(column, cell)
        elif column.role == "tags" and not is_blank(cell):
            entry.tags += tuple(re.findall(r"[^\s,;/|#]+", cell))
        elif column.role == "section":
            is_in = is_in and _is_main(column, cell)
        elif column.role in ("include", "exclude", "sideboard"):
            is_in = is_in and _answer(column, cell) == (column.role == "include")
        elif column.role == "wild" and not is_blank(cell):
            entry.is_wild = _answer(column, cell)
        elif column.role in FLAGS and not is_blank(cell) and _answer(column, cell):
            entry.modifiers.append(column.role or "")
        if column.role in (None, "tags") and not has_wild_column:
            words = entry.tags if column.role else [cell]
            if any(map(_WILD.fullmatch, words)) and columns.has_playing_cards:
                entry.is_wild = True
                sheet.note(f"took a card as wild by column {column.shown} on line", entry.line)
    return is_in


def _is_main(column: Column, cell: str) -> bool:
    section = _section(cell)
    if section is None and not is_blank(cell):
        is_near = any(is_slip(cell.lower(), word) for word in ("sideboard", "maybeboard"))
        if is_near or (column.kind == "section" and column.mostly(_section)):
            raise InputError(f"{quoted(cell)} is no part of a deck; write main or sideboard")
    # Among a card's categories, Tokens is what it makes.
    return section in (None, MAIN) or (section == "Tokens" and column.kind != "section")


def _answer(column: Column, cell: str) -> bool:
    """An empty cell is a no, except among cells that only say no."""
    if not is_blank(cell):
        answer = _flag(column, cell)
    elif column.role == "include":
        given = {flag_in(other) for other in column.filled[:20]}
        answer = None if {True, False} <= given else True not in given
    else:
        answer = False
    if answer is None:
        found = quoted(cell) if cell else "the empty cell"
        raise InputError(f"{found} in column {column.shown} is unclear; write yes or no")
    return answer
