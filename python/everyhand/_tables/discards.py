"""The table of `discard`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from everyhand._category import Category, category_named
from everyhand._errors import MissingRowError, quoted
from everyhand._tables.table import Table
from everyhand._tables.view import View


@dataclass(frozen=True, slots=True)
class DiscardRow:
    """One choice of cards to throw for one target. `low` and `high` are None where it is exact."""

    target: str
    discards: int
    choice: int
    discard: str
    probability: float
    exact: bool
    low: float | None
    high: float | None
    deck: str
    hand: str
    hand_size: int
    pile: str
    rules: str


class DiscardTable(Table[DiscardRow]):
    """A row for each number of discards, target and choice.

    The best choice is `table["flush"]`, or with several numbers of discards `table[2, "flush"]`.
    """

    _kind = "discard"
    _row_type = DiscardRow
    _types: ClassVar = {
        "target": "string",
        "discards": "int32",
        "choice": "int32",
        "discard": "string",
        "probability": "float64",
        "exact": "bool",
        "low": "float64",
        "high": "float64",
        "deck": "string",
        "hand": "string",
        "hand_size": "int32",
        "pile": "string",
        "rules": "string",
    }

    def __getitem__(self, key: Category | str | tuple[int, Category | str]) -> DiscardRow:
        discards, name = key if isinstance(key, tuple) and len(key) == 2 else (None, key)
        try:
            target = str(category_named(name))
        except ValueError as error:
            raise MissingRowError(str(error)) from None
        best = (row for row in self if row.choice == 1 and row.target == target)
        rows = [row for row in best if discards in (None, row.discards)]
        if len(rows) == 1:
            return rows[0]
        if not rows:
            raise MissingRowError(f"the table has no row for {quoted(key)}")
        if len({row.discards for row in rows}) > 1:
            raise MissingRowError(
                "the table has several numbers of discards; "
                f"name one, as in table[{rows[0].discards}, {target!r}]"
            )
        raise MissingRowError("the table holds several jobs; loop over its rows, or use to_arrow()")

    def _views(self) -> Iterator[View]:
        from everyhand._discards.views import views

        return views(self)
