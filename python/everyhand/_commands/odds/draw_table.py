"""The table that `odds --matches` writes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from everyhand._base.errors import InputError
from everyhand._base.wording import counted
from everyhand._commands.odds.view import answer_text
from everyhand._tables.columns import Cell
from everyhand._tables.table import Table
from everyhand._tables.view import View

if TYPE_CHECKING:
    import pyarrow as pa

    from everyhand._tables.stored import StoredTable

ALL, SAMPLE = "all", "uniform sample"
_ROWS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class DrawRow:
    """One draw. It has a tuple of cards for each part, or `cards`, and each question's answer."""

    _cells: tuple[tuple[str, Any], ...]

    def __getattr__(self, name: str) -> Any:
        for column, cell in () if name.startswith("_") else self._cells:
            if column == name:
                return cell
        raise AttributeError(f"the row has no column {name!r}")


class DrawTable(Table[DrawRow]):
    """Draws that match some questions. `method` is `all`, or `uniform sample`."""

    _kind = "matches"
    _row_type = DrawRow

    def __init__(self, stored: "pa.Table", footer: dict[str, str]) -> None:
        # A million rows are small and quick in Arrow, so objects are made only on demand.
        self._stored, self._footer = stored, footer
        self._method, self._notes = footer.get("method", ""), ()

    @classmethod
    def _from_file(cls, stored: "StoredTable") -> Self:
        return cls(stored._file.read(use_threads=False), stored.footer)

    @classmethod
    def _joined(cls, tables: Sequence[Self]) -> Self:
        if tables[1:]:
            raise InputError(
                "files of matches cannot be joined, as the result would be no sample; name one"
            )
        return tables[0]

    @property
    def matching(self) -> int:
        """How many draws match. A sample has fewer rows."""
        if "matching" not in self._footer:
            raise InputError("the file does not say how many draws match; write it again")
        return int(self._footer["matching"])

    @cached_property
    def _rows(self) -> tuple[DrawRow, ...]:  # type: ignore[override]
        return tuple(self)

    def __iter__(self) -> Iterator[DrawRow]:
        for batch in self._stored.to_batches(1 << 12):
            for row in batch.to_pylist():
                yield DrawRow(tuple((name, _frozen(cell)) for name, cell in row.items()))

    def __len__(self) -> int:
        return len(self._stored)

    def to_arrow(self) -> "pa.Table":
        """The table with the columns and types of its Parquet file."""
        return self._stored

    def _columns(self) -> dict[str, list[Cell]]:
        return _with_cards_as_text(self._stored)

    def _views(self) -> Iterable[View]:
        columns = _with_cards_as_text(self._stored.slice(0, _ROWS_SHOWN))
        cells: Iterable[Any] = zip(*columns.values(), strict=True)
        more = f"These are the first {_ROWS_SHOWN} rows. --format csv prints them all."
        yield View(
            title=self._title(),
            headers=list(columns),
            rows=[list(map(answer_text, row)) for row in cells],
            remarks=[more] if len(self) > _ROWS_SHOWN else [],
            left=range(len(columns)),
        )

    def _title(self) -> str:
        footer = self._footer
        if "matching" not in footer:
            return f"{counted(len(self), 'matching draw')}, which may be a sample"
        extent = counted(self.matching, "matching draw")
        if self.method == SAMPLE:
            extent = f"a uniform sample of {len(self):,} from {extent}, seed {footer['seed']}"
        questions = "; ".join(json.loads(footer["questions"]).values())
        return f"{questions} ({footer['deck']}): {extent}"


def _frozen(cell: object) -> object:
    return tuple(cell) if isinstance(cell, list) else cell


def _with_cards_as_text(stored: "pa.Table") -> dict[str, list[Cell]]:
    return {
        name: [" ".join(cell) if isinstance(cell, list) else cell for cell in column.to_pylist()]
        for name, column in zip(stored.column_names, stored.columns, strict=True)
    }
