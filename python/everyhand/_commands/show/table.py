"""The tables of `show`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from everyhand._commands.show.rows import (
    ComparisonRow,
    Histograms,
    SummaryRow,
    by_count,
)
from everyhand._commands.show.view import comparison_view, summary_views
from everyhand._tables.table import PlottedTable
from everyhand._tables.view import View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture


class ComparisonTable(PlottedTable[ComparisonRow]):
    """A row for each count and category. It prints with the counts side by side."""

    _kind = "comparison"
    _row_type = ComparisonRow

    def _picture(self) -> "Picture":
        from everyhand._commands.show.plot import comparison_picture

        return comparison_picture(self)

    def _views(self) -> Iterator[View]:
        for _, rows in groupby(self, key=lambda row: (row.baseline, row.measure)):
            yield comparison_view(by_count(list(rows)))


def _add_varied(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    return columns | {"varied": [None] * len(columns["draw"])}


class SummaryTable(PlottedTable[SummaryRow]):
    """A row for each draw size, setting of a sweep and category, strongest first."""

    _kind = "summary"
    _row_type = SummaryRow
    _upgrades = (_add_varied,)

    def __init__(
        self, rows: Iterable[SummaryRow], *, method: str, _histograms: Histograms | None = None
    ) -> None:
        super().__init__(rows, method=method)
        # Only for the picture, so a summary that is read back has none.
        self._histograms = _histograms or {}

    def _picture(self) -> "Picture":
        from everyhand._commands.show.plot import summary_picture

        return summary_picture(list(self), self._histograms)

    def _views(self) -> Iterator[View]:
        for _, rows in groupby(self, key=lambda row: (row.draw, row.measure)):
            yield from summary_views(list(rows))
