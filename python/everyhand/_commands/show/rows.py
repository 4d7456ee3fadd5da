"""The columns of `show`: a comparison of a few counts, or a summary of many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from everyhand._base.wording import counted
from everyhand._cards.rules import DEFAULT_RULE_SET, brief_rules
from everyhand._commands.show.labels import trait_of
from everyhand._tables.columns import Exact, Int32

BINS_PER_DECADE = 40
# By draw size and category: how many counts fall in each bin of the logarithm of the probability.
Histograms = Mapping[tuple[int, str], Mapping[int, int]]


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
    draw: Int32
    category: str
    place: Int32
    measure: str
    count: Exact
    total: Exact
    probability: float
    change: float | None
    ratio: float | None


@dataclass(frozen=True, slots=True)
class SummaryRow:
    """The probabilities of one category in `jobs` counts of one draw size, `zeros` of them 0.

    `varied` is what a sweep varied for these counts, apart from the seed and the draw size.
    """

    draw: Int32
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
    varied: str | None = None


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


def shared_traits(rows: Sequence[ComparisonRow]) -> str:
    """What all the rows share, which their labels leave out."""
    first = rows[0]

    def shared(column: str) -> bool:
        values = {trait_of(row, column) for row in rows}
        return len(values) == 1 and not values & {None, ""}

    rules, comma, rest = brief_rules(first.rules).partition(", ")
    words = {
        "deck": first.deck,
        "deck_seed": f"seed {first.deck_seed}",
        "draw": counted(first.draw, "card"),
        "held": f"holding {first.held}",
        "rules": rest if rules == DEFAULT_RULE_SET else f"{rules} rules{comma}{rest}",
    }
    return ", ".join(text for column, text in words.items() if text and shared(column))
