"""The table of `match`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from everyhand._files import FilePath
from everyhand._tables.keyed import KeyedTable
from everyhand._tables.view import View
from everyhand._values import plain_name, whole_number
from everyhand.holdem._match.curve import Point

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, slots=True)
class MatchRow:
    """How one bot fared. `games`, `wins` and `place` are None outside tournaments."""

    seat: int
    bot: str
    bb_per_100: float
    exact: bool
    low: float
    high: float
    vpip: float
    pfr: float
    aggression: float | None
    hands: int
    faults: int
    games: int | None
    wins: float | None
    place: float | None


class MatchTable(KeyedTable[MatchRow, int | str]):
    """A row for each bot: `table[1]` by seat, from 1, or `table["caller"]` by name."""

    _kind = "match"
    _row_type = MatchRow
    _types: ClassVar = {
        "seat": "int32",
        "bot": "string",
        "bb_per_100": "float64",
        "exact": "bool",
        "low": "float64",
        "high": "float64",
        "vpip": "float64",
        "pfr": "float64",
        "aggression": "float64",
        "hands": "int64",
        "faults": "int64",
        "games": "int64",
        "wins": "float64",
        "place": "float64",
    }
    # A table that is read from a file has none.
    _curve: tuple[Point, ...] = ()

    def _matching(self, key: object) -> list[MatchRow]:
        if isinstance(key, str):
            return [row for row in self if plain_name(row.bot) == plain_name(key)]
        seat = whole_number("seat", key, 1, max((row.seat for row in self), default=1))
        return [row for row in self if row.seat == seat]

    def plot(self, path: FilePath | None = None) -> "Figure":
        """The winnings as a matplotlib figure, also written to a `.png` or `.svg` path if given."""
        from everyhand._plots import plot

        return plot(self, "holdem._match.picture", path)

    def _views(self) -> Iterator[View]:
        from everyhand.holdem._match.views import views

        return views(self._rows)
