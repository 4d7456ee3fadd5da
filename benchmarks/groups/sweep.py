"""Sweeps of erratic decks on two cores: threads of one process, and two Dask workers."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measure import Job, require_same_counts, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import icepool_peer, sweeping

TITLE = "Sweeps"
TIME_LIMIT = 600


def rows(_options: Namespace) -> Iterator[Row]:
    icepool, few, few_on_dask, many, many_on_dask = side_by_side(
        Job("icepool, 8 cards", icepool_peer.count_draws, {"size": 8}),
        *jobs(1_000),
        *jobs(10_000),
    )
    require_same_counts(few_on_dask, few)
    require_same_counts(many_on_dask, many)
    yield Row(few.name, few, icepool)
    yield Row(many.name, many, replace(few, name="1,000 decks"))
    yield Row(few_on_dask.name, few_on_dask, replace(few, name="two threads"))
    yield Row(many_on_dask.name, many_on_dask, replace(many, name="two threads"))


def jobs(decks: int) -> list[Job]:
    ways = {"two threads": sweeping.on_threads, "two Dask workers": sweeping.on_dask}
    return [
        Job(f"{decks:,} decks, {way}", run, {"decks": decks}, time_limit=TIME_LIMIT)
        for way, run in ways.items()
    ]
