"""The columns that describe a card, or leave it out of the deck.

Each is a flag, which holds yes or no; has the role modifiers, tags or section; or else is an
attribute. Several columns may have the same role.
"""

import re

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._cards.card import MODIFIERS, Value
from everyhand._sources.names import is_typo
from everyhand._sources.sections import (
    COMMANDER,
    MAIN,
    MAYBEBOARD,
    NO_DECK,
    SIDEBOARD,
    TOKENS,
    section_named,
    section_of_category,
)
from everyhand._sources.sheets.cells import (
    NUMBER,
    count_in,
    flag_in,
    is_blank,
    is_count,
    modifiers_in,
    number_readings,
)
from everyhand._sources.sheets.columns import Column, Columns
from everyhand._sources.sheets.entries import Sheet, SheetEntry
from everyhand._sources.sheets.headings import kinds_in, words_of

MODIFIER_KINDS = ("enhancement", "edition", "seal")
# Flags that say what a card is, and flags that say whether it is in the deck.
CARD_FLAGS = ("wild", "joker", "stone", "debuffed")
_DECK_FLAGS = ("include", "exclude", "sideboard")

# Commanders and companions start outside the deck.
_LEADER_HEADINGS = (["commander"], ["companion"], ["cmdr"])
_MOST_LEADERS = 2
_COMMANDER_DECK = 100

_MODIFIER_WORDS = {word for words in MODIFIERS.values() for word in words} | {"holo", "poly"}
_KEPT = {"in", "include", "included", "keep", "kept", "active", "in deck"}
_DROPPED = {"out", "exclude", "excluded", "cut", "remove", "removed", "inactive", "destroyed"}
# The section of a dropped card.
_OUT = "out"
_WILD = re.compile(r"(?:m_)?wild(?: ?card)?", re.IGNORECASE)
_BOARD = re.compile("(?:side|maybe) ?board", re.IGNORECASE)


def find_details(columns: Columns) -> None:
    """Gives a role to each remaining column that is more than an attribute."""
    for column in columns.unassigned():
        if flag := _flag_role(column, columns):
            column.role = flag
        elif columns.has_playing_cards and _has_modifiers(column):
            column.role = "modifiers"
        elif _has_sections(column) or _has_commander(column, columns):
            column.role = "section"
        elif column.kind == "tags":
            column.role = "tags"


def _flag_role(column: Column, columns: Columns) -> str | None:
    answers = [_flag(column, cell) for cell in column.values]
    are_mostly_answers = bool(answers) and 2 * answers.count(None) <= len(answers)
    if are_mostly_answers and _picks_leaders(column):
        return "exclude"
    if column.kind == "sideboard" and _has_sideboard_copies(column, columns):
        return None
    # On named cards, Wild and Stone are ordinary columns.
    flags = {*_DECK_FLAGS, *CARD_FLAGS} if columns.has_playing_cards else {*_DECK_FLAGS, "joker"}
    if column.kind in flags and (are_mostly_answers or _must_be_flag(column)):
        return column.kind
    are_all_answers = bool(answers) and None not in answers
    if column.kind in (None, "attribute") and are_all_answers and _is_nearly_flag(column, flags):
        raise InputError(
            f"column {column.shown} may change the deck; head it wild, include or exclude "
            "if so, or else give it a heading without such a word"
        )
    return None


def _flag(column: Column, cell: str) -> bool | None:
    """A cell may also repeat its heading, as `wild` does under Wild."""
    if cell.lower() == column.heading.lower():
        return True
    answer = flag_in(cell)
    if column.kind in ("wild", "joker", "stone") and not answer:
        words = modifiers_in(cell)
        if not words:
            return False
        if words == [column.kind]:
            return True
    return answer


def _picks_leaders(column: Column) -> bool:
    """Whether it picks the commander or the companion, and not all the cards that could be."""
    words = [word.removesuffix("s") for word in words_of(column.heading) if word != "is"]
    picked = sum(bool(_flag(column, cell)) for cell in column.cells if cell)
    return words in _LEADER_HEADINGS and picked <= _MOST_LEADERS


def _has_sideboard_copies(column: Column, columns: Columns) -> bool:
    """Whether it counts further copies. Refuses ones and zeros, which could be yes and no."""
    if not column.mostly(is_count):
        return False
    count = columns.by_role.get("count")
    if set(column.values) - {"0", "1"} or (count and "main" in count.heading.lower()):
        return True
    if count and "1" in column.values:
        raise InputError(
            f"column {column.shown} may hold copies or answers; write yes and no in it, "
            "or give it another heading"
        )
    return False


def _must_be_flag(column: Column) -> bool:
    """Under these headings, a cell that is neither yes nor no is a mistake."""
    words = words_of(column.heading)
    is_explicit = column.kind == "wild" or words in (["include"], ["exclude"], ["removed"])
    return is_explicit and not _has_sections(column)


def _is_nearly_flag(column: Column, flags: set[str]) -> bool:
    """Whether the heading is a misspelt flag, or has one among its words."""
    words = words_of(column.heading)
    return (
        any(is_typo(word, flag) for word in words for flag in ("include", "exclude"))
        or ("wild" in flags and sorted("wild") in map(sorted, words))
        or "deck" in words
        or not flags.isdisjoint(kinds_in(column.heading))
    )


def _has_modifiers(column: Column) -> bool:
    if column.kind == "enhancement":
        return True
    words = {word for cell in column.values for word in _modifiers(column, cell)}
    if not words <= _MODIFIER_WORDS:
        return False
    if column.kind in MODIFIER_KINDS or words_of(column.heading) in (["modifier"], ["modifiers"]):
        return True
    # Gold and steel may be anything, but these change the odds.
    return "wild" in words or "stone" in words


def _modifiers(column: Column, cell: str) -> list[str]:
    words = [re.sub("[ _]seal$", "-seal", word) for word in modifiers_in(cell)]
    if column.kind == "seal":
        return [word.removesuffix("-seal") + "-seal" for word in words]
    return words


def _has_sections(column: Column) -> bool:
    words = words_of(column.heading)
    if "secondary" in words:
        return False
    found = {_section(cell) for cell in column.values}
    names_board = any(map(_BOARD.search, column.values)) and found & {SIDEBOARD, MAYBEBOARD}
    if NO_DECK in found or names_board:
        return True
    is_headed = column.kind in ("section", "include") or "status" in words
    if is_headed or (MAIN in found and None not in found):
        return bool(found - {MAIN, None})
    # Words such as `removed` are clear under any heading, unlike `out` or `cut`.
    return found == {_OUT} and all(cell.lower().endswith("ed") for cell in column.values)


def _has_commander(column: Column, columns: Columns) -> bool:
    """Whether a column of categories picks the commander of a deck of that format's size."""
    if not column.heading or not set(words_of(column.heading)) <= {"category", "categories"}:
        return False
    counts = (count_in(columns.cell("count", index)) for index in range(len(column.cells)))
    size = sum(1 if count is None else count for count in counts)
    picked = sum(_section(cell) == COMMANDER for cell in column.cells)
    return size == _COMMANDER_DECK and 0 < picked <= _MOST_LEADERS


def _section(cell: str) -> str | None:
    if cell.lower() in _KEPT:
        return MAIN
    if cell.lower() in _DROPPED:
        return _OUT
    # Archidekt lists a card's categories in one cell, and the first decides.
    first = cell.partition(",")[0]
    return section_of_category(first) or section_named(first)


def read_details(entry: SheetEntry, index: int, columns: Columns, sheet: Sheet) -> None:
    """Gives an entry the modifiers, tags and flags of its row."""
    has_wild_column = any(column.role == "wild" for column in columns.all)
    for column in columns.all:
        cell = column.cells[index]
        if column.role == "modifiers":
            entry.modifiers += _modifiers(column, cell)
        elif column.role == "tags" and not is_blank(cell):
            entry.tags += tuple(re.findall(r"[^\s,;/|#]+", cell))
        elif column.role == "wild" and not is_blank(cell):
            entry.is_wild = _answer(column, cell)
        elif column.role in CARD_FLAGS and not is_blank(cell) and _answer(column, cell):
            entry.modifiers.append(column.role)
        if column.role in (None, "tags") and not has_wild_column:
            words = entry.tags if column.role == "tags" else [cell]
            if any(map(_WILD.fullmatch, words)) and columns.has_playing_cards:
                entry.is_wild = True
                sheet.remark(f"took a card as wild by column {column.shown} on line", entry.line)


def is_kept(index: int, columns: Columns) -> bool:
    """Whether no column leaves the row out of the deck."""
    for column in columns.all:
        cell = column.cells[index]
        if column.role == "section" and not _is_main(column, cell):
            return False
        if column.role == "include" and not _answer(column, cell):
            return False
        if column.role in ("exclude", "sideboard") and _answer(column, cell):
            return False
    return True


def _is_main(column: Column, cell: str) -> bool:
    section = _section(cell)
    if section is None and not is_blank(cell):
        is_near = any(is_typo(cell.lower(), word) for word in ("sideboard", "maybeboard"))
        if is_near or (column.kind == "section" and column.mostly(_section)):
            raise InputError(f"{quoted(cell)} is no part of a deck; write main or sideboard")
    # Among a card's categories, Tokens is what it makes.
    return section in (None, MAIN) or (section == TOKENS and column.kind != "section")


def _answer(column: Column, cell: str) -> bool:
    answer = _blank_answer(column) if is_blank(cell) else _flag(column, cell)
    if answer is None:
        found = quoted(cell) if cell else "the empty cell"
        raise InputError(f"{found} in column {column.shown} is unclear; write yes or no")
    return answer


def _blank_answer(column: Column) -> bool | None:
    """No, except that under Include it is whichever answer the other cells do not give."""
    if column.role != "include":
        return False
    given = {flag_in(cell) for cell in column.values[:20]}
    if True in given and False in given:
        return None
    return True not in given


def read_attributes(columns: Columns, entries: dict[int, SheetEntry], sheet: Sheet) -> None:
    """`entries` are by row. Other rows, such as one of units, do not make a column text."""
    taken = {"name", "tags", "rank", "suit"}
    for column in columns.all:
        if column.role not in (None, "section"):
            continue
        cells = {i: column.cells[i] for i in entries if not is_blank(column.cells[i])}
        if not cells:
            continue
        key = " ".join(column.heading.split()) or f"column {column.number}"
        while plain_name(key) in taken:
            key += f" {column.number}"
        taken.add(plain_name(key))
        sheet.describe("kept as attributes:", quoted(key))
        numbers = _numbers(set(cells.values()), column, sheet)
        for index, cell in cells.items():
            entries[index].attributes += ((key, numbers.get(cell, cell)),)


def _numbers(cells: set[str], column: Column, sheet: Sheet) -> dict[str, Value]:
    """The number in each cell, or nothing if the column is text."""
    readings = number_readings(cells)
    if len(readings) == 1:
        return readings[0]
    if readings:
        sheet.remark("1.000 or 1,000 reads two ways, so this is text: column", column.shown)
    elif column.mostly(NUMBER.fullmatch):
        sheet.remark("not every cell is a number, so this is text: column", column.shown)
    return {}
