"""Arrays of random seven-card rows, on one thread, beside the Rust port of OMPEval."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from benchmarks.groups.count import with_royals_as_straight_flushes
from benchmarks.measure import Job, require_same_counts, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import classifying, pokers_peer

TITLE = "Arrays"
SIZES = (500_000, 5_000_000)
THREE_PAIRS = "has(3 * set(2))"


def rows(_options: Namespace) -> Iterator[Row]:
    pokers_peer.build()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows")
        for size in SIZES:
            classifying.write_random_rows(path, size)
            yield from of_file(str(path), f"{size:,} rows")


def of_file(path: str, size: str) -> Iterator[Row]:
    file = {"path": path}
    peer, classified, ranked, answered = side_by_side(
        Job("pokers", pokers_peer.rank_rows, file),
        Job(f"classify, {size}", classifying.classify, file),
        Job(f"holdem.rank, {size}", classifying.rank, file),
        Job(
            f"classify by three pairs, {size}", classifying.answer, file | {"question": THREE_PAIRS}
        ),
    )
    for ours in (classified, ranked):
        require_same_counts(with_royals_as_straight_flushes(ours), peer)
        yield Row(ours.name, ours, peer)
    # The peer answers no questions, so its ranking is only a yardstick here.
    yield Row(answered.name, answered, peer)
