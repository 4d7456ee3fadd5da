"""`everyhand.deck(improve=)`."""

from collections.abc import Mapping
from typing import Any

from benchmarks.workloads import Timing, time_call


def improve(cards: str, options: Mapping[str, Any]) -> Timing:
    """The first call after import, on one thread."""
    from everyhand import deck

    seconds, _ = time_call(lambda: deck(cards, threads=1, **options))
    return Timing(seconds, {})
