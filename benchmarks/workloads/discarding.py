"""`everyhand.discard`."""

import sys
from collections.abc import Mapping, Sequence

from benchmarks.workloads import Timing, time_call

NOT_EXACT = "the search did not fit the default budget"


def advise(
    deck: str,
    hand: str,
    targets: Sequence[str] | None,
    discards: int,
    rules: Mapping[str, bool],
) -> Timing:
    """The first call after import, on two threads and the default budget."""
    from everyhand import Rules, discard

    seconds, table = time_call(
        lambda: discard(
            deck, hand, target=targets, discards=discards, rules=Rules(**rules), threads=2
        )
    )
    if table.method != "exact":
        sys.exit(NOT_EXACT)
    return Timing(seconds, {})
