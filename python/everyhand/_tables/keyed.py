"""Tables whose rows can be looked up."""

from typing import Generic, TypeVar

from everyhand._errors import InputError, MissingRowError, quoted
from everyhand._tables.table import Row, Table

Key = TypeVar("Key")


class KeyedTable(Table[Row], Generic[Row, Key]):
    def __getitem__(self, key: Key) -> Row:
        try:
            rows = self._matching(key)
        except InputError as error:
            raise MissingRowError(str(error)) from None
        if len(rows) == 1:
            return rows[0]
        if not rows:
            raise MissingRowError(f"the table has no row for {quoted(key)}")
        several = f"the table has several rows for {quoted(key)}; loop over them, or use to_arrow()"
        raise MissingRowError(self._how_to_narrow(rows) or several)

    def __contains__(self, item: object) -> bool:
        """Whether the table has this row, or any row for this key."""
        if isinstance(item, self._row_type):
            return item in self._rows
        try:
            return bool(self._matching(item))
        except InputError:
            return False

    def _matching(self, key: object) -> list[Row]:
        """May raise an `InputError` that says what is wrong with the key."""
        raise NotImplementedError

    def _how_to_narrow(self, rows: list[Row]) -> str | None:
        """What to say where a fuller key would tell these rows apart."""
        return None

    def _at(self, index: int) -> list[Row]:
        return [self._rows[index]] if -len(self) <= index < len(self) else []


def split_key(key: object) -> tuple[object, object]:
    """The two parts of a key, of which the first may be left out."""
    return (key[0], key[1]) if isinstance(key, tuple) and len(key) == 2 else (None, key)
