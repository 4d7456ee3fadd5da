"""The table of `show` for a few counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from everyhand._category import title
from everyhand._files import FilePath
from everyhand._tables.exact import ExactTable, integer_types
from everyhand._tables.view import MEASURES, View, counted, percent, times

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_INTEGERS = ("count", "total")
_LONGEST_HEADER = 20


@dataclass(frozen=True, slots=True)
class ComparisonRow:
    """One category of one count, against the same category of the count named `baseline`.

    `measure` says whether `count` is of the draws that have it as their `best`, or of those
    that it `contains`. `change` is the difference of the probabilities, and `ratio` their
    quotient. Both are None if the baseline's rules lack the category, and `ratio` if it is zero.
    """

    label: str
    baseline: str
    job: str
    deck: str
    deck_seed: int | None
    varied: str | None
    held: str
    rules: str
    draw: int
    category: str
    place: int
    measure: str
    count: int
    total: int
    probability: float
    change: float | None
    ratio: float | None


class ComparisonTable(ExactTable[ComparisonRow]):
    """A row for each count and category. It prints with the counts side by side."""

    _kind = "comparison"
    _row_type = ComparisonRow
    _integers = _INTEGERS
    _types: ClassVar = {
        "label": "string",
        "baseline": "string",
        "job": "string",
        "deck": "string",
        "deck_seed": "int64",
        "varied": "string",
        "held": "string",
        "rules": "string",
        "draw": "int32",
        "category": "string",
        "place": "int32",
        "measure": "string",
        **integer_types(_INTEGERS),
        "probability": "float64",
        "change": "float64",
        "ratio": "float64",
    }

    def plot(self, path: FilePath | None = None) -> "Figure":
        """The table as a matplotlib figure, also written to a `.png` or `.svg` path if given."""
        from everyhand._plots import plot

        return plot(self, "_plots.choice", path)

    def _views(self) -> Iterator[View]:
        for _, rows in groupby(self, key=lambda row: (row.baseline, row.measure)):
            yield _view(by_count(list(rows)))


def by_count(rows: Sequence[ComparisonRow]) -> list[list[ComparisonRow]]:
    counts: list[list[ComparisonRow]] = []
    for row in rows:
        if row.place == 1 or not counts:
            counts.append([])
        counts[-1].append(row)
    return counts


def categories_of(counts: Sequence[Sequence[ComparisonRow]]) -> list[str]:
    """Every category, in the order of the first count whose rules have them all."""
    fullest_first = sorted(counts, key=len, reverse=True)
    return list(dict.fromkeys(row.category for rows in fullest_first for row in rows))


def common_ground(rows: Sequence[ComparisonRow]) -> str:
    """What all the rows share, which their labels leave out."""
    first = rows[0]

    def shared(column: str) -> bool:
        value = getattr(first, column)
        return value not in (None, "") and all(getattr(row, column) == value for row in rows)

    words = {
        "deck": first.deck,
        "deck_seed": f"seed {first.deck_seed}",
        "draw": counted(first.draw, "card"),
        "held": f"holding {first.held}",
        "rules": f"{first.rules} rules",
    }
    return ", ".join(text for column, text in words.items() if shared(column))


def _view(counts: Sequence[Sequence[ComparisonRow]]) -> View:
    heads = [rows[0] for rows in counts]
    headers = [head.label for head in heads]
    remarks = []
    if heads[1:] and max(map(len, headers)) > _LONGEST_HEADER:
        remarks = [f"#{number}: {label}" for number, label in enumerate(headers, start=1)]
        headers = [f"#{number}" for number in range(1, len(heads) + 1)]
    categories = categories_of(counts)
    columns = [_cells(rows, categories, rows is not counts[0]) for rows in counts]
    made = {row.category for rows in counts for row in rows if row.count}
    against = f"change against {headers[0]}" if heads[1:] else ""
    heading = "; ".join(filter(None, [common_ground(heads), against]))
    return View(
        title=heading,
        headers=[MEASURES[heads[0].measure], *(headers if heads[1:] else ["Percent"])],
        rows=list(zip(map(title, categories), *columns, strict=True)),
        remarks=remarks,
        faint={index for index, category in enumerate(categories) if category not in made},
    )


def _cells(rows: Sequence[ComparisonRow], categories: Sequence[str], compared: bool) -> list[str]:
    """A figure and its change share a cell, so that a narrow terminal never parts them."""
    odds = {row.category: percent(row.count, row.total) for row in rows}
    changes = {
        row.category: times(row.ratio, row.probability)
        for row in rows
        if compared and row.change is not None
    }
    width = max(map(len, changes.values()), default=0)
    gap = " " * bool(width)
    return [f"{odds.get(name, '-')}{gap}{changes.get(name, ''):<{width}}" for name in categories]
