"""The hold'em bots: who beats whom, the speed and memory of a match, and the slowest decision."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks import cross_table
from benchmarks.measure import Job, run_once, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import playing

TITLE = "Bots"
HANDS = 6_000


def rows(_options: Namespace) -> Iterator[Row]:
    yield from matches()
    yield decisions()
    print(f"\n## Who beats whom\n\n{cross_table.tables()}", flush=True)


def matches() -> Iterator[Row]:
    def job(name: str, bots: tuple[str, ...], hands: int) -> Job:
        return Job(f"{name}, {hands:,} hands", playing.match, {"bots": bots, "hands": hands})

    work = "six mixed bots"
    short, callers = side_by_side(
        job(work, cross_table.SIX, HANDS), job("six callers", ("caller",) * 6, HANDS)
    )
    yield Row(short.name, short, callers)
    first_row = replace(short, name="first row")
    ours = run_once(job("six `everyhand` bots", ("everyhand",) * 6, HANDS))
    yield Row(ours.name, ours, first_row)
    long = run_once(job(work, cross_table.SIX, 10 * HANDS))
    yield Row(long.name, long, first_row)


def decisions() -> Row:
    def job(name: str, bots: tuple[str, ...]) -> Job:
        return Job(name, playing.slowest_decision, {"bots": bots, "hands": 1_000})

    ours, others = side_by_side(
        job("slowest decision in 1,000 hands, ten seats", cross_table.TEN),
        job("without `everyhand`", cross_table.TEN[1:]),
    )
    return Row(ours.name, ours, others)
