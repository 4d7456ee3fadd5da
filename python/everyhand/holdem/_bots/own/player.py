"""The `everyhand` bot, and the few actions that it compares."""

from collections import Counter, defaultdict
from random import Random

from everyhand.holdem._bots.actions import check_or_call, check_or_fold
from everyhand.holdem._bots.chances import hand_of, preflop_percentiles
from everyhand.holdem._bots.own.bands import (
    ByBand,
    bands_on,
    draw_of,
    equity_by_band,
    preflop_equities,
)
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.ranges import HandTracker, RangeEstimate
from everyhand.holdem._bots.own.situations import (
    FOLD,
    SHORT_STACK,
    BettingState,
    Decision,
    board_on,
    decisions_of,
)
from everyhand.holdem._bots.own.values import ActionValues
from everyhand.holdem._cards import codes
from everyhand.holdem._holdings import index_of
from everyhand.holdem._protocol import Action, SeatView

# Actions whose values are within this share of the pot are mixed, so that it is harder to read.
_MIXING = 0.06
# Trials for each band: this many for each big blind in the pot, within bounds.
_TRIALS, _FEWEST_TRIALS, _MOST_TRIALS = 8, 80, 1_000
# After this many showdowns of one opponent it learns from only one in a few, to stay fast.
_FIRST_SHOWDOWNS, _LEARN_EVERY = 30, 4

# As shares of the pot after a call.
_OPENS, _RAISES_OF_LIMPERS, _BETS, _RAISES = (0.5,), (1.0,), (0.4, 0.85), (0.8,)
# A raise that puts in this share of what can be lost leaves no fold, so it is made all-in.
_COMMITTED = 0.65
# Against two, three, and more opponents: the share of starting hands that it thinks about.
_PLAYABLE = (0.55, 0.40, 0.30)


class Everyhand:
    """Reads ranges from the betting, learns each opponent, and plays for the most chips."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._preflop_equities = preflop_equities()
        self._opponents: defaultdict[int, Opponent] = defaultdict(Opponent)
        self._showdowns: Counter[int] = Counter()
        self._tracker: HandTracker | None = None

    def act(self, view: SeatView) -> Action:
        if _is_unplayable(view):
            return check_or_fold(view)
        if self._tracker is None or not self._tracker.leads_to(view):
            self._tracker = HandTracker(view, self._opponents)
        tracker = self._tracker
        tracker.catch_up(view)
        draw = draw_of(tracker.cards, tracker.board)
        values = ActionValues(
            view, tracker.betting, tracker.estimates, self._equities(view, tracker), draw
        )

        best, best_value = check_or_fold(view), 0.0 if view.to_call else -float("inf")
        for action, total in _choices(view, tracker.betting, values.limit):
            value = values.value(total) + _MIXING * view.pot * (self._random.random() - 0.5)
            if value > best_value:
                best, best_value = action, value
        return best

    def observe(self, view: SeatView) -> None:
        self._tracker = None
        decisions = decisions_of(view)
        for seat, shown in enumerate(view.shown):
            if shown and seat != view.seat:
                self._showdowns[seat] += 1
                if (count := self._showdowns[seat]) <= _FIRST_SHOWDOWNS or not count % _LEARN_EVERY:
                    self._learn_from_showdown(view, seat, decisions)
        for decision in decisions:
            if decision.seat != view.seat:
                self._opponents[decision.seat].tendencies.count(decision)

    def _learn_from_showdown(
        self, view: SeatView, seat: int, decisions: tuple[Decision, ...]
    ) -> None:
        """Goes over an opponent's play again, now that its cards are known."""
        opponent, holding = self._opponents[seat], index_of(codes(view.shown[seat]))
        estimate, board = RangeEstimate(opponent, codes(view.cards)), codes(view.board)
        for decision in decisions:
            if decision.seat == seat:
                estimate.advance_to(seen := board_on(decision.situation.street, board))
                opponent.learn(estimate.distribution, decision, int(bands_on(seen)[holding]))
                estimate.narrow(decision)

    def _equities(self, view: SeatView, tracker: HandTracker) -> ByBand:
        if not tracker.board:
            return self._preflop_equities[hand_of(view)]
        first, *others = (estimate.weights() for estimate in tracker.estimates.values())
        trials = min(max(_TRIALS * view.pot // view.big_blind, _FEWEST_TRIALS), _MOST_TRIALS)
        seed = self._random.getrandbits(63)
        return equity_by_band(tracker.cards, tracker.board, sum(others, first), trials, seed)


def _is_unplayable(view: SeatView) -> bool:
    """Whether it is asked to pay for a starting hand that is too weak for so many opponents."""
    opponents = view.live.count(True) - 1
    if view.board or opponents == 1 or view.to_call < view.pot / 5:
        return False
    return preflop_percentiles()[hand_of(view)] > _PLAYABLE[
        min(opponents, 4) - 2
    ] and not _is_speculative(view)


def _choices(view: SeatView, betting: BettingState, limit: int) -> list[tuple[Action, int]]:
    """Each comes with the total that it brings our bet to. Nobody can match more than `limit`."""
    stay = [(check_or_call(view), view.bets[view.seat] + view.to_call)]
    if view.raises is None:
        return stay
    (least, most), highest, pot = view.raises, max(view.bets), view.pot + view.to_call
    all_in = (Action("raise", most), limit)
    is_unopened = not view.board and all(
        last_action == FOLD for last_action in betting.last_actions
    )
    if not view.board and limit <= SHORT_STACK * view.big_blind:
        return [all_in] if is_unopened and view.to_call else [*stay, all_in]
    if is_unopened and view.to_call and view.live.count(True) > 2:
        stay = []

    if betting.raises:
        sizes: tuple[float, ...] = _RAISES
    else:
        sizes = _BETS if view.board else _OPENS if is_unopened else _RAISES_OF_LIMPERS
    totals = sorted({max(highest + round(size * pot), least) for size in sizes})
    spent = sum(move.paid for move in view.moves if move.seat == view.seat) - view.bets[view.seat]
    raises = [
        (Action("raise", total), total)
        for total in totals
        if spent + total < _COMMITTED * (spent + limit)
    ]
    return stay + raises + ([all_in] if len(raises) < len(totals) else [])


def _is_speculative(view: SeatView) -> bool:
    hand = hand_of(view)
    return hand[0] == hand[1] or hand in ("T9s", "98s", "87s", "76s", "65s")
