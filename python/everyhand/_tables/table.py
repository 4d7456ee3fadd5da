"""What every result table can do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from everyhand._base.errors import InputError, MissingRowError, quoted, require
from everyhand._base.files import ONE_WRITER, FilePath, as_path, write_whole
from everyhand._base.notes import matched_words
from everyhand._tables.columns import Cell, declared_types, from_stored, stored_types, to_stored
from everyhand._tables.targets import COUNT_KIND, check_table_target, checked_picture, counted_jobs
from everyhand._tables.view import Brief, View

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    import pyarrow as pa
    from matplotlib.figure import Figure

    from everyhand._tables.plot_style import Picture
    from everyhand._tables.stored import StoredTable

Row = TypeVar("Row")
Key = TypeVar("Key")
# Turns the stored columns of one format version into those of the next.
Upgrade = Callable[[dict[str, list[Any]]], dict[str, list[Any]]]

_VIEWS_SHOWN = 10


class Table(Generic[Row]):
    """Immutable rows to loop over, each with an attribute for every column."""

    # The table's name in a Parquet footer, and the dataclass whose fields are its columns.
    _kind: ClassVar[str]
    _row_type: ClassVar[type]
    # One for each change of the columns since version 1, oldest first. Never edit or drop one.
    _upgrades: ClassVar[tuple[Upgrade, ...]] = ()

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
        """Remarks on what was asked, which commands print on stderr. Files do not keep them."""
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
        return {name: list(map(attrgetter(name), self._rows)) for name in self._declared()}

    def _declared(self) -> dict[str, str]:
        """The type of each of those columns."""
        return declared_types(self._row_type)

    @classmethod
    def _version(cls) -> int:
        return len(cls._upgrades) + 1

    @classmethod
    def _from_stored(cls, columns: dict[str, list[Any]]) -> Iterable[Row]:
        return map(cls._row_type, *from_stored(declared_types(cls._row_type), columns).values())

    @classmethod
    def _from_file(cls, stored: "StoredTable") -> Self:
        return cls(stored.rows(), method=stored.method)

    @classmethod
    def _joined(cls, tables: Sequence[Self]) -> Self:
        method = joined_methods(table.method for table in tables)
        return cls((row for table in tables for row in table), method=method)

    def _views(self) -> Iterable[View]:
        """The table as people read it."""
        raise NotImplementedError

    def _titled_views(self) -> Iterator[View]:
        """The views. The first also says what the words of the question matched."""
        matched = matched_words(self._notes)
        for view in self._views():
            yield replace(view, matched=matched)
            matched = []

    def _brief(self) -> Brief | None:
        """For a report. None where the title of the first view is the answer."""
        return None

    def _brief_of_several(self) -> Brief | None:
        """As `_brief`, where the rows differ in their deck, rules or question."""
        return None

    def report(self, format: str = "html", *, command: Sequence[str] | None = None) -> str:
        """The table as a document to hand over, which needs no other file.

        Args:
            format: `"html"` or `"md"`.
            command: The arguments of an `everyhand` command that repeats it, to be shown.
        """
        from everyhand._tables.report.files import report_text

        return report_text(self, format, command)

    def write_report(
        self, path: FilePath, *, command: Sequence[str] | None = None, overwrite: bool = False
    ) -> None:
        """Writes `report` to an `.html` or `.md` file, whole or not at all.

        Without `overwrite`, it replaces only a report that nobody has edited.
        """
        from everyhand._tables.report.files import write_report

        write_report(self, path, command, overwrite=overwrite)

    def to_arrow(self) -> "pa.Table":
        """The table with the columns and types of its Parquet file."""
        from everyhand._tables.parquet import to_arrow

        declared = self._declared()
        footer = {
            "format_version": str(self._version()),
            "table": self._kind,
            "method": self._method,
        }
        return to_arrow(footer, stored_types(declared), to_stored(declared, self._columns()))

    def to_pandas(self) -> "pd.DataFrame":
        """The table as a data frame. Where a total reaches 2^63, counts are Python integers."""
        require("pandas", "pandas")
        from everyhand._tables.frames import to_pandas

        return to_pandas(self.to_arrow())

    def to_polars(self) -> "pl.DataFrame":
        """The table as a data frame. Where a total reaches 2^63, counts are `Int128`."""
        require("polars", "polars")
        from everyhand._tables.frames import to_polars

        return to_polars(self.to_arrow())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def write_parquet(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Writes the table to one file, whole or not at all.

        Without `overwrite`, it replaces only a table of this kind that has no added columns.
        """
        from everyhand._tables.parquet import to_bytes

        target, stored = as_path(path), self.to_arrow()
        jobs = counted_jobs(stored) if self._kind == COUNT_KIND else []
        with ONE_WRITER:
            check_table_target(target, type(self), jobs, overwrite=overwrite)
            write_whole(target, to_bytes(stored))

    def __repr__(self) -> str:
        return "\n\n".join(view.text() for view in self._first_views())

    def _repr_html_(self) -> str:
        return "\n".join(view.html() for view in self._first_views())

    def _first_views(self) -> Iterator[View]:
        views = self._titled_views()
        yield from islice(views, _VIEWS_SHOWN)
        if next(views, None):
            yield View(f"... and more: {len(self):,} rows in all", [], [])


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


class RankedTable(KeyedTable[Row, int]):
    """Its rows come best first, and are looked up by index."""

    def _matching(self, key: object) -> list[Row]:
        return self._at(key) if isinstance(key, int) else []


def joined_methods(methods: Iterable[str]) -> str:
    """The `method` of a table whose rows came by these. Each may be such a list already."""
    return ", ".join(sorted({name for method in methods for name in method.split(", ") if name}))


def runs(rows: Iterable[Row], is_first: Callable[[Row], bool]) -> list[list[Row]]:
    """The rows of each of the tables that were read as one."""
    found: list[list[Row]] = []
    for row in rows:
        if not found or is_first(row):
            found.append([])
        found[-1].append(row)
    return found


def split_key(key: object) -> tuple[object, object]:
    """The two parts of a key, of which the first may be left out."""
    return (key[0], key[1]) if isinstance(key, tuple) and len(key) == 2 else (None, key)


class PlottedTable(Table[Row]):
    def plot(self, path: FilePath | None = None, *, overwrite: bool = False) -> "Figure":
        """The table as a matplotlib figure, also written to a `.png` or `.svg` path if given.

        Without `overwrite`, it replaces only a picture.
        """
        target = None if path is None else checked_picture(path, overwrite=overwrite)
        require("matplotlib", "plot")
        if not self:
            raise InputError("the table has no rows to plot")
        picture = self._picture()
        if target:
            write_picture(picture, target)
        return picture

    def _picture(self) -> "Picture":
        """Imports the command's `plot` module, which needs matplotlib."""
        raise NotImplementedError


def write_picture(picture: "Picture", target: Path) -> None:
    write_whole(target, picture.to_bytes(target.suffix.lower()[1:]))
