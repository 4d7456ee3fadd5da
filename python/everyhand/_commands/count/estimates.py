"""The table that `count --estimate` gives where the exact work is too large."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.intervals import estimate_cells, wilson_interval
from everyhand._base.values import choose
from everyhand._base.wording import counted
from everyhand._cards.category import Category, title
from everyhand._cards.job import Job
from everyhand._cards.rules import rules_in_title
from everyhand._tables.columns import Int32
from everyhand._tables.table import KeyedTable, runs, split_key
from everyhand._tables.view import View


@dataclass(frozen=True, slots=True)
class CountEstimateRow:
    """One category, the best in `hits` of `trials` random deals. It has no `count`."""

    draw: Int32
    category: str
    place: Int32
    probability: float
    exact: bool
    low: float
    high: float
    contains_probability: float
    contains_low: float
    contains_high: float
    hits: int
    trials: int
    seed: int
    job: str
    deck: str
    cards: str
    deck_seed: int | None
    deck_size: Int32
    held: str
    rules: str


class CountEstimateTable(KeyedTable[CountEstimateRow, Category | str | tuple[int, Category | str]]):
    """A row for each draw size and category. Look one up as in a `CountTable`."""

    _kind = "count_estimate"
    _row_type = CountEstimateRow

    def _matching(self, key: object) -> list[CountEstimateRow]:
        draw, name = split_key(key)
        names = {row.category: row.category for row in self}
        category = choose("category", str(name) if isinstance(name, Category) else name, names)
        return [row for row in self if row.category == category and draw in (None, row.draw)]

    def _views(self) -> Iterator[View]:
        return map(_view, runs(self, lambda row: row.place == 1))


def estimate_rows(
    job: Job, size: int, hits: Sequence[tuple[str, int, int]], seed: int
) -> Iterator[CountEstimateRow]:
    """`hits` has each category, with the deals that have it as their best and that contain it."""
    trials = sum(best for _, best, _ in hits)
    for place, (category, best, contains) in enumerate(hits, start=1):
        low, high = wilson_interval(best / trials, trials)
        contains_low, contains_high = wilson_interval(contains / trials, trials)
        yield CountEstimateRow(
            draw=size,
            category=category,
            place=place,
            probability=best / trials,
            exact=False,
            low=low,
            high=high,
            contains_probability=contains / trials,
            contains_low=contains_low,
            contains_high=contains_high,
            hits=best,
            trials=trials,
            seed=seed,
            job=job.fingerprint(size),
            deck=job.deck.name,
            cards=job.printed_cards,
            deck_seed=job.deck.seed,
            deck_size=len(job.pile),
            held=job.printed_held,
            rules=job.rules.text,
        )


def _view(rows: Sequence[CountEstimateRow]) -> View:
    first = rows[0]
    held = f", holding {first.held}" if first.held else ""
    return View(
        f"{first.deck}: {first.draw} of {counted(first.deck_size, 'card')}{held}, estimated from "
        f"{counted(first.trials, 'random deal')}{rules_in_title(first.rules)}",
        ["Best hand", "Estimate", "95% interval", "Contains"],
        [
            [
                title(row.category),
                *estimate_cells(row.probability, row.low, row.high),
                estimate_cells(row.contains_probability, row.contains_low, row.contains_high)[0],
            ]
            for row in rows
        ],
        remarks=["These are estimates. A hand that never came up may still be possible."],
    )
