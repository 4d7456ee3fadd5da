"""The table of `holdem outs`."""

from collections.abc import Iterator

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._tables.table import KeyedTable
from everyhand._tables.view import View
from everyhand.holdem._cards import read_plain
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._commands.outs.view import views


class OutsTable(KeyedTable[OutsRow, int | str | tuple[str, str]]):
    """A row for each card that can come next, and one for each event and street.

    Look up a card as `table["Ah"]`, an event as `table["hit", "river"]`, or any row as `table[0]`.
    """

    _kind = "outs"
    _row_type = OutsRow

    def _how_to_narrow(self, rows: list[OutsRow]) -> str | None:
        if rows[0].card or len({row.street for row in rows}) < len(rows):
            return None
        return f"name a street, as in table[{rows[-1].event!r}, {rows[-1].street!r}]"

    def _matching(self, key: object) -> list[OutsRow]:
        if isinstance(key, int):
            return self._at(key)
        name, street = key if isinstance(key, tuple) and len(key) == 2 else (key, None)
        rows = [row for row in self if street in (None, row.street)]
        try:
            card = " ".join(read_plain(str(name)))
        except InputError:
            return [row for row in rows if plain_name(row.event) == plain_name(str(name))]
        return [row for row in rows if row.card == card]

    def _views(self) -> Iterator[View]:
        return views(self)
