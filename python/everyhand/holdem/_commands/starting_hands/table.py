"""The table of `starting_hands`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError, quoted
from everyhand._tables.table import KeyedTable, PlottedTable
from everyhand._tables.view import View
from everyhand.holdem._cards import starting_hand
from everyhand.holdem._commands.starting_hands.rows import StartingHandRow
from everyhand.holdem._commands.starting_hands.view import views
from everyhand.holdem._ranges.range import Range

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture


class StartingHandTable(PlottedTable[StartingHandRow], KeyedTable[StartingHandRow, str]):
    """169 rows, in the order of the grid. Look one up as `table["AKs"]` or `table["Ah Kh"]`."""

    _kind = "starting_hands"
    _row_type = StartingHandRow

    def _matching(self, key: object) -> list[StartingHandRow]:
        holdings = Range(key)._weights if isinstance(key, str) else ()
        names = {starting_hand(*holding) for holding in holdings}
        if len(names) != 1:
            raise InputError(f"{quoted(key)} is not one starting hand; write AA, AKs or AKo")
        return [row for row in self if row.hand in names]

    def _picture(self) -> "Picture":
        from everyhand.holdem._commands.starting_hands.plot import picture_of

        return picture_of(self)

    def _views(self) -> Iterator[View]:
        return views(self)
