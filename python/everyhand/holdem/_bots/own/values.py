"""The chips that an action is expected to gain over a fold."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

from everyhand.holdem._bots.own.bands import ByBand
from everyhand.holdem._bots.own.ranges import RangeEstimate
from everyhand.holdem._bots.own.situations import SHORT_STACK, BettingState, Situation
from everyhand.holdem._protocol import SeatView

# The correlation between beating one opponent and another, since all share the cards to come.
_DEPENDENCE = {"preflop": 1.0, "flop": 0.4, "turn": 0.2, "river": 0.01}
# The share of the betting that is left once this street is over.
_BETTING_LEFT = {"preflop": 1.0, "flop": 0.8, "turn": 0.5, "river": 0.0}
# Stacks of this many pots leave room for all of that betting.
_DEEP = 2.0
# How much of its equity a hand gains in it: for being ahead, for acting last, and for a draw.
_LEAD_GAIN, _POSITION_GAIN, _DRAW_GAIN = 1.0, 0.08, 0.25
# The raise that an opponent is expected to make, as a share of the pot.
_EXPECTED_RAISE = 0.7
# The most that each band folds, whatever the tendencies: nobody gives up the best of hands.
_FOLDABLE = (1, 1, 1, 1, 1, 0.9, 0.7, 0.4, 0.15, 0)
# The action that looks best is often overestimated, the more so the more chips it risks.
# These shares of the chips are deducted: for a call, and for a bet, a raise and a re-raise.
_CALL_PENALTY, _RAISE_PENALTIES = 0.04, (0.08, 0.16, 0.32)
# An all-in of a short stack before the flop leaves little to misjudge.
_SHORT_STACK_PENALTY = 0.04


class Response(NamedTuple):
    """An opponent's answer to one action: the chances, and the odds against us after each."""

    bet: int
    most: int
    calls: float
    raises: float
    odds_if_calls: float
    odds_if_raises: float


class ActionValues:
    """One decision, looked at as far as the opponents' next answer and ours to a raise."""

    def __init__(
        self,
        view: SeatView,
        betting: BettingState,
        estimates: Mapping[int, RangeEstimate],
        equities: ByBand,
        draw: float,
    ) -> None:
        """`draw` runs from 0 to 1: how much the hand can improve to one that wins a big pot."""
        self._view, self._betting, self._estimates, self._equities = (
            view,
            betting,
            estimates,
            equities,
        )
        self._dependence = _DEPENDENCE[view.street]
        self._bet, self._highest = view.bets[view.seat], max(view.bets)
        self._most = self._bet + view.stacks[view.seat]
        # The total beyond which nobody can put in more.
        self.limit = min(self._most, max(view.bets[s] + view.stacks[s] for s in estimates))
        # What earlier streets left in the pot.
        self._settled = view.pot - sum(view.bets)
        self._dead = sum(
            min(bet, self._most) for bet, live in zip(view.bets, view.live, strict=True) if not live
        )
        seats = len(view.live)
        self._order = sorted(estimates, key=lambda seat: (seat - view.seat) % seats)
        after = sum(
            (view.button - s) % seats < (view.button - view.seat) % seats for s in estimates
        )
        self._edge = _DRAW_GAIN * draw + _POSITION_GAIN * (1 - 2 * after / len(estimates))

    def value(self, total: int) -> float:
        """The value of bringing our bet on this street to `total`, by a check, call or raise."""
        responses, opponents = [], float(len(self._estimates))
        for seat in self._order:
            responses.append(response := self._response(seat, total, round(opponents)))
            opponents -= 1 - response.calls - response.raises
        all_fold = no_raise = 1.0
        for response in responses:
            all_fold *= max(1 - response.calls - response.raises, 0)
            no_raise *= 1 - response.raises
        called = no_raise - all_fold
        value = all_fold * self._uncontested(responses)
        if called > 1e-6:
            value += called * self._called(responses, total, no_raise / called)
        if no_raise < 1 - 1e-6:
            value += (1 - no_raise) * max(self._raised(responses, total), self._bet - total)
        return value - self._penalty(total)

    def _penalty(self, total: int) -> float:
        called = min(total, self._highest)
        if self.limit <= SHORT_STACK * self._view.big_blind and not self._view.board:
            return _SHORT_STACK_PENALTY * (total - called)
        rate = _RAISE_PENALTIES[min(self._betting.raises, len(_RAISE_PENALTIES) - 1)]
        return _CALL_PENALTY * (called - self._bet) + rate * (total - called)

    def _response(self, seat: int, total: int, opponents: int) -> Response:
        view, betting, estimate = self._view, self._betting, self._estimates[seat]
        bet, most = view.bets[seat], view.bets[seat] + view.stacks[seat]
        owed = min(max(total, self._highest), most) - bet
        if not view.stacks[seat] or (not owed and seat in betting.acted):
            return Response(bet, most, 1.0, 0.0, self._odds(estimate.distribution), 0.0)
        situation = Situation(
            view.street,
            betting.raises + 1 if total > self._highest else betting.raises,
            owed / (view.pot + min(total, max(most, self._highest)) - self._bet),
            betting.last_actions[seat],
            opponents,
            total < min(most, self._most),
        )
        opponent, distribution = estimate.opponent, estimate.distribution
        fold, raise_ = opponent.tendencies.frequencies(situation)
        fold = min(fold, sum(map(mul, distribution, _FOLDABLE)))
        if_calls = self._odds(opponent.calling(distribution, fold, raise_))
        if_raises = self._odds(opponent.raising(distribution, raise_)) if raise_ else 0.0
        return Response(bet, most, 1 - fold - raise_, raise_, if_calls, if_raises)

    def _odds(self, distribution: ByBand) -> float:
        """Our equity against a range, in a form that adds up over opponents (a Clayton copula)."""
        equity = sum(map(mul, distribution, self._equities)) / sum(distribution)
        return float(max(equity, 1e-4) ** -self._dependence - 1)

    def _uncontested(self, responses: list[Response]) -> float:
        return self._settled + self._dead + self._bet + sum(response.bet for response in responses)

    def _called(self, responses: list[Response], total: int, scale: float) -> float:
        """`scale` turns the chance of a call into its chance given that somebody calls."""
        stays = [min(scale * response.calls / (1 - response.raises), 1) for response in responses]
        odds = sum(
            stay * response.odds_if_calls for stay, response in zip(stays, responses, strict=True)
        )
        return self._played_on(responses, stays, odds, total)

    def _raised(self, responses: list[Response], total: int) -> float:
        """The value of calling a raise. Those who would have called us call it too."""
        any_raise = sum(response.raises for response in responses)
        stays, odds = [], 0.0
        for response in responses:
            raiser_chance = response.raises / any_raise
            calls = (1 - raiser_chance) * response.calls
            stays.append(raiser_chance + calls)
            odds += raiser_chance * response.odds_if_raises + calls * response.odds_if_calls
        pot = self._view.pot + 2 * total - self._bet - self._highest
        return self._played_on(
            responses, stays, odds, min(total + _EXPECTED_RAISE * pot, self.limit)
        )

    def _played_on(
        self, responses: list[Response], stays: list[float], odds: float, total: float
    ) -> float:
        """The value of ending this street at `total`. `stays` is each opponent's chance to stay."""
        pot: float = self._settled + self._dead
        unmatched, matched, deepest = 1.0, 0.0, 0.0
        # The part of our bet that no caller can match comes back to us.
        for stay, response in sorted(
            zip(stays, responses, strict=True), key=lambda pair: -pair[1].most
        ):
            pot += stay * min(response.most, total) + (1 - stay) * min(response.bet, total)
            matched += unmatched * stay * min(response.most, total)
            deepest += unmatched * stay * min(response.most, self._most)
            unmatched *= 1 - stay
        matched, deepest = matched / (1 - unmatched), deepest / (1 - unmatched)
        pot += matched
        equity = float((1 + odds) ** (-1 / self._dependence))
        room = _BETTING_LEFT[self._view.street] * min((deepest - matched) / (_DEEP * pot), 1)
        gain = self._edge + _LEAD_GAIN * (equity - 1 / (1 + sum(stays)))
        return equity * (1 + room * gain) * pot - (matched - self._bet)
