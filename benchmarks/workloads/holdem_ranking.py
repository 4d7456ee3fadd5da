"""The same random seven-card rows, ranked by `everyhand.holdem.rank` and by phevaluator."""

from array import array
from collections.abc import Iterable
from zlib import crc32

from benchmarks.workloads import Timing, time_call
from benchmarks.workloads.classifying import LAST_RANKS, random_rows


def timing(seconds: float, strengths: Iterable[int]) -> Timing:
    return Timing(seconds, {"7": {"checksum": crc32(array("H", strengths))}})


def with_everyhand() -> Timing:
    """The first call, with its tables. Our positions are the peer's, with suits renamed."""
    # `rank` would import this on its first array, and no workload is charged for imports.
    import everyhand._base.positions  # noqa: F401
    from everyhand.holdem import rank

    rows = random_rows()
    seconds, strengths = time_call(lambda: rank(rows, threads=1))
    return timing(seconds, strengths.tolist())


def with_phevaluator() -> Timing:
    from phevaluator import evaluate_cards

    # Lists of ints are its fastest input; making them is not timed.
    rows = random_rows().tolist()
    seconds, ranks = time_call(lambda: [evaluate_cards(*row) for row in rows])
    return timing(seconds, (LAST_RANKS[-1] + 1 - rank for rank in ranks))
