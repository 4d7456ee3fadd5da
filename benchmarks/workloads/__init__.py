"""Work to be timed, ours and the peers'.

Workloads import heavy packages inside their functions, so that a process loads, and is charged the
memory of, only what its own workload uses.
"""

import math
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

# Draw size (as text, for JSON) to best category, or answer, to draws. Zero counts are left out.
Counts = dict[str, dict[str, int]]

# The categories that a standard deck can make, weakest first.
POKER_CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
)


class Timing(NamedTuple):
    seconds: float
    counts: Counts


def time_call(call: Callable[[], Result], repeat_for: float = 0) -> tuple[float, Result]:
    """The best time and the result of `call`: made once, then until `repeat_for` seconds pass."""
    best = math.inf
    deadline = time.perf_counter() + repeat_for
    while True:
        start = time.perf_counter()
        result = call()
        end = time.perf_counter()
        best = min(best, end - start)
        if end >= deadline:
            return best, result
