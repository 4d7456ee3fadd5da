"""The table of `equity`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from everyhand._errors import InputError, MissingRowError, quoted
from everyhand._files import FilePath
from everyhand._tables.table import Table
from everyhand._tables.view import View
from everyhand._values import choose, whole_number
from everyhand.holdem._cards import STREETS

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, slots=True)
class EquityRow:
    """One player on one street. `low` and `high` bound `equity`, and are None where it is exact."""

    player: int
    range: str
    combos: int
    win: float
    tie: float
    equity: float
    deals: int
    exact: bool
    low: float | None
    high: float | None
    street: str
    board: str
    dead: str


class EquityTable(Table[EquityRow]):
    """A row for each street and player.

    The first player's is `table[1]`, or with several streets `table["flop", 1]`.
    """

    _kind = "equity"
    _row_type = EquityRow
    _types: ClassVar = {
        "player": "int32",
        "range": "string",
        "combos": "int32",
        "win": "float64",
        "tie": "float64",
        "equity": "float64",
        "deals": "int64",
        "exact": "bool",
        "low": "float64",
        "high": "float64",
        "street": "string",
        "board": "string",
        "dead": "string",
    }

    def __init__(self, rows: Iterable[EquityRow], *, method: str, notes: Iterable[str] = ()):
        super().__init__(rows, method=method)
        self._notes = tuple(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on what was asked, such as those of its ranges. A file does not keep them."""
        return self._notes

    def __getitem__(self, key: int | tuple[str, int]) -> EquityRow:
        name, number = key if isinstance(key, tuple) and len(key) == 2 else (None, key)
        try:
            streets = {street: street for street in STREETS.values()}
            street = None if name is None else choose("street", name, streets)
            player = whole_number("player", number, 1, max((r.player for r in self), default=1))
        except InputError as error:
            raise MissingRowError(str(error)) from None
        rows = [row for row in self if row.player == player and street in (None, row.street)]
        if len(rows) == 1:
            return rows[0]
        if not rows:
            raise MissingRowError(f"the table has no row for {quoted(key)}")
        if len({row.street for row in rows}) > 1:
            raise MissingRowError(
                "the table has several streets; "
                f"name one, as in table[{rows[-1].street!r}, {player}]"
            )
        raise MissingRowError("the table holds several jobs; loop over its rows, or use to_arrow()")

    def plot(self, path: FilePath | None = None) -> "Figure":
        """The table as a matplotlib figure, also written to a `.png` or `.svg` path if given."""
        from everyhand._plots import plot

        return plot(self, "holdem._equity.picture", path)

    def _views(self) -> Iterator[View]:
        from everyhand.holdem._equity.views import views

        return views(self)
