"""Scores as people read them."""

from math import isinf

# Past this, the game itself switches to exponents.
_LARGEST_IN_FULL = 1e11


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


def rough_percent(share: float) -> str:
    """For an estimate, which has no more digits to give, and is never certain."""
    return ">99.9%" if share >= 0.9995 else "<0.1%" if share < 0.0005 else f"{share:.1%}"


def faces(cards: str) -> str:
    """A star stands for a card's modifiers, which would crowd out the figures."""
    parts = (card.partition(":") for card in cards.split())
    return " ".join(face + "*" * bool(modifiers) for face, _, modifiers in parts)
