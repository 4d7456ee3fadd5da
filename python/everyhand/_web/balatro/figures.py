"""Scores in as few digits as they deserve."""

from everyhand.balatro._wording import amount, mean_text


def rough_amount(score: float) -> str:
    """For a mean, whose last digits say nothing."""
    return mean_text(score) if score < 1e5 else brief(score)


def brief(score: float) -> str:
    """Four digits at most, as in 500, 20k or 1.684M."""
    score = float(f"{score:.4g}")
    for power, suffix in enumerate(("", "k", "M", "B")):
        if score < 1_000 ** (power + 1):
            return f"{score / 1_000**power:g}{suffix}"
    return amount(score).replace(".000e", "e")
