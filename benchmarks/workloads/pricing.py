"""`everyhand.game`."""

from collections.abc import Mapping
from typing import Any

from benchmarks.workloads import Timing, time_call


def game(source: str, options: Mapping[str, Any]) -> Timing:
    """The first call after import. Reading the file and compiling the categories are included."""
    from everyhand import game

    seconds, _ = time_call(lambda: game(source, threads=2, **options))
    return Timing(seconds, {})
