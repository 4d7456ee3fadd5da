"""The hold'em bots: who beats whom, the speed and memory of a match, and the slowest decision."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks import cross_table
from benchmarks.measure import Job, run_once, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import playing

HANDS = 6_000
HANDS_A_SECOND = 1_000
# Memory counts as flat if ten times the hands take no more than this.
MEMORY_GROWTH = 1.1


def rows(_options: Namespace) -> Iterator[Row]:
    yield from matches()
    yield decisions()
    print(f"\n### bots: big blinds won in 100 hands\n\n{cross_table.tables()}", flush=True)


def matches() -> Iterator[Row]:
    def job(name: str, bots: tuple[str, ...], hands: int) -> Job:
        return Job(f"{name}, {hands:,} hands", playing.match, {"bots": bots, "hands": hands})

    work = "`holdem match`, six mixed bots, two cores"
    short, callers = side_by_side(
        job(work, cross_table.SIX, HANDS), job("six callers", ("caller",) * 6, HANDS)
    )
    yield Row(short.name, short, callers, max_seconds=HANDS / HANDS_A_SECOND)
    ours = run_once(job("`holdem match`, six `everyhand`s, two cores", ("everyhand",) * 6, HANDS))
    yield Row(ours.name, ours, short)
    long = run_once(job(work, cross_table.SIX, 10 * HANDS))
    yield Row(
        long.name,
        long,
        short,
        max_seconds=10 * HANDS / HANDS_A_SECOND,
        max_megabytes=round(MEMORY_GROWTH * short.peak_bytes / 1e6),
    )


def decisions() -> Row:
    def job(name: str, bots: tuple[str, ...]) -> Job:
        return Job(name, playing.slowest_decision, {"bots": bots, "hands": 1_000})

    ours, others = side_by_side(
        job("slowest decision in 1,000 hands, every bot, ten seats", cross_table.TEN),
        job("the same without `everyhand`", cross_table.TEN[1:]),
    )
    return Row(ours.name, ours, others, max_seconds=0.05)
