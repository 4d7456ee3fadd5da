"""Sweeps of erratic decks on two cores: threads of one process, and two Dask workers."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.measure import Job, require_same_counts, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import sweeping

TITLE = "Sweeps"
TIME_LIMIT = 600


def rows(_options: Namespace) -> Iterator[Row]:
    few, few_on_dask, many, many_on_dask = side_by_side(*jobs(1_000), *jobs(10_000))
    require_same_counts(few_on_dask, few)
    require_same_counts(many_on_dask, many)
    for run in (few, many, few_on_dask, many_on_dask):
        yield Row(run.name, run)


def jobs(decks: int) -> list[Job]:
    ways = {"two threads": sweeping.on_threads, "two Dask workers": sweeping.on_dask}
    return [
        Job(f"{decks:,} decks, {way}", run, {"decks": decks}, time_limit=TIME_LIMIT)
        for way, run in ways.items()
    ]
