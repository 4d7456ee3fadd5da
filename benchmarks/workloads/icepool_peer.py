"""The exact peer: icepool, counting the draws of a standard deck."""

from benchmarks.workloads import POKER_CATEGORIES, Timing, time_call


def count_draws(size: int) -> Timing:
    """Times one call only, since icepool caches what it has worked out."""
    from icepool import Deck

    from benchmarks.workloads.icepool_evaluator import BestCategory

    seconds, die = time_call(lambda: BestCategory().evaluate(Deck(range(52)).deal(size)))
    counts = {POKER_CATEGORIES[category]: draws for category, draws in die.items()}
    return Timing(seconds, {str(size): counts})
