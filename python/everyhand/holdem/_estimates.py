"""A player's shares of the pot, and the size, seed and interval of a simulation of them."""

import math
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from everyhand._base.intervals import Z, mean_margin

# Nominal seconds of one core: what `auto` spends on an exact answer, or else on trials.
BUDGET = 2
_FEWEST, _USUAL = 1_000, 10_000_000


class Shares(NamedTuple):
    win: float
    tie: float
    equity: float
    # Of the share of the pot in one deal.
    variance: float

    def interval(self, trials: int) -> tuple[float, float]:
        """The 95% interval of a simulated equity: mean ± 1.96 s/√n, or wider near 0 and 1."""
        low = self.equity - self._margin(trials, self.equity)
        high = self.equity + self._margin(trials, 1 - self.equity)
        return max(low, 0.0), min(high, 1.0)

    def _margin(self, trials: int, room: float) -> float:
        """How far the truth may lie toward 0 or 1, which is `room` away.

        The trials may have missed rare deals at that extreme, and those would add variance too.
        Allowing for as many as the mean cannot rule out is Wilson's bound, extended to split pots.
        """
        if room <= 0:
            return 0
        variance, pull = max(self.variance, 0), Z**2 / (trials + Z**2)
        shift = pull * (room - variance / room) / 2
        return max(mean_margin(variance, trials), shift + sqrt(shift**2 + pull * variance))

    def trials_for(self, precision: float, pilot_trials: int) -> int:
        """Enough trials that neither end of the interval is over `precision` from the mean."""
        seen = max(self.variance, 0)
        # The pilot may fall short of the true variance, but hardly by three standard errors.
        variance = min(seen + 3 * sqrt(seen / pilot_trials) + 9 / pilot_trials, 0.25)
        # The margin is at most x * s + x², where x is 1.96/√n.
        x = (sqrt(variance + 4 * precision) - sqrt(variance)) / 2
        return ceil((Z / x) ** 2)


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
