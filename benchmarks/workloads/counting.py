"""`everyhand.count`."""

from collections.abc import Mapping, Sequence
from typing import Any

from benchmarks.workloads import Timing, time_call


def count_draws(
    deck: str,
    sizes: Sequence[int],
    method: str,
    threads: int,
    rules: Mapping[str, bool] | None = None,
    repeat_for: float = 0,
    options: Mapping[str, Any] | None = None,
) -> Timing:
    """Without `repeat_for` this times the first call after import. Reading the deck is included."""
    from everyhand import Category, Rules, count

    keywords: dict[str, Any] = {"rules": Rules(**rules or {}), **(options or {})}
    seconds, table = time_call(
        lambda: count(deck, draw=sizes, method=method, threads=threads, **keywords), repeat_for
    )
    names = [category.name.lower() for category in Category]
    counts = {
        str(size): {name: draws for name in names if (draws := table[size, name].count)}
        for size in sizes
    }
    return Timing(seconds, counts)
