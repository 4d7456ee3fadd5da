"""The model of one opponent: which part of its range takes which action.

It folds the bottom of its range and raises the top, as often as its tendencies say. How closely it
follows its cards is a mixture of three models, fitted to its showdowns: `strict` goes by the cards
alone, `loose` is only biased by them, and `blind` ignores them, as a bluff does.
"""

from typing import TypeAlias

from everyhand.holdem._bots.own.bands import ByBand
from everyhand.holdem._bots.own.situations import RAISE, Decision
from everyhand.holdem._bots.own.tendencies import Tendencies

# Strict, loose and blind.
_Mix: TypeAlias = tuple[float, float, float]

_MODELS: tuple[_Mix, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
# The prior: pseudo-counts for each model, for calls and for raises.
_USUAL_MIXES = ((2.0, 2.0, 0.5), (2.5, 1.2, 0.8))
# What is left of the evidence after each further showdown.
_RETENTION = 0.98
_LEAST_SHARE = 1e-4


class Opponent:
    def __init__(self) -> None:
        self.tendencies = Tendencies()
        self._evidence = [[0.0] * 3, [0.0] * 3]
        self._mixes = [_normalised(*usual) for usual in _USUAL_MIXES]

    def calling(self, distribution: ByBand, fold: float, raise_: float) -> ByBand:
        """The part of a range, given by its share in each band, that checks or calls."""
        return _between(distribution, 1 - fold, raise_, self._mixes[False])

    def raising(self, distribution: ByBand, raise_: float) -> ByBand:
        return _between(distribution, raise_, 0, self._mixes[True])

    def acting(self, distribution: ByBand, decision: Decision) -> ByBand:
        """The part of the range that would have made this call or raise."""
        return _between(distribution, *self._slice(decision), self._mixes[decision.answer == RAISE])

    def learn(self, distribution: ByBand, decision: Decision, band: int) -> None:
        """Credits each model by how well it explains a decision made with a hand of `band`."""
        is_raise, (outer, inner) = decision.answer == RAISE, self._slice(decision)
        strict, loose, blind = (
            weight * _between(distribution, outer, inner, model)[band]
            for weight, model in zip(self._mixes[is_raise], _MODELS, strict=True)
        )
        if not blind:
            return
        evidence = self._evidence[is_raise]
        for model, credit in enumerate(_normalised(strict, loose, blind)):
            evidence[model] = _RETENTION * evidence[model] + credit
        self._mixes[is_raise] = _normalised(
            *(seen + usual for seen, usual in zip(evidence, _USUAL_MIXES[is_raise], strict=True))
        )

    def _slice(self, decision: Decision) -> tuple[float, float]:
        """The part of the range that makes this decision, as `outer` and `inner` of `_between`."""
        fold, raise_ = self.tendencies.frequencies(decision.situation)
        if decision.answer != RAISE:
            return 1 - fold, raise_
        # The root, because size says something of strength but not all.
        return raise_ * self.tendencies.rarity(decision.size) ** 0.5, 0.0


def _between(distribution: ByBand, outer: float, inner: float, mix: _Mix) -> ByBand:
    """The top `outer` of a range less its top `inner`, by band. This is the bot's hottest loop."""
    strict, loose, blind = mix
    inner = max(inner, _LEAST_SHARE)
    outer = max(outer, inner + _LEAST_SHARE)
    low, high, width = 1 - outer, 1 - inner, outer - inner
    outer_power, inner_power = 1 / outer, 1 / inner
    parts, quantile, before = [], 0.0, 0.0
    for share in distribution:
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
