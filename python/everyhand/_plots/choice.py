"""Picks the picture that suits a table."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from everyhand._category import title
from everyhand._compare.labels import names
from everyhand._compare.side_by_side import origin_of
from everyhand._compare.summing import summarise
from everyhand._errors import InputError
from everyhand._plots import across, lines
from everyhand._plots.style import COLOURS, Picture
from everyhand._tables.comparison import (
    ComparisonRow,
    ComparisonTable,
    by_count,
    categories_of,
    common_ground,
)
from everyhand._tables.summary import SummaryTable
from everyhand._tables.view import counted

# Two draw sizes compare better as bars.
_FEWEST_FOR_A_LINE = 3


def picture_of(table: ComparisonTable | SummaryTable) -> Picture:
    if len({row.measure for row in table}) > 1:
        raise InputError("the tables mix best and contains; plot each on its own")
    return _of_summary(table) if isinstance(table, SummaryTable) else _of_comparison(table)


def _of_summary(table: SummaryTable) -> Picture:
    rows = list(table)
    about = counted(max(row.jobs for row in rows), "deck")
    if len({row.draw for row in rows}) == 1:
        picture = across.distributions(rows, table._histograms)
        picture.head(rows[0].measure, f"{about}, {counted(rows[0].draw, 'card')} drawn")
        return picture
    made = {row.category for row in rows if row.most}
    picture = lines.bands([row for row in rows if row.category in made])
    never = dict.fromkeys(title(row.category) for row in rows if row.category not in made)
    picture.head(rows[0].measure, about, list(never))
    return picture


def _of_comparison(table: ComparisonTable) -> Picture:
    counts = by_count(list(table))
    heads = [rows[0] for rows in counts]
    decks = names([origin_of(head) for head in heads])
    sizes = Counter(
        deck for deck, _ in dict.fromkeys(zip(decks, (h.draw for h in heads), strict=True))
    )
    if len(sizes) > len(COLOURS):
        return _of_summary(summarise([table.to_arrow()], "probability", heads[0].measure))
    if max(sizes.values()) < _FEWEST_FOR_A_LINE and len(counts) <= len(COLOURS):
        odds = [(rows[0].label, {row.category: row.probability for row in rows}) for rows in counts]
        picture = across.bars(odds, categories_of(counts))
        picture.head(heads[0].measure, common_ground(heads))
        return picture
    curves = _curves(counts, decks)
    if len(sizes) > 1:
        picture = lines.several_decks(curves, list(sizes))
    else:
        picture = lines.one_deck({name: curves[name][decks[0]] for name in curves})
    never = [title(name) for name in categories_of(counts) if name not in curves]
    picture.head(heads[0].measure, common_ground(heads), never)
    return picture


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
