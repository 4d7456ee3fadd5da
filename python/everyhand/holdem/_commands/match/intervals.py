"""95% intervals that stay honest on small samples."""

import math

from everyhand._base.intervals import Z


def student_t(freedom: int) -> float:
    """The 97.5th percentile. Exact to two degrees of freedom, and within 0.2% beyond."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    # The Cornish-Fisher expansion about the normal percentile.
    z = Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def margin_of_mean(size: int, total: int, squares: int, swing: int) -> float:
    """Half the interval, as if the sample also had two values that are `swing` from its mean.

    Whole stacks change hands so seldom that a short match may see none, and look far too sure.
    """
    if size < 2:
        return math.inf
    spread = (size * squares - total**2) / size + 2 * swing**2
    return student_t(size - 1) * math.sqrt(spread / (size - 1) / size)
