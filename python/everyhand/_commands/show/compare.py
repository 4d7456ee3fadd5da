"""Compares each count with the first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from everyhand._base.wording import counted
from everyhand._commands.count.table import CountRow
from everyhand._commands.show.labels import names, origin_of
from everyhand._commands.show.rows import (
    ComparisonRow,
)
from everyhand._commands.show.table import ComparisonTable

Count = Sequence[CountRow]


def compare(counts: Sequence[Count], measure: str) -> ComparisonTable:
    """Where every draw size has several counts, each size is compared within itself."""
    sizes = Counter(count[0].draw for count in counts)
    labelled = list(zip(_labels(counts, with_draw=len(sizes) > 1), counts, strict=True))
    groups = [labelled]
    if min(sizes.values()) > 1:
        groups = [[pair for pair in labelled if pair[1][0].draw == size] for size in sizes]
    rows = (row for group in groups for pair in group for row in _rows(*pair, *group[0], measure))
    return ComparisonTable(rows, method="compared")


def _labels(counts: Sequence[Count], with_draw: bool) -> Iterator[str]:
    origins = [origin_of(count[0]) for count in counts]
    seen: Counter[str] = Counter()
    for name, origin in zip(names(origins), origins, strict=True):
        draw = counted(origin.draw, "card") if with_draw else ""
        label = ", ".join(filter(None, [name, draw])) or origin.deck
        seen[label] += 1
        yield label if seen[label] == 1 else f"{label} ({seen[label]})"


def _rows(
    label: str, count: Count, baseline: str, first: Count, measure: str
) -> Iterator[ComparisonRow]:
    def draws(row: CountRow) -> int:
        return row.contains if measure == "contains" else row.count

    first_odds = {row.category: Fraction(draws(row), row.total) for row in first}
    for row in count:
        odds, before = Fraction(draws(row), row.total), first_odds.get(row.category)
        yield ComparisonRow(
            label=label,
            baseline=baseline,
            **vars(origin_of(row)),
            category=row.category,
            place=row.place,
            measure=measure,
            count=draws(row),
            total=row.total,
            probability=float(odds),
            change=None if before is None else float(odds - before),
            ratio=float(odds / before) if before else None,
        )
