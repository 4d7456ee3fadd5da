"""The model of one opponent: which part of its range takes which action.

It folds the bottom of its range and raises the top, in the shares that its habits give. How
strictly is a mix of three manners, which its showdowns reveal: a strict one that goes by the cards
alone, a loose one that leans on them, and a blind one that ignores them, as a bluff does.
"""

from typing import TypeAlias

from everyhand.holdem._bots.own.bands import ByBand
from everyhand.holdem._bots.own.habits import Habits
from everyhand.holdem._bots.own.situations import RAISE, Decision

# Strict, loose and blind.
_Mix: TypeAlias = tuple[float, float, float]

_MANNERS: tuple[_Mix, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
# Before any evidence: so many actions shown down in each manner, for calls and for raises.
_USUAL_MIXES = ((2.0, 2.0, 0.5), (2.5, 1.2, 0.8))
# What is left of the evidence after each further showdown.
_RETENTION = 0.98
_LEAST_SHARE = 1e-4


class Opponent:
    def __init__(self) -> None:
        self.habits = Habits()
        self._evidence = [[0.0] * 3, [0.0] * 3]
        self._mixes = [_normalised(*usual) for usual in _USUAL_MIXES]

    def calling(self, spread: ByBand, fold: float, raise_: float) -> ByBand:
        """The part of a range, given by its share in each band, that checks or calls."""
        return _between(spread, 1 - fold, raise_, self._mixes[False])

    def raising(self, spread: ByBand, raise_: float) -> ByBand:
        return _between(spread, raise_, 0, self._mixes[True])

    def acting(self, spread: ByBand, decision: Decision) -> ByBand:
        """The part of the range that would have made this call or raise."""
        return _between(spread, *self._slice(decision), self._mixes[decision.answer == RAISE])

    def study(self, spread: ByBand, decision: Decision, band: int) -> None:
        """Credits each manner by how well it explains a decision made with a hand of `band`."""
        is_raise, (outer, inner) = decision.answer == RAISE, self._slice(decision)
        strict, loose, blind = (
            weight * _between(spread, outer, inner, manner)[band]
            for weight, manner in zip(self._mixes[is_raise], _MANNERS, strict=True)
        )
        if not blind:
            return
        evidence = self._evidence[is_raise]
        for manner, credit in enumerate(_normalised(strict, loose, blind)):
            evidence[manner] = _RETENTION * evidence[manner] + credit
        self._mixes[is_raise] = _normalised(
            *(seen + usual for seen, usual in zip(evidence, _USUAL_MIXES[is_raise], strict=True))
        )

    def _slice(self, decision: Decision) -> tuple[float, float]:
        """The decision is made by the top so much of the range, less the top so much."""
        fold, raise_ = self.habits.frequencies(decision.situation)
        if decision.answer != RAISE:
            return 1 - fold, raise_
        # The root, because size says something of strength but not all.
        return raise_ * self.habits.rarity(decision.size) ** 0.5, 0.0


def _between(spread: ByBand, outer: float, inner: float, mix: _Mix) -> ByBand:
    """The top `outer` of a range less its top `inner`, by band. This is the bot's hottest loop."""
    strict, loose, blind = mix
    inner = max(inner, _LEAST_SHARE)
    outer = max(outer, inner + _LEAST_SHARE)
    low, high, width = 1 - outer, 1 - inner, outer - inner
    outer_power, inner_power = 1 / outer, 1 / inner
    parts, quantile, before = [], 0.0, 0.0
    for share in spread:
        quantile += share
        # How much of the slice lies below this quantile.
        below = (
            strict * (0.0 if quantile < low else width if quantile > high else quantile - low)
            + loose * (outer * quantile**outer_power - inner * quantile**inner_power)
            + blind * width * quantile
        )
        parts.append(below - before if below > before else 0.0)
        before = below
    return parts


def _normalised(strict: float, loose: float, blind: float) -> _Mix:
    total = strict + loose + blind
    return strict / total, loose / total, blind / total
