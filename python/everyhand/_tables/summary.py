"""The table of `show` for many counts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from everyhand._category import title
from everyhand._files import FilePath
from everyhand._tables.table import Table
from everyhand._tables.view import MEASURES, View, counted, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS_PER_DECADE = 40
# By draw size and category: how many counts fall in each bin of the logarithm of the probability.
Histograms = Mapping[tuple[int, str], Mapping[int, int]]

_LONGEST_LABEL = 14


@dataclass(frozen=True, slots=True)
class SummaryRow:
    """The probabilities of one category in `jobs` counts of one draw size, `zeros` of them 0."""

    draw: int
    category: str
    measure: str
    jobs: int
    zeros: int
    mean: float
    least: float
    least_label: str
    least_job: str
    most: float
    most_label: str
    most_job: str


class SummaryTable(Table[SummaryRow]):
    """A row for each draw size and category, strongest first."""

    _kind = "summary"
    _row_type = SummaryRow
    _types: ClassVar = {
        "draw": "int32",
        "category": "string",
        "measure": "string",
        "jobs": "int64",
        "zeros": "int64",
        "mean": "float64",
        "least": "float64",
        "least_label": "string",
        "least_job": "string",
        "most": "float64",
        "most_label": "string",
        "most_job": "string",
    }

    def __init__(
        self, rows: Iterable[SummaryRow], *, method: str, _histograms: Histograms | None = None
    ) -> None:
        super().__init__(rows, method=method)
        # Only for the picture, so a summary that is read back has none.
        self._histograms = _histograms or {}

    def plot(self, path: FilePath | None = None) -> "Figure":
        """The table as a matplotlib figure, also written to a `.png` or `.svg` path if given."""
        from everyhand._plots import plot

        return plot(self, "_plots.choice", path)

    def _views(self) -> Iterator[View]:
        for _, rows in groupby(self, key=lambda row: (row.draw, row.measure)):
            yield _view(list(rows))


def _view(rows: Sequence[SummaryRow]) -> View:
    footnotes: dict[str, str] = {}

    def short(label: str) -> str:
        if len(label) <= _LONGEST_LABEL:
            return label
        return footnotes.setdefault(label, f"#{len(footnotes) + 1}")

    def cells(row: SummaryRow) -> list[str]:
        least = most = ""
        if row.least < row.most:
            least = f"{row.zeros:,} decks" if row.zeros > 1 else short(row.least_label)
            most = short(row.most_label)
        mean, low, high = map(percent, (row.mean, row.least, row.most))
        return [title(row.category), mean, low, least, high, most]

    lines = list(map(cells, rows))
    jobs = max(row.jobs for row in rows)
    return View(
        title=f"{counted(jobs, 'deck')}, {counted(rows[0].draw, 'card')} drawn",
        headers=[MEASURES[rows[0].measure], "Mean", "Least", "Deck", "Most", "Deck"],
        rows=lines,
        remarks=[f"{mark}: {label}" for label, mark in footnotes.items()],
        faint={index for index, row in enumerate(rows) if row.most == 0},
        left=(0, 3, 5),
    )
