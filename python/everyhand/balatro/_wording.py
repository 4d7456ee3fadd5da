"""Scores and chances as people read them."""

from math import isinf

from everyhand._base.wording import marked_percent, percent_interval

# Past this, the game itself switches to exponents.
_LARGEST_IN_FULL = 1e11
# Decimals of an estimated percentage. Some thousands of games support no more.
_PLACES = 1
_NARROW = 0.002


def amount(number: float, places: int = 1) -> str:
    """With decimals only where it has some."""
    if isinf(number):
        return "infinite"
    if abs(number) >= _LARGEST_IN_FULL:
        return f"{number:.3e}".replace("e+", "e")
    text = f"{number:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def left_out_remarks(left_out: str | None) -> list[str]:
    return [f"These figures leave out {left_out}."] if left_out else []


def chance_text(share: float, *, exact: bool) -> str:
    """With a tilde if it is an estimate."""
    return marked_percent(share, exact=exact, places=_PLACES)


def interval_text(low: float | None, high: float | None) -> str | None:
    """With a further decimal where it is narrow."""
    if low is None or high is None:
        return None
    return percent_interval(low, high, _PLACES if high - low >= _NARROW else _PLACES + 1)


def mean_text(score: float) -> str:
    return amount(score, 1 if score < 1_000 else 0)


def faces(cards: str) -> str:
    """A star stands for a card's modifiers, which would crowd out the figures."""
    parts = (card.partition(":") for card in cards.split())
    return " ".join(f"{face}*" if modifiers else face for face, _, modifiers in parts)
