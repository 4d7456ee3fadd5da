"""Chances and scores in as few digits as they deserve."""

from math import ceil, floor

from everyhand._base.wording import percent
from everyhand.balatro._wording import amount, rough_percent


def chance_text(share: float, *, exact: bool) -> str:
    """An estimate is never certain, and always has a mark."""
    text = percent(share) if exact else rough_percent(share)
    return text if exact or text[0] in "<>" else f"~{text}"


def interval_text(low: float | None, high: float | None) -> str | None:
    """Rounded outward, with a second decimal where it is narrow."""
    if low is None or high is None:
        return None
    places = 1 if high - low >= 0.002 else 2
    steps = 100 * 10**places
    return f"{floor(low * steps) / steps:.{places}%} to {ceil(high * steps) / steps:.{places}%}"


def rough_amount(score: float) -> str:
    """For a mean, whose last digits say nothing."""
    return amount(score, int(score < 1_000)) if score < 1e5 else brief(score)


def brief(score: float) -> str:
    """Four digits at most, as in 500, 20k or 1.684M."""
    score = float(f"{score:.4g}")
    for power, suffix in enumerate(("", "k", "M", "B")):
        if score < 1_000 ** (power + 1):
            return f"{score / 1_000**power:g}{suffix}"
    return amount(score).replace(".000e", "e")
