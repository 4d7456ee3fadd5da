"""What every result table can do."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from everyhand._files import FilePath, as_path, write_whole
from everyhand._tables.view import View

if TYPE_CHECKING:
    import pyarrow as pa

Row = TypeVar("Row")
Cell = str | int | float | bool | None

_VIEWS_SHOWN = 10


class Table(Generic[Row]):
    """Immutable rows to loop over, each with an attribute for every column."""

    # The table's name in a Parquet footer, its row dataclass, and the Arrow type of each column.
    _kind: ClassVar[str]
    _row_type: ClassVar[type[Any]]
    _types: ClassVar[dict[str, str]]

    def __init__(self, rows: Iterable[Row], *, method: str, notes: Iterable[str] = ()) -> None:
        self._rows = tuple(rows)
        self._method = method
        self._notes = tuple(dict.fromkeys(notes))

    @property
    def method(self) -> str:
        """How the figures were computed."""
        return self._method

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on what was asked, which a command says on stderr. A file does not keep them."""
        return self._notes

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __reversed__(self) -> Iterator[Row]:
        return reversed(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def _columns(self) -> dict[str, list[Cell]]:
        """The columns as text formats show them."""
        names = (field.name for field in fields(self._row_type))
        return {name: list(map(attrgetter(name), self._rows)) for name in names}

    def _stored_columns(self) -> dict[str, list[Cell]]:
        """The columns as Arrow and Parquet hold them."""
        return self._columns()

    @classmethod
    def _from_stored(cls, columns: dict[str, list[Any]]) -> Iterable[Row]:
        return map(cls._row_type, *(columns[field.name] for field in fields(cls._row_type)))

    def _views(self) -> Iterable[View]:
        """The table as people read it."""
        raise NotImplementedError

    def to_arrow(self) -> "pa.Table":
        """The table with the columns and types of its Parquet file."""
        from everyhand._tables.parquet import to_arrow

        return to_arrow(self._kind, self._method, self._types, self._stored_columns())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def write_parquet(self, path: FilePath) -> None:
        """Writes the table to one file, whole or not at all."""
        from everyhand._tables.parquet import to_bytes

        write_whole(as_path(path), to_bytes(self.to_arrow()))

    def __repr__(self) -> str:
        return "\n\n".join(view.text() for view in self._first_views())

    def _repr_html_(self) -> str:
        return "\n".join(view.html() for view in self._first_views())

    def _first_views(self) -> Iterator[View]:
        views = iter(self._views())
        yield from islice(views, _VIEWS_SHOWN)
        if next(views, None):
            yield View(f"... and more: {len(self):,} rows in all", [], [])
