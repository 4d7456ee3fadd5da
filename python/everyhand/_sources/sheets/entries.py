"""What a sheet says, before its ranks and suits are known."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, located
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import some
from everyhand._cards.card import Value
from everyhand._cards.rules import Rules
from everyhand._cards.scheme import Scheme
from everyhand._sources.sections import MAIN
from everyhand._sources.text import at_line

NO_CARD = "the row names no card; add one, or delete the row"


@dataclass
class SheetEntry:
    """One row of a table, or one cell of a grid."""

    line: int
    count: int = 1
    # The copies that the row lists outside the deck, as in a sideboard.
    left_out: int = 0
    card: str = ""
    rank: str = ""
    suit: str = ""
    name: str = ""
    # Whether `card` may be a name instead of cards.
    may_be_name: bool = False
    is_wild: bool | None = None
    modifiers: list[str] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    attributes: tuple[tuple[str, Value], ...] = ()

    @property
    def title(self) -> str:
        return self.card or self.name

    @property
    def is_unidentified(self) -> bool:
        return not (self.card or self.name or self.rank or self.suit)


class Total(NamedTuple):
    """A row that says Total."""

    line: int
    label: str
    cards: int
    # Whether the rows of its own table add up to it.
    fits_table: bool = False


@dataclass
class Sheet:
    """What has been read of a sheet so far."""

    path: Path
    entries: list[SheetEntry] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    rules: Rules | None = None
    # What the file itself lists: the whole scheme, or ranks and suits as the options give them.
    scheme: Scheme | None = None
    ranks: list[str] | None = None
    suits: list[str] | None = None
    # The headings of the columns that say more than which cards there are.
    other_columns: list[str] = field(default_factory=list)
    lines_without_cards: list[int] = field(default_factory=list)
    # The section of the last heading, even in an earlier table, and the line of its last card.
    section: str = MAIN
    last_line: int | None = None
    _noted: dict[tuple[str, NoteKind], dict[str, None]] = field(default_factory=dict)

    def at(self, line: int) -> AbstractContextManager[None]:
        return located(at_line(self.path, line))

    def error(self, line: int, problem: str, *fixes: str | Fix) -> InputError:
        return InputError(problem, *fixes).found_in(at_line(self.path, line))

    def remark(self, note: str, item: object) -> None:
        """Something was left out or assumed. One note lists all the items that it is given."""
        self._noted.setdefault((note, NoteKind.REMARK), {})[str(item)] = None

    def describe(self, note: str, item: object) -> None:
        """Only says how the sheet was read."""
        self._noted.setdefault((note, NoteKind.READING), {})[str(item)] = None

    @property
    def notes(self) -> list[Note]:
        return [
            Note(f"{self.path.name}: {note} {some(items)}.", kind)
            for (note, kind), items in self._noted.items()
        ]
