"""The web server: how soon a click is answered, and how it bears a crowd."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measure import Job, run_once, side_by_side
from benchmarks.report import Row, format_bytes
from benchmarks.workloads import serving

TITLE = "Web page"
CLIENTS = 20
SECONDS = 60


def rows(_options: Namespace) -> Iterator[Row]:
    for draw in (5, 8):
        work = f"a click on the standard deck, {draw} cards"
        (ours,) = side_by_side(Job(work, serving.clicks, {"draw": draw}))
        yield Row(work, ours, None)
    yield crowd()


def crowd() -> Row:
    """A 5xx fails the run."""
    work = f"{CLIENTS} clients on every route for {SECONDS} s"
    run = run_once(Job(work, serving.crowd, {"clients": CLIENTS, "seconds": SECONDS}))
    replies, peaks = run.counts["replies"], run.counts["peak_bytes"]
    return Row(
        f"{work}: {sum(replies.values()):,} replies, {replies.get('429', 0):,} busy, "
        f"{format_bytes(peaks['first half'])} in the first half",
        replace(run, peak_bytes=peaks["second half"]),
        None,
    )
