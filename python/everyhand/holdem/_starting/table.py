"""The table of `starting_hands`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from everyhand._errors import InputError, quoted
from everyhand._files import FilePath
from everyhand._tables.keyed import KeyedTable
from everyhand._tables.view import View
from everyhand.holdem._cards import starting_hand
from everyhand.holdem._ranges.range import Range

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, slots=True)
class StartingHandRow:
    """One starting hand. `low` and `high` bound `equity`, and are None where it is exact."""

    hand: str
    win: float
    tie: float
    equity: float
    exact: bool
    low: float | None
    high: float | None
    sklansky_group: int | None
    position: str
    opponents: int
    deals: int


class StartingHandTable(KeyedTable[StartingHandRow, str]):
    """169 rows, in the order of the grid. Look one up as `table["AKs"]` or `table["Ah Kh"]`."""

    _kind = "starting_hands"
    _row_type = StartingHandRow
    _types: ClassVar = {
        "hand": "string",
        "win": "float64",
        "tie": "float64",
        "equity": "float64",
        "exact": "bool",
        "low": "float64",
        "high": "float64",
        "sklansky_group": "int32",
        "position": "string",
        "opponents": "int32",
        "deals": "int64",
    }

    def _matching(self, key: object) -> list[StartingHandRow]:
        holdings = Range(key)._weights if isinstance(key, str) else ()
        names = {starting_hand(*holding) for holding in holdings}
        if len(names) != 1:
            raise InputError(f"{quoted(key)} is not one starting hand; write AA, AKs or AKo")
        return [row for row in self if row.hand in names]

    def plot(self, path: FilePath | None = None) -> "Figure":
        """The table as a matplotlib figure, also written to a `.png` or `.svg` path if given."""
        from everyhand._plots import plot

        return plot(self, "holdem._starting.picture", path)

    def _views(self) -> Iterator[View]:
        from everyhand.holdem._starting.views import views

        return views(self)
