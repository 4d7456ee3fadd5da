"""Sets saved tables side by side."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from everyhand._base.errors import InputError
from everyhand._commands.count.table import CountTable, by_job
from everyhand._commands.odds.rows import OddsRow
from everyhand._commands.odds.rows import by_job as odds_by_job
from everyhand._commands.odds.table import OddsTable
from everyhand._commands.show.compare import Count, compare
from everyhand._commands.show.odds import swept_odds
from everyhand._commands.show.pooling import Pooling
from everyhand._commands.show.sources import Source, batches, expanded, kind_of, order_of, whole
from everyhand._commands.show.summarise import COLUMNS, summarise
from everyhand._commands.show.table import ComparisonTable, SummaryTable
from everyhand._commands.show.varied import setting_of
from everyhand._tables.table import joined_methods

# As many as a picture has colours for.
_MOST_SIDE_BY_SIDE = 8


def show(*sources: Source, contains: bool = False, summary: bool | None = None) -> Any:
    """Counts side by side, as a `ComparisonTable`, or summed up, as a `SummaryTable`.

    Tables of any other kind are returned as they are, joined into one. Odds from a sweep,
    and the results of scripts, print and plot by what sets them apart.

    Args:
        sources: Parquet files that everyhand wrote, folders of them, or tables. A name may
            hold the wildcards `*` and `?`.
        contains: Compare the draws that contain a category, not those that have it as their best.
        summary: Whether to sum up. By default, where one draw size has more than eight counts.
    """
    if not sources:
        raise InputError("there is nothing to show; name a saved table, or a folder of them")
    sources = tuple(expanded(sources))
    if (kind := kind_of(sources)) is not CountTable:
        if contains or summary:
            raise InputError(
                f"contains and summary apply to counts, not to a table of kind {kind._kind}; "
                "leave them out"
            )
        if kind is OddsTable:
            return _in_sweep_order(sources)
        if kind._kind == "results":
            return _results(sources)
        return kind._joined(list(map(whole, sources)))
    measure = "contains" if contains else "best"
    is_summed_up = _is_crowded(sources) if summary is None else summary
    table = _summary(sources, measure) if is_summed_up else _comparison(sources, measure)
    if not table:
        raise InputError("the tables have no rows yet; name others, or let the sweep run")
    return table


def _in_sweep_order(sources: Sequence[Source]) -> OddsTable:
    tables = list(map(whole, sources))
    methods = joined_methods(table.method for table in tables)
    jobs = (job for pair in zip(sources, tables, strict=True) for job in _odds(*pair))
    return swept_odds(_each_job_once(jobs), methods)


def _results(sources: Sequence[Source]) -> Any:
    from everyhand._commands.show.scripts import compared_results
    from everyhand._commands.solve.rows import by_job as results_by_job

    kept: dict[object, list[Any]] = {}
    tables = list(map(whole, sources))
    for source, table in zip(sources, tables, strict=True):
        order, jobs = order_of([source]), results_by_job(table)
        if all(job[0].varied is not None for job in jobs):
            jobs.sort(key=lambda job: order.key(job[0].varied))
        for job in jobs:
            kept.setdefault((job[0].job, job[0].deck, job[0].varied, job[0].seed), job)
    methods = joined_methods(table.method for table in tables)
    return compared_results([row for job in kept.values() for row in job], methods)


def _summary(sources: Sequence[Source], measure: str) -> SummaryTable:
    column = "contains_probability" if measure == "contains" else "probability"
    pooling = Pooling()
    read = batches(sources, [*COLUMNS, column], pooling)
    rows, histograms = summarise(read, pooling, column, measure, order_of(sources))
    return SummaryTable(rows, method="summarised", _histograms=histograms)


def _comparison(sources: Sequence[Source], measure: str) -> ComparisonTable | None:
    counts = [count for source in sources for count in _counts(source)]
    return compare(counts, measure) if counts else None


def _is_crowded(sources: Sequence[Source]) -> bool:
    sizes: Counter[int] = Counter()
    for batch in batches(sources, ["draw", "place"]):
        sizes.update(batch["draw"].to_numpy()[batch["place"].to_numpy() == 1].tolist())
        if max(sizes.values(), default=0) > _MOST_SIDE_BY_SIDE:
            return True
    return False


def _odds(source: Source, table: OddsTable) -> list[list[OddsRow]]:
    """The jobs of a sweep go in its order, and others stay as they are."""
    order, jobs = order_of([source]), list(odds_by_job(table))
    if all(job[0].varied is not None for job in jobs):
        jobs.sort(
            key=lambda job: (order.key(setting_of(job[0].varied, with_seed=True)), job[0].draw)
        )
    return jobs


def _each_job_once(jobs: Iterable[list[OddsRow]]) -> list[OddsRow]:
    """Two folders of a sweep may share seeds, which must not weigh double in a picture."""
    kept: dict[object, list[OddsRow]] = {}
    for job in jobs:
        row = job[0]
        kept.setdefault((row.job, row.deck, setting_of(row.varied, with_seed=True)), job)
    return [row for job in kept.values() for row in job]


def _counts(source: Source) -> list[Count]:
    counts: list[Count] = sorted(map(list, by_job(whole(source))), key=_plainest_first)
    if order := order_of([source]):
        counts.sort(key=lambda count: (count[0].draw, order.key(setting_of(count[0].varied))))
    return counts


def _plainest_first(count: Count) -> tuple[object, ...]:
    """A sweep stores its counts as they finish, which must not decide the baseline."""
    row = count[0]
    deck = not row.deck.startswith("standard"), row.deck, row.deck_seed or 0
    return row.draw, deck, row.held, row.rules, row.varied or "", row.job
