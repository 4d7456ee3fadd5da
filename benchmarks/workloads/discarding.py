"""`everyhand.discard`."""

import sys
from collections.abc import Mapping, Sequence

from benchmarks.workloads import Timing, time_call

NOT_EXACT = "the search did not fit the default budget"


def advise(
    deck: str,
    hand: str | None,
    targets: Sequence[str] | None,
    discards: int | None,
    rules: Mapping[str, bool],
    least_exact: int | None = None,
) -> Timing:
    """The first call after import, on two threads and the default budget.

    Every target must be exact, or else at least `least_exact` of them.
    """
    from everyhand import Rules, discard

    seconds, table = time_call(
        lambda: discard(
            deck, hand, target=targets, discards=discards, rules=Rules(**rules), threads=2
        )
    )
    best = [row for row in table if row.choice == 1]
    if sum(row.exact for row in best) < (len(best) if least_exact is None else least_exact):
        sys.exit(NOT_EXACT)
    return Timing(seconds, {})
