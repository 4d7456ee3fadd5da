"""The `everyhand` bot."""

from collections import defaultdict
from random import Random

from everyhand.holdem._bots.actions import check_or_fold
from everyhand.holdem._bots.chances import hand_of
from everyhand.holdem._bots.own.bands import (
    ByBand,
    bands_on,
    equity_by_band,
    outs_on,
    preflop_equities,
)
from everyhand.holdem._bots.own.choices import choices, is_junk
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.reading import Reading
from everyhand.holdem._bots.own.situations import Course
from everyhand.holdem._bots.own.values import Prospect
from everyhand.holdem._cards import STREETS, codes
from everyhand.holdem._hand.holdings import index_of
from everyhand.holdem._protocol import Action, SeatView

_BOARD_SIZES = {street: size for size, street in STREETS.items()}
# Actions whose values are within this share of the pot are mixed, so that it is harder to read.
_MIXING = 0.06
# Trials for each band: so many for each big blind in the pot, within bounds.
_TRIALS, _FEWEST_TRIALS, _MOST_TRIALS = 8, 80, 1_000
# After so many showdowns of one opponent it studies only a sample of them, to stay fast.
_EAGER_STUDIES = 30


class Everyhand:
    """Reads ranges from the betting, learns each opponent, and plays for the most chips."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._preflop_equities = preflop_equities()
        self._opponents: defaultdict[int, Opponent] = defaultdict(Opponent)
        self._showdowns: defaultdict[int, int] = defaultdict(int)

    def act(self, view: SeatView) -> Action:
        if is_junk(view):
            return check_or_fold(view)
        cards, board = codes(view.cards), codes(view.board)
        course, readings = self._read(view, cards, board)
        equities = self._equities(view, cards, board, readings)
        prospect = Prospect(view, course, readings, equities, _draw(cards, board))

        best, best_value = check_or_fold(view), 0.0 if view.to_call else -float("inf")
        for action, total in choices(view, course, prospect.limit):
            value = prospect.value(total) + _MIXING * view.pot * (self._random.random() - 0.5)
            if value > best_value:
                best, best_value = action, value
        return best

    def observe(self, view: SeatView) -> None:
        cards, board = codes(view.cards), codes(view.board)
        studied = {
            seat: Reading(self._opponents[seat], cards)
            for seat, shown in enumerate(view.shown)
            if shown and seat != view.seat and self._is_worth_study(seat)
        }
        for decision in _course_of(view).follow(view.moves):
            if decision.seat == view.seat:
                continue
            opponent = self._opponents[decision.seat]
            if reading := studied.get(decision.seat):
                seen = board[: _BOARD_SIZES[decision.situation.street]]
                reading.reach(seen)
                band = bands_on(seen)[index_of(codes(view.shown[decision.seat]))]
                opponent.study(reading.spread, decision, int(band))
                reading.narrow(decision)
            opponent.habits.count(decision)

    def _is_worth_study(self, seat: int) -> bool:
        self._showdowns[seat] += 1
        return self._showdowns[seat] <= _EAGER_STUDIES or self._showdowns[seat] % 4 == 0

    def _read(
        self, view: SeatView, cards: bytes, board: bytes
    ) -> tuple[Course, dict[int, Reading]]:
        """The hand so far, and the range of each opponent who is still in it."""
        course = _course_of(view)
        readings = {
            seat: Reading(self._opponents[seat], cards)
            for seat, live in enumerate(view.live)
            if live and seat != view.seat
        }
        for decision in course.follow(view.moves):
            if reading := readings.get(decision.seat):
                reading.reach(board[: _BOARD_SIZES[decision.situation.street]])
                reading.narrow(decision)
        course.reach(view.street)
        for reading in readings.values():
            reading.reach(board)
        return course, readings

    def _equities(
        self, view: SeatView, cards: bytes, board: bytes, readings: dict[int, Reading]
    ) -> ByBand:
        if not board:
            return self._preflop_equities[hand_of(view)]
        first, *others = (reading.weights() for reading in readings.values())
        trials = min(max(_TRIALS * view.pot // view.big_blind, _FEWEST_TRIALS), _MOST_TRIALS)
        return equity_by_band(
            cards, board, sum(others, first), trials, self._random.getrandbits(63)
        )


def _course_of(view: SeatView) -> Course:
    folds = sum(move.kind == "fold" for move in view.moves)
    return Course(len(view.live), view.live.count(True) + folds)


def _draw(cards: bytes, board: bytes) -> float:
    """From 0 to 1, how well the hand can improve to one that wins a big pot."""
    if board:
        return min(int(outs_on(board)[index_of(cards)]) / 9, 1) if len(board) < 5 else 0
    gap = abs(cards[0] // 4 - cards[1] // 4)
    return 0.7 if gap == 0 else 0.5 * (cards[0] % 4 == cards[1] % 4) + 0.3 * (gap <= 2)
