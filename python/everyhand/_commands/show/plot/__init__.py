"""Picks the picture that suits a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import pyarrow as pa

from everyhand._base.errors import InputError
from everyhand._base.wording import counted
from everyhand._cards.category import title
from everyhand._commands.show.labels import names, origin_of
from everyhand._commands.show.plot import bars, lines
from everyhand._commands.show.plot.swept import Point, swept_picture
from everyhand._commands.show.pooling import Pooling
from everyhand._commands.show.rows import (
    ComparisonRow,
    Histograms,
    SummaryRow,
    by_count,
    categories_of,
    shared_traits,
)
from everyhand._commands.show.summarise import summarise
from everyhand._commands.show.varied import FEWEST_FOR_A_LINE, SweepOrder, number_line, setting_of
from everyhand._tables.plot_style import COLOURS, Picture
from everyhand._tables.table import Table


def _check_one_measure(rows: Iterable[ComparisonRow | SummaryRow]) -> None:
    if len({row.measure for row in rows}) > 1:
        raise InputError("the tables mix best and contains; plot each on its own")


def summary_picture(rows: Sequence[SummaryRow], histograms: Histograms) -> Picture:
    _check_one_measure(rows)
    if len({row.varied for row in rows}) > 1:
        return _by_setting(rows)
    about = counted(max(row.jobs for row in rows), "deck")
    if len({row.draw for row in rows}) == 1:
        picture = bars.distributions(rows, histograms)
        picture.head(rows[0].measure, f"{about}, {counted(rows[0].draw, 'card')} drawn")
        return picture
    made = {row.category for row in rows if row.most}
    picture = lines.bands([row for row in rows if row.category in made])
    never = dict.fromkeys(title(row.category) for row in rows if row.category not in made)
    picture.head(rows[0].measure, about, list(never))
    return picture


def _by_setting(rows: Sequence[SummaryRow]) -> Picture:
    odds: dict[Point, dict[str, float]] = defaultdict(dict)
    for row in rows:
        odds[row.varied or "{}", row.draw][row.category] = row.mean
    jobs, sizes = max(row.jobs for row in rows), {row.draw for row in rows}
    about = []
    if len(sizes) == 1:
        about.append(counted(rows[0].draw, "card"))
    if jobs > 1:
        about.append(f"mean of {counted(jobs, 'deck')}")
    return swept_picture(odds, rows[0].measure, ", ".join(about))


def comparison_picture(table: Table[ComparisonRow]) -> Picture:
    _check_one_measure(table)
    counts = by_count(list(table))
    heads = [rows[0] for rows in counts]
    points = [(setting_of(head.varied), head.draw) for head in heads]
    # Otherwise two runs of an edited sweep would meet at one point.
    is_one_run = len({(head.varied, head.draw) for head in heads}) == len(heads)
    if is_one_run and number_line(list(dict.fromkeys(setting for setting, _ in points))):
        if len(set(points)) < len(points):
            return _summed_up(table, heads)
        own = ({row.category: row.probability for row in rows} for rows in counts)
        by_point = dict(zip(points, own, strict=True))
        return swept_picture(by_point, heads[0].measure, shared_traits(heads))
    decks = names([origin_of(head) for head in heads])
    sizes = Counter(
        deck for deck, _ in dict.fromkeys(zip(decks, (h.draw for h in heads), strict=True))
    )
    if len(sizes) > len(COLOURS):
        return _summed_up(table, heads)
    if max(sizes.values()) < FEWEST_FOR_A_LINE and len(counts) <= len(COLOURS):
        odds = [(rows[0].label, {row.category: row.probability for row in rows}) for rows in counts]
        picture = bars.bars(odds, categories_of(counts))
        picture.head(heads[0].measure, shared_traits(heads))
        return picture
    curves = _curves(counts, decks)
    if len(sizes) > 1:
        picture = lines.several_decks(curves, list(sizes))
    else:
        picture = lines.one_deck({name: curves[name][decks[0]] for name in curves})
    never = [title(name) for name in categories_of(counts) if name not in curves]
    picture.head(heads[0].measure, shared_traits(heads), never)
    return picture


def _summed_up(table: Table[ComparisonRow], heads: Sequence[ComparisonRow]) -> Picture:
    order = SweepOrder.as_met(head.varied for head in heads)
    pooling = Pooling()
    rows = pa.Table.from_batches(map(pooling.numbered, table.to_arrow().to_batches()))
    return summary_picture(*summarise([rows], pooling, "probability", heads[0].measure, order))


def _curves(
    counts: Sequence[Sequence[ComparisonRow]], decks: Sequence[str]
) -> dict[str, dict[str, dict[int, float]]]:
    """The probability by category, deck and draw size, without the categories that never come."""
    curves: dict[str, dict[str, dict[int, float]]]
    curves = {category: defaultdict(dict) for category in categories_of(counts)}
    for deck, rows in zip(decks, counts, strict=True):
        for row in rows:
            curves[row.category][deck][row.draw] = row.probability
    made = {row.category for rows in counts for row in rows if row.count}
    return {category: curves[category] for category in curves if category in made}
