"""The player of Álvarez Polegre, Bernalte Pérez and Díaz Chinea."""

import math
from random import Random

from everyhand.holdem._bots.actions import (
    AGGRESSIVE,
    all_in,
    check_or_call,
    check_or_fold,
    pot_odds,
    raise_to,
)
from everyhand.holdem._bots.chances import hand_of, preflop_chances, simulated_chance
from everyhand.holdem._protocol import Action, SeatView

_NOISE = 0.2
_BLIND_BONUS = 0.05
_THRESHOLDS = {2: 0.58, 3: 0.42, 4: 0.32}
# Below each rate of return, the chances of a fold and of a call. The rest is a raise.
_FREQUENCIES = ((0.8, 0.95, 0.0), (1.0, 0.80, 0.05), (1.3, 0.0, 0.60))
_OTHERWISE = (0.0, 0.30)

# Opponents who stay in and who raise this often leave the threshold where it is.
_USUAL_LOOSENESS, _USUAL_AGGRESSION = 0.5, 0.3
_ADAPTATION = 0.2
# The usual figures count as this many actions.
_PRIOR_ACTIONS = 20


def _base_threshold(players: int) -> float:
    """Past four players it stays the same multiple of an even share of the pot."""
    return _THRESHOLDS.get(players, _THRESHOLDS[4] * 4 / players)


def frequencies(rate: float) -> tuple[float, float]:
    return next(((fold, call) for below, fold, call in _FREQUENCIES if rate < below), _OTHERWISE)


class RateOfReturn:
    """Weighs its chance of winning against the pot odds, and adapts to the table."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._chances = preflop_chances()
        self._folds = self._calls = self._raises = self._checks = 0

    def act(self, view: SeatView) -> Action:
        stack = view.stacks[view.seat]
        if 10 * stack < view.buy_in:
            return all_in(view)
        strength = self._strength(view)
        if self._perceived(strength, view) < self._threshold(view.live.count(True)):
            return check_or_fold(view)

        odds = pot_odds(view)
        fold, call = frequencies(strength / odds if odds else math.inf)
        draw = self._random.random()
        if draw < fold:
            return check_or_fold(view)
        if draw < fold + call:
            return check_or_call(view)
        more = stack * 10 * odds / (100 * strength) if strength else stack
        return raise_to(view, max(view.bets) + more)

    def observe(self, view: SeatView) -> None:
        kinds = [move.kind for move in view.moves if move.seat != view.seat]
        self._folds += kinds.count("fold")
        self._checks += kinds.count("check")
        self._calls += kinds.count("call")
        self._raises += sum(kind in AGGRESSIVE for kind in kinds)

    def _strength(self, view: SeatView) -> float:
        if view.board:
            return simulated_chance(view, self._random)
        return self._chances[hand_of(view), view.live.count(True) - 1]

    def _perceived(self, strength: float, view: SeatView) -> float:
        is_blind = not view.board and any(
            move.kind == "blind" and move.seat == view.seat for move in view.moves
        )
        noise = self._random.uniform(0, _NOISE) - self._random.uniform(0, _NOISE)
        return strength + noise + (_BLIND_BONUS if is_blind else 0)

    def _threshold(self, players: int) -> float:
        """Lower against loose or aggressive opponents, since their chips stand for less."""
        stays = self._calls + self._raises
        looseness = _share(stays, self._folds, _USUAL_LOOSENESS)
        aggression = _share(self._raises, self._calls + self._checks, _USUAL_AGGRESSION)
        excess = looseness - _USUAL_LOOSENESS + aggression - _USUAL_AGGRESSION
        return _base_threshold(players) * (1 - _ADAPTATION * excess)


def _share(did: int, did_not: int, usual: float) -> float:
    return (did + usual * _PRIOR_ACTIONS) / (did + did_not + _PRIOR_ACTIONS)
