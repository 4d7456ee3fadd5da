"""Pot odds, and whether a call pays."""

from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted

_MOST_CHIPS = 10**15
# A call that breaks even must not become a fold through rounding.
_TOLERANCE = 1e-12


class Price(NamedTuple):
    pot: float
    call: float

    @classmethod
    def of(cls, pot: object, call: object) -> "Price | None":
        if pot is None and call is None:
            return None
        if pot is None or call is None:
            raise InputError(
                f"{'pot' if pot is None else 'call'} is missing; pot odds need both "
                "the pot, with the opponent's bet in it, and the price of the call"
            )
        price = cls(_chips("pot", pot), _chips("call", call))
        if price.call > price.pot:
            raise InputError(
                f"a call of {chips(price.call)} is more than the pot of {chips(price.pot)}; "
                f"the pot includes the bet, so did you mean a pot of {chips(sum(price))}?"
            )
        return price

    @property
    def needed(self) -> float:
        """The share of the final pot at which a call breaks even."""
        return self.call / (self.pot + self.call) if self.call else 0.0

    def pays(self, chance: float, low: float | None, high: float | None) -> bool | None:
        """None where the interval of an estimate lies on both sides of the equity needed."""
        ends = (chance if end is None else end for end in (low, high))
        at_worst, at_best = (end >= self.needed - _TOLERANCE for end in ends)
        return at_worst if at_worst == at_best else None

    def gain(self, chance: float) -> float:
        """What calling wins on average, compared with folding."""
        return chance * (self.pot + self.call) - self.call

    def verdict_on(self, equity: float, low: float | None, high: float | None) -> str | None:
        """From the equity at the showdown, and its interval if it is an estimate."""
        return self.verdict([self.pays(equity, low, high)])

    def verdict(self, pays: Sequence[bool | None]) -> str | None:
        """From whether the call pays on each basis, the most cautious first."""
        if not self.call:
            return "check"
        if not pays:
            return None
        if None in pays:
            return "too close"
        return "call" if pays[0] else "call if all-in" if pays[-1] else "fold"


def chips(amount: float) -> str:
    return f"{amount:,.15g}"


def _chips(name: str, amount: object) -> float:
    if isinstance(amount, Real) and not isinstance(amount, bool):
        number: float = amount  # type: ignore[assignment]
        if 0 <= number <= _MOST_CHIPS:
            return abs(float(number))
    raise InputError(f"{name} must be a number from 0 to 10^15, not {quoted(amount)}")
