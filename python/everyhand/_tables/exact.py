"""Tables whose integers may outgrow 64 bits."""

from collections.abc import Iterable
from typing import Any, ClassVar

from everyhand._tables.table import Cell, Row, Table

INT64_LIMIT = 2**63


def integer_types(names: tuple[str, ...]) -> dict[str, str]:
    return dict.fromkeys(names, "int64") | {f"{name}_exact": "decimal" for name in names}


class ExactTable(Table[Row]):
    """Stores each of `_integers` twice: as an int64 where `total` fits one, and as a decimal."""

    _integers: ClassVar[tuple[str, ...]]

    def _stored_columns(self) -> dict[str, list[Cell]]:
        columns: dict[str, list[Any]] = self._columns()
        fits = [total < INT64_LIMIT for total in columns["total"]]
        for name in self._integers:
            columns[f"{name}_exact"] = columns[name]
            pairs = zip(fits, columns[name], strict=True)
            columns[name] = [cell if fit else None for fit, cell in pairs]
        return columns

    @classmethod
    def _from_stored(cls, columns: dict[str, list[Any]]) -> Iterable[Row]:
        exact = {name: list(map(int, columns[f"{name}_exact"])) for name in cls._integers}
        return super()._from_stored(columns | exact)
