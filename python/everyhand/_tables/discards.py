"""The table of `discard`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from everyhand._category import Category, category_named
from everyhand._tables.keyed import KeyedTable, split_key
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


class DiscardTable(KeyedTable[DiscardRow, Category | str | tuple[int, Category | str]]):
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

    def _matching(self, key: object) -> list[DiscardRow]:
        discards, name = split_key(key)
        target = str(category_named(name))
        best = (row for row in self if row.choice == 1 and row.target == target)
        return [row for row in best if discards in (None, row.discards)]

    def _how_to_narrow(self, rows: list[DiscardRow]) -> str | None:
        if len({row.discards for row in rows}) == 1:
            return None
        example = f"table[{rows[0].discards}, {rows[0].target!r}]"
        return f"the table has several numbers of discards; name one, as in {example}"

    def _views(self) -> Iterator[View]:
        from everyhand._discards.views import views

        return views(self)
