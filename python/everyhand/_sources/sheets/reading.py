"""Reads `.csv` and `.tsv` deck files."""

import re
from contextlib import suppress
from pathlib import Path

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.wording import some
from everyhand._cards.card import Card, check_size
from everyhand._cards.deck import Deck
from everyhand._cards.notation import read_cards
from everyhand._sources.sheets.columns import cards_in, is_blank, read_count, roles, row_cards
from everyhand._sources.sheets.rows import is_comment, read_rows
from everyhand._sources.text import at_line

_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\b|sum\b", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?")
_EMPTY_COUNT = "took an empty count as 1 on line"


def read_sheet(text: str, path: Path) -> Deck:
    rows = list(read_rows(text, path))
    sheet = _Sheet()
    is_headed = any(roles(cells) and not is_comment(cells) for _, cells in rows)
    read_row = sheet.read_headed if is_headed else sheet.read_bare
    for line, cells in rows:
        with located(at_line(path, line)):
            (sheet.read_comment if is_comment(cells) else read_row)(line, cells)
    notes = (f"{path.name}: {note} {some(items)}." for note, items in sheet.noted.items())
    return Deck(tuple(sheet.cards), name=path.stem, notes=tuple(notes))


class _Sheet:
    """The cards of the rows read so far, and what was passed over."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.noted: dict[str, dict[str, None]] = {}
        self.header: list[str] = []
        self.roles: list[str | None] = []

    def read_comment(self, line: int, cells: list[str]) -> None:
        """In a column that is ignored, the # may start a colour or a code beside a real card."""
        if self.roles and not self.roles[0] and cells[0]:
            with suppress(InputError):
                row_cards(self._by_role(cells))
                self._note("took a row with a card as a comment on line", line)

    def read_bare(self, line: int, cells: list[str]) -> None:
        """A row of a sheet without a header: cards, or a card and a count."""
        filled = list(filter(None, cells))
        if _TOTAL.match(filled[0]) and not any(map(cards_in, filled)):
            return
        if not self.cards and len(filled) == 1 and _is_title(filled[0]):
            self._note("skipped the title", quoted(filled[0]))
            return
        if cells[1:] == [""]:
            self._note(_EMPTY_COUNT, line)
        count = read_count(filled.pop()) if len(filled) == 2 and _NUMBER.fullmatch(filled[1]) else 1
        try:
            cards = read_cards(filled)
        except InputError as error:
            if self.cards:
                raise
            raise InputError(f"{error}, or add a header: card, or rank and suit") from None
        self._take(cards, count)

    def read_headed(self, line: int, cells: list[str]) -> None:
        if found := roles(cells):
            self._start_table(cells, found)
        elif self.header:
            self._read_data(line, cells)
        elif card := next(filter(cards_in, cells), None):
            raise InputError(f"{quoted(card)} is above the header; move it below, or delete it")

    def _start_table(self, header: list[str], found: list[str | None]) -> None:
        for role in set(filter(None, found)):
            if found.count(role) > 1:
                names = (quoted(n) for n, other in zip(header, found, strict=True) if other == role)
                raise InputError(f"the columns {some(names)} each give the {role}; keep one")
        self.header, self.roles = header, found

    def _read_data(self, line: int, cells: list[str]) -> None:
        used = self._by_role(cells)
        naming = [used.get(role, "") for role in ("card", "rank", "suit")]
        if _TOTAL.match(next(filter(None, cells))) and all(
            is_blank(cell) or _TOTAL.match(cell) for cell in naming
        ):
            return
        self._pass_over_other_cells(cells)
        if all(map(is_blank, used.values())):
            self._note("found no card on line", line)
            return
        cards = row_cards(used)
        if all(naming) and not cards_in(naming[0]):
            self._note("went by rank and suit, not by the card column, on line", line)
        if "count" in self.roles and not used.get("count"):
            self._note(_EMPTY_COUNT, line)
        self._take(cards, read_count(used.get("count") or "1"))

    def _by_role(self, cells: list[str]) -> dict[str, str]:
        return {role: cell for role, cell in zip(self.roles, cells, strict=False) if role}

    def _pass_over_other_cells(self, cells: list[str]) -> None:
        width = len(self.header)
        for index, cell in enumerate(cells):
            if not cell or (index < width and self.roles[index]):
                continue
            if index >= width and (_NUMBER.fullmatch(cell) or cards_in(cell)):
                raise InputError(f"{quoted(cell)} is under no heading; name its column, or move it")
            name = self.header[index] if index < width else ""
            self._note("ignored column", quoted(name) if name else index + 1)

    def _take(self, cards: list[Card], count: int) -> None:
        check_size(len(self.cards) + len(cards) * count)
        self.cards += cards * count

    def _note(self, note: str, item: object) -> None:
        self.noted.setdefault(note, {})[str(item)] = None


def _is_title(cell: str) -> bool:
    """Whether text is too unlike cards to be a slip in typing them."""
    words = re.findall(r"\w+", cell.lower())
    is_cardlike = "of" in words or cards_in(cell) or any(map(cards_in, words[:20]))
    return len(cell) > len("joker") and bool(words) and not is_cardlike
