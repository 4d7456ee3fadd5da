"""The web server: how soon a click is answered, and how it bears a crowd.

A time is the 95th percentile, unless its row says otherwise.
"""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measure import Job, run_once, side_by_side
from benchmarks.report import Row, format_megabytes
from benchmarks.workloads import serving

TITLE = "Web page"
CLIENTS = 20
SECONDS = 60
# A browser sends six requests at a time, so one user's page never has more.
HEAVY = 5
# Past the server's time limit, so that the heavy requests also arrive a second time.
LOAD_SECONDS = 35


def rows(_options: Namespace) -> Iterator[Row]:
    jobs = [
        *(
            Job(f"{work}, {draw} cards", workload, {"draw": draw})
            for work, workload in (
                ("a click", serving.clicks),
                ("a typed question", serving.typed_questions),
            )
            for draw in (5, 8)
        ),
        Job("a best play in Balatro, with five jokers", serving.best_plays, {"hands": 200}),
    ]
    for job in jobs:
        yield Row(job.name, *side_by_side(job))
    yield under_load()
    yield crowd()


def under_load() -> Row:
    """The longest wait, and the server's peak memory."""
    work = f"the slowest trivial request under {HEAVY} heavy ones"
    run = run_once(Job(work, serving.under_load, {"heavy": HEAVY, "seconds": LOAD_SECONDS}))
    trivial = run.counts["trivial"]
    return Row(
        f"{work}: {trivial['asked']:,} in {LOAD_SECONDS} s, {trivial['refused']:,} busy",
        replace(run, peak_bytes=run.counts["peak_bytes"]["all"]),
    )


def crowd() -> Row:
    """A 5xx fails the run."""
    work = f"{CLIENTS} clients using the views for {SECONDS} s"
    run = run_once(Job(work, serving.crowd, {"clients": CLIENTS, "seconds": SECONDS}))
    replies, peaks = run.counts["replies"], run.counts["peak_bytes"]
    return Row(
        f"{work}: {sum(replies.values()):,} replies, {replies.get('429', 0):,} busy, "
        f"{format_megabytes(peaks['first half'])} MB in the first half",
        replace(run, peak_bytes=peaks["second half"]),
    )
