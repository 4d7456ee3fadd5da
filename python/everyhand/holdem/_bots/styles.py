"""The four styles of Zouharová (2009): loose or tight, crossed with passive or aggressive."""

from random import Random
from typing import ClassVar, NamedTuple

from everyhand.holdem._bots.actions import (
    check_or_call,
    check_or_fold,
    dealt_in,
    pot_odds,
    raise_by_pot,
    raises_so_far,
)
from everyhand.holdem._bots.chances import hand_of, preflop_percentiles, simulated_chance
from everyhand.holdem._protocol import Action, SeatView

# Past a price of this many big blinds, fewer starting hands are played.
_ORDINARY_PRICE = 10


class Looseness(NamedTuple):
    # The share of starting hands that it plays with two, three, and more seats dealt in.
    plays: tuple[float, float, float]
    # After the flop, the strength that calls the smallest of bets.
    calls: float


class Aggression(NamedTuple):
    # Of the starting hands that it plays, the share that it raises.
    opens: float
    # After the flop, the strengths that bet and that raise.
    bets: float
    raises: float
    # As a share of the pot.
    size: float


LOOSE = Looseness(plays=(0.75, 0.50, 0.45), calls=0.30)
TIGHT = Looseness(plays=(0.20, 0.20, 0.20), calls=0.50)
PASSIVE = Aggression(opens=0.08, bets=0.85, raises=0.94, size=0.5)
AGGRESSIVE = Aggression(opens=0.70, bets=0.55, raises=0.78, size=0.75)


class _Style:
    _looseness: ClassVar[Looseness]
    _aggression: ClassVar[Aggression]

    def __init__(self, random: Random) -> None:
        self._random = random
        self._percentiles = preflop_percentiles()

    def act(self, view: SeatView) -> Action:
        judge = self._after_the_flop if view.board else self._before_the_flop
        plays, raises = judge(view)
        if plays and raises:
            return raise_by_pot(view, self._aggression.size)
        return check_or_call(view) if plays else check_or_fold(view)

    def _before_the_flop(self, view: SeatView) -> tuple[bool, bool]:
        share = self._looseness.plays[min(dealt_in(view), 4) - 2]
        if view.to_call > _ORDINARY_PRICE * view.big_blind:
            share *= (_ORDINARY_PRICE * view.big_blind / view.to_call) ** 0.5
        percentile = self._percentiles[hand_of(view)]
        return percentile < share, percentile < share * self._aggression.opens / 3 ** raises_so_far(
            view
        )

    def _after_the_flop(self, view: SeatView) -> tuple[bool, bool]:
        # The root makes one set of thresholds serve for any number of opponents.
        strength = simulated_chance(view, self._random) ** (1 / (view.live.count(True) - 1))
        if not view.to_call:
            return True, strength >= self._aggression.bets
        calls = self._looseness.calls
        return (
            strength >= calls + (1 - calls) * pot_odds(view),
            strength >= 1 - (1 - self._aggression.raises) / raises_so_far(view),
        )


class LoosePassive(_Style):
    """Plays many hands, calls a lot, and bets only a very good hand."""

    _looseness, _aggression = LOOSE, PASSIVE


class LooseAggressive(_Style):
    """Plays many hands, and bets and raises them often."""

    _looseness, _aggression = LOOSE, AGGRESSIVE


class TightPassive(_Style):
    """Plays one hand in five, and bets only a very good one."""

    _looseness, _aggression = TIGHT, PASSIVE


class TightAggressive(_Style):
    """Plays one hand in five, and bets and raises it often."""

    _looseness, _aggression = TIGHT, AGGRESSIVE
