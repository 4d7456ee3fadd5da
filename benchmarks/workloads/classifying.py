"""Random seven-card rows, judged by `everyhand.classify` and `everyhand.holdem.rank`.

The rows are in a file, which the peer reads too: a uint16 for each position, as `draws` gives.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks.workloads import POKER_CATEGORIES, Timing, time_call

if TYPE_CHECKING:
    from numpy.typing import NDArray

CARDS = 7
ROWS_PER_BATCH = 10_000
REPEAT_FOR = 0.3
# How many of the 7,462 strengths each category has, from high card up.
STRENGTHS = (1277, 2860, 858, 858, 10, 1277, 156, 156, 9, 1)


def write_random_rows(path: Path, rows: int) -> None:
    import numpy as np

    generator = np.random.default_rng(0)
    decks = np.tile(np.arange(52, dtype=np.uint16), (ROWS_PER_BATCH, 1))
    with path.open("wb") as file:
        for _ in range(rows // ROWS_PER_BATCH):
            file.write(generator.permuted(decks, axis=1)[:, :CARDS].tobytes())


def read_rows(path: str) -> "NDArray[Any]":
    import numpy as np

    return np.fromfile(path, np.uint16).reshape(-1, CARDS)


def by_category(seconds: float, categories: "NDArray[Any]") -> Timing:
    import numpy as np

    counts = np.bincount(categories).tolist()
    return Timing(seconds, {str(CARDS): dict(zip(POKER_CATEGORIES, counts, strict=False))})


def classify(path: str) -> Timing:
    import everyhand

    rows = read_rows(path)
    return by_category(
        *time_call(lambda: everyhand.classify("standard", rows, threads=1), REPEAT_FOR)
    )


def rank(path: str) -> Timing:
    import numpy as np

    from everyhand import holdem

    rows = read_rows(path)
    seconds, strengths = time_call(lambda: holdem.rank(rows, threads=1), REPEAT_FOR)
    return by_category(seconds, np.searchsorted(np.cumsum(STRENGTHS), strengths))


def answer(path: str, question: str) -> Timing:
    import everyhand

    rows = read_rows(path)
    seconds, _ = time_call(
        lambda: everyhand.classify("standard", rows, question, threads=1), REPEAT_FOR
    )
    return Timing(seconds, {})
