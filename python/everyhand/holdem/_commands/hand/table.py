"""The table of `holdem hand`."""

from collections.abc import Iterator

from everyhand._base.errors import InputError, quoted
from everyhand._tables.table import KeyedTable
from everyhand._tables.view import View
from everyhand.holdem._commands.hand.rows import HandRow
from everyhand.holdem._commands.hand.view import view


class HandTable(KeyedTable[HandRow, int]):
    """One row, which is `table[0]`. A folder of saved tables has a row for each."""

    _kind = "hand"
    _row_type = HandRow

    def _matching(self, key: object) -> list[HandRow]:
        if not isinstance(key, int):
            raise InputError(f"the table has no row for {quoted(key)}; the first is table[0]")
        return self._at(key)

    def _views(self) -> Iterator[View]:
        return map(view, self)
