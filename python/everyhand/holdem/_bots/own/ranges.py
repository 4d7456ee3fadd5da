"""What the opponents may hold, given what they have done in this hand."""

from collections.abc import Mapping

import numpy as np

from everyhand.holdem._bots.actions import dealt_in
from everyhand.holdem._bots.own.bands import (
    BANDS,
    ByBand,
    Weights,
    any_holding,
    bands_on,
    preflop_distribution,
)
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.situations import FOLD, BettingState, Decision, board_on
from everyhand.holdem._cards import codes
from everyhand.holdem._protocol import Move, SeatView

# No run of actions rules a band out altogether.
_LEAST_SHARE = 1e-8


class RangeEstimate:
    """A weight for each holding of one opponent, narrowed by Bayes' rule at every action."""

    def __init__(self, opponent: Opponent, cards: bytes) -> None:
        """`cards` are the bot's own, which the opponent cannot have."""
        self.opponent = opponent
        self._board, self._weights = b"", any_holding(cards)
        # The share of the range in each band now, and its weight there as the street began.
        self.distribution = self._totals = preflop_distribution(cards)

    def advance_to(self, board: bytes) -> None:
        if board != self._board:
            self._board, self._weights = board, self.weights() * any_holding(board)
            self._totals = np.bincount(bands_on(board), self._weights, BANDS).tolist()
            self.distribution = _shares(self._totals)

    def narrow(self, decision: Decision) -> None:
        self.distribution = _shares(self.opponent.acting(self.distribution, decision))

    def weights(self) -> Weights:
        # An action treats all of a band alike, so a street's actions can be applied in one step.
        pairs = zip(self.distribution, self._totals, strict=True)
        scales = np.array([share / total if total else 0 for share, total in pairs], np.float32)
        return self._weights * scales.take(bands_on(self._board))


class HandTracker:
    """One hand as one seat has seen it, with a range for each opponent who is still in."""

    def __init__(self, view: SeatView, opponents: Mapping[int, Opponent]) -> None:
        self.cards, self.board = codes(view.cards), b""
        self.betting = BettingState(len(view.live), dealt_in(view))
        self.estimates = {
            seat: RangeEstimate(opponents[seat], self.cards)
            for seat, live in enumerate(view.live)
            if live and seat != view.seat
        }
        self._moves: tuple[Move, ...] = ()

    def leads_to(self, view: SeatView) -> bool:
        """Whether the view is of a later turn in the same hand."""
        seen = len(self._moves)
        return (
            len(view.moves) > seen
            and view.moves[:seen] == self._moves
            and codes(view.cards + view.board).startswith(self.cards + self.board)
        )

    def catch_up(self, view: SeatView) -> None:
        self.board = codes(view.board)
        for decision in self.betting.follow(view.moves[len(self._moves) :]):
            if decision.answer == FOLD:
                self.estimates.pop(decision.seat, None)
            elif estimate := self.estimates.get(decision.seat):
                estimate.advance_to(board_on(decision.situation.street, self.board))
                estimate.narrow(decision)
        self.betting.advance_to(view.street)
        for estimate in self.estimates.values():
            estimate.advance_to(self.board)
        self._moves = view.moves


def _shares(parts: ByBand) -> ByBand:
    total = sum(parts)
    return [part / total + _LEAST_SHARE for part in parts]
