"""What the 95% intervals of estimates share."""

from math import sqrt

from everyhand._base.wording import marked_percent, percent_interval, places_for

# Standard deviations on each side of a 95% interval.
Z = 1.959963984540054


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    pull = Z**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    # Rounding must not push an end past 0, 1 or the estimate.
    return max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))


def mean_margin(variance: float, trials: int) -> float:
    """How far the interval of a sample's mean reaches on each side."""
    return Z * sqrt(variance / trials)


def estimate_cells(share: float, low: float, high: float) -> list[str]:
    """An estimated chance and its interval, with as many digits as the interval warrants."""
    places = places_for((high - low) / 2)
    return [marked_percent(share, exact=False, places=places), percent_interval(low, high, places)]
