"""The hold'em bots: who beats whom, the speed and memory of a match, and the slowest decision."""

from argparse import Namespace
from collections.abc import Iterator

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

    runs = [
        *side_by_side(job("six mixed bots", cross_table.SIX, HANDS)),
        run_once(job("six `everyhand` bots", ("everyhand",) * 6, HANDS)),
        run_once(job("six mixed bots", cross_table.SIX, 10 * HANDS)),
    ]
    for run in runs:
        yield Row(run.name, run)


def decisions() -> Row:
    work = "slowest decision in 1,000 hands, ten seats"
    arguments = {"bots": cross_table.TEN, "hands": 1_000}
    [run] = side_by_side(Job(work, playing.slowest_decision, arguments))
    return Row(work, run)
