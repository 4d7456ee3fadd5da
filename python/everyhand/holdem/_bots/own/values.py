"""The chips that an action is expected to gain over a fold."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

from everyhand.holdem._bots.own.bands import ByBand
from everyhand.holdem._bots.own.reading import Reading
from everyhand.holdem._bots.own.situations import SHORT_STACK, Course, Situation
from everyhand.holdem._protocol import SeatView

# How far beating one opponent goes with beating the others, since they all share the cards to come.
_DEPENDENCE = {"preflop": 1.0, "flop": 0.4, "turn": 0.2, "river": 0.01}
# The share of the betting that is left once this street is over.
_BETTING_LEFT = {"preflop": 1.0, "flop": 0.8, "turn": 0.5, "river": 0.0}
# Stacks of so many pots leave room for all of that betting.
_DEEP = 2.0
# How much of its equity a hand gains in it: for being ahead, for acting last, and for a draw.
_LEAD_GAIN, _POSITION_GAIN, _DRAW_GAIN = 1.0, 0.08, 0.25
# The raise that an opponent is expected to make, as a share of the pot.
_EXPECTED_RAISE = 0.7
# The most that each band folds, whatever the habits: nobody gives up the best of hands.
_FOLDABLE = (1, 1, 1, 1, 1, 0.9, 0.7, 0.4, 0.15, 0)
# The action that looks best is often the one that the model flatters, and the more so the more it
# risks. So these shares of the chips are charged: for a call, and for a bet, raise and re-raise.
_CALL_DOUBT, _DOUBTS = 0.04, (0.08, 0.16, 0.32)
# An all-in of a short stack before the flop leaves little to misjudge.
_SHORT_DOUBT = 0.04


class Rival(NamedTuple):
    """An opponent's answer to one action: the chances, and the odds against us after each."""

    bet: int
    most: int
    calls: float
    raises: float
    odds_if_calls: float
    odds_if_raises: float


class Prospect:
    """One decision, looked at as far as the opponents' next answer and ours to a raise."""

    def __init__(
        self,
        view: SeatView,
        course: Course,
        readings: Mapping[int, Reading],
        equities: ByBand,
        draw: float,
    ) -> None:
        """`draw` runs from 0 to 1: how much the hand can improve to one that wins a big pot."""
        self._view, self._course, self._readings, self._equities = view, course, readings, equities
        self._dependence = _DEPENDENCE[view.street]
        self._bet, self._highest = view.bets[view.seat], max(view.bets)
        self._most = self._bet + view.stacks[view.seat]
        # The total beyond which nobody can put in more.
        self.limit = min(self._most, max(view.bets[s] + view.stacks[s] for s in readings))
        # What earlier streets left in the pot.
        self._settled = view.pot - sum(view.bets)
        self._dead = sum(
            min(bet, self._most) for bet, live in zip(view.bets, view.live, strict=True) if not live
        )
        seats = len(view.live)
        self._order = sorted(readings, key=lambda seat: (seat - view.seat) % seats)
        after = sum((view.button - s) % seats < (view.button - view.seat) % seats for s in readings)
        self._edge = _DRAW_GAIN * draw + _POSITION_GAIN * (1 - 2 * after / len(readings))

    def value(self, total: int) -> float:
        """Of bringing our bet on this street to `total`, by a check, a call or a raise."""
        rivals, opponents = [], float(len(self._readings))
        for seat in self._order:
            rivals.append(rival := self._rival(seat, total, round(opponents)))
            opponents -= 1 - rival.calls - rival.raises
        all_fold = no_raise = 1.0
        for rival in rivals:
            all_fold *= max(1 - rival.calls - rival.raises, 0)
            no_raise *= 1 - rival.raises
        called = no_raise - all_fold
        value = all_fold * self._uncontested(rivals)
        if called > 1e-6:
            value += called * self._called(rivals, total, no_raise / called)
        if no_raise < 1 - 1e-6:
            value += (1 - no_raise) * max(self._raised(rivals, total), self._bet - total)
        return value - self._doubt(total)

    def _doubt(self, total: int) -> float:
        called = min(total, self._highest)
        if self.limit <= SHORT_STACK * self._view.big_blind and not self._view.board:
            return _SHORT_DOUBT * (total - called)
        rate = _DOUBTS[min(self._course.raises, len(_DOUBTS) - 1)]
        return _CALL_DOUBT * (called - self._bet) + rate * (total - called)

    def _rival(self, seat: int, total: int, opponents: int) -> Rival:
        view, course, reading = self._view, self._course, self._readings[seat]
        bet, most = view.bets[seat], view.bets[seat] + view.stacks[seat]
        owed = min(max(total, self._highest), most) - bet
        if not view.stacks[seat] or (not owed and seat in course.acted):
            return Rival(bet, most, 1.0, 0.0, self._odds(reading.spread), 0.0)
        situation = Situation(
            view.street,
            course.raises + (total > self._highest),
            owed / (view.pot + min(total, max(most, self._highest)) - self._bet),
            course.stances[seat],
            opponents,
            total < min(most, self._most),
        )
        opponent, spread = reading.opponent, reading.spread
        fold, raise_ = opponent.habits.frequencies(situation)
        fold = min(fold, sum(map(mul, spread, _FOLDABLE)))
        if_calls = self._odds(opponent.calling(spread, fold, raise_))
        if_raises = self._odds(opponent.raising(spread, raise_)) if raise_ else 0.0
        return Rival(bet, most, 1 - fold - raise_, raise_, if_calls, if_raises)

    def _odds(self, spread: ByBand) -> float:
        """Our equity against a range, in a form that adds up over opponents (a Clayton copula)."""
        equity = sum(map(mul, spread, self._equities)) / sum(spread)
        return float(max(equity, 1e-4) ** -self._dependence - 1)

    def _uncontested(self, rivals: list[Rival]) -> float:
        return self._settled + self._dead + self._bet + sum(rival.bet for rival in rivals)

    def _called(self, rivals: list[Rival], total: int, scale: float) -> float:
        """`scale` turns the chance of a call into its chance given that somebody calls."""
        stays = [min(scale * rival.calls / (1 - rival.raises), 1) for rival in rivals]
        odds = sum(stay * rival.odds_if_calls for stay, rival in zip(stays, rivals, strict=True))
        return self._played_on(rivals, stays, odds, total)

    def _raised(self, rivals: list[Rival], total: int) -> float:
        """Of calling a raise, which those who would have called us call too."""
        any_raise = sum(rival.raises for rival in rivals)
        stays, odds = [], 0.0
        for rival in rivals:
            is_raiser = rival.raises / any_raise
            calls = (1 - is_raiser) * rival.calls
            stays.append(is_raiser + calls)
            odds += is_raiser * rival.odds_if_raises + calls * rival.odds_if_calls
        pot = self._view.pot + 2 * total - self._bet - self._highest
        return self._played_on(rivals, stays, odds, min(total + _EXPECTED_RAISE * pot, self.limit))

    def _played_on(
        self, rivals: list[Rival], stays: list[float], odds: float, total: float
    ) -> float:
        """Of ending this street's betting at `total`, with each rival in by the chance given."""
        pot: float = self._settled + self._dead
        unmatched, matched, deepest = 1.0, 0.0, 0.0
        # The part of our bet that no caller can match comes back to us.
        for stay, rival in sorted(zip(stays, rivals, strict=True), key=lambda pair: -pair[1].most):
            pot += stay * min(rival.most, total) + (1 - stay) * min(rival.bet, total)
            matched += unmatched * stay * min(rival.most, total)
            deepest += unmatched * stay * min(rival.most, self._most)
            unmatched *= 1 - stay
        matched, deepest = matched / (1 - unmatched), deepest / (1 - unmatched)
        pot += matched
        equity = float((1 + odds) ** (-1 / self._dependence))
        room = _BETTING_LEFT[self._view.street] * min((deepest - matched) / (_DEEP * pot), 1)
        gain = self._edge + _LEAD_GAIN * (equity - 1 / (1 + sum(stays)))
        return equity * (1 + room * gain) * pot - (matched - self._bet)
