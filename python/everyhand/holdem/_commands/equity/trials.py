"""How many trials a simulation takes, and from which seed."""

import math
from random import Random

# Nominal seconds of one core: what `auto` spends on an exact answer, or else on trials.
BUDGET = 2
_FEWEST, _USUAL = 1_000, 10_000_000


def default_trials(trial_seconds: float) -> int:
    """The usual number, or the largest of 1, 2 or 5 times a power of ten that fits the budget."""
    if trial_seconds * _USUAL <= BUDGET:
        return _USUAL
    most = max(BUDGET / trial_seconds, _FEWEST)
    unit: int = 10 ** math.floor(math.log10(most))
    return max(step * unit for step in (1, 2, 5) if step == 1 or step * unit <= most)


def derived_seed(seed: int, purpose: str) -> int:
    """A seed whose deals have nothing to do with those of `seed`, or of another purpose."""
    return Random(f"{seed} {purpose}").getrandbits(64)
