"""Comparisons and summaries as people read them."""

from collections.abc import Iterator, Sequence

from everyhand._base.wording import counted, percent, times
from everyhand._cards.category import title
from everyhand._commands.show.rows import (
    ComparisonRow,
    SummaryRow,
    categories_of,
    shared_traits,
)
from everyhand._commands.show.varied import labels
from everyhand._tables.view import View

# The header over the categories, by the `measure` column.
_MEASURES = {"best": "Best hand", "contains": "Contains"}
_LONGEST_HEADER = 20
_LONGEST_LABEL = 14
_MOST_SUMMARIES = 8


def comparison_view(counts: Sequence[Sequence[ComparisonRow]]) -> View:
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
    heading = "; ".join(filter(None, [shared_traits(heads), against]))
    return View(
        title=heading,
        headers=[_MEASURES[heads[0].measure], *(headers if heads[1:] else ["Percent"])],
        rows=list(zip(map(title, categories), *columns, strict=True)),
        remarks=remarks,
        faint={index for index, category in enumerate(categories) if category not in made},
    )


def _cells(rows: Sequence[ComparisonRow], categories: Sequence[str], compared: bool) -> list[str]:
    """A figure and its change share a cell, so that a narrow terminal never separates them."""
    odds = {row.category: percent(row.count, row.total) for row in rows}
    changes = {
        row.category: times(row.ratio, row.probability)
        for row in rows
        if compared and row.change is not None
    }
    width = max(map(len, changes.values()), default=0)
    gap = " " if width else ""
    return [f"{odds.get(name, '-')}{gap}{changes.get(name, ''):<{width}}" for name in categories]


def summary_views(rows: Sequence[SummaryRow]) -> Iterator[View]:
    """Of one draw size. A few settings with many seeds get a table each, and others a row."""
    groups: dict[str, list[SummaryRow]] = {}
    for row in rows:
        groups.setdefault(row.varied or "{}", []).append(row)
    names = labels(groups)
    if len(groups) > _MOST_SUMMARIES or (len(groups) > 1 and all(row.jobs == 1 for row in rows)):
        yield _means([(names[setting] or "-", own) for setting, own in groups.items()])
    else:
        yield from (_summary(own, names[setting]) for setting, own in groups.items())


def _means(groups: Sequence[tuple[str, Sequence[SummaryRow]]]) -> View:
    rows = [row for _, own in sorted(groups, key=lambda group: -len(group[1])) for row in own]
    made = {row.category for row in rows if row.most}
    categories = dict.fromkeys(row.category for row in rows)
    shown = [name for name in categories if name in made]
    never = ", ".join(title(name) for name in categories if name not in made)
    means = ((label, {row.category: percent(row.mean) for row in own}) for label, own in groups)
    jobs = max(row.jobs for row in rows)
    pooled = f", mean of {counted(jobs, 'deck')}" if jobs > 1 else ""
    return View(
        title=f"{_MEASURES[rows[0].measure]}, {counted(rows[0].draw, 'card')} drawn{pooled}",
        headers=["Varied", *map(title, shown)],
        rows=[[label, *(own.get(name, "-") for name in shown)] for label, own in means],
        remarks=[f"Never: {never}."] if never else [],
    )


def _summary(rows: Sequence[SummaryRow], setting: str) -> View:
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
    about = f"{counted(jobs, 'deck')}, {counted(rows[0].draw, 'card')} drawn"
    return View(
        title=f"{setting}: {about}" if setting else about,
        headers=[_MEASURES[rows[0].measure], "Mean", "Least", "Deck", "Most", "Deck"],
        rows=lines,
        remarks=[f"{mark}: {label}" for label, mark in footnotes.items()],
        faint={index for index, row in enumerate(rows) if row.most == 0},
        left=(0, 3, 5),
    )
