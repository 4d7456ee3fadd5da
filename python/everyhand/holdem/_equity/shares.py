"""What the engine says of one player, and how sure a simulation is of it."""

import math
from typing import NamedTuple

Z = 1.96


class Shares(NamedTuple):
    win: float
    tie: float
    equity: float
    # Of the share of the pot in one deal.
    variance: float

    def interval(self, trials: int) -> tuple[float, float]:
        """The 95% interval of a simulated equity.

        Each end is that of mean ± 1.96 s/√n after 1.96² more trials that all fell at its own
        extreme. In a long run that is the usual interval. Where the trials were few or all alike,
        it leaves room for what they missed, as Wilson's interval does.
        """
        return max(self._end(trials, 0), 0.0), min(self._end(trials, 1), 1.0)

    def _end(self, trials: int, extreme: int) -> float:
        added = Z**2 / (trials + Z**2)
        gap = extreme - self.equity
        variance = (1 - added) * (max(self.variance, 0) + added * gap**2)
        margin = Z * math.sqrt(variance / (trials + Z**2))
        return self.equity + added * gap + (margin if extreme else -margin)
