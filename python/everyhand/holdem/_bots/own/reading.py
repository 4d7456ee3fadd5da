"""What an opponent may hold, given what it has done in this hand."""

import numpy as np

from everyhand.holdem._bots.own.bands import BANDS, ByBand, Weights, any_holding, bands_on
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.situations import Decision

# No run of actions rules a band out altogether.
_LEAST_SHARE = 1e-8


class Reading:
    """A weight for each holding, narrowed by Bayes' rule at every action."""

    # The share of the range in each band.
    spread: ByBand

    def __init__(self, opponent: Opponent, cards: bytes) -> None:
        """`cards` are the reader's own, which the opponent cannot have."""
        self.opponent = opponent
        self._cards, self._board = cards, b""
        self._weights = any_holding(cards)
        self._measure()

    def reach(self, board: bytes) -> None:
        if board != self._board:
            self._weights = self.weights() * any_holding(board)
            self._board = board
            self._measure()

    def narrow(self, decision: Decision) -> None:
        acting = self.opponent.acting(self.spread, decision)
        total = sum(acting)
        self.spread = [part / total + _LEAST_SHARE for part in acting]

    def weights(self) -> Weights:
        """They add up to 1."""
        # An action treats all of a band alike, so a street's actions can be applied in one step.
        pairs = zip(self.spread, self._totals, strict=True)
        scales = np.array([share / total if total else 0 for share, total in pairs], np.float32)
        return self._weights * scales.take(bands_on(self._board))

    def _measure(self) -> None:
        self._totals: ByBand = np.bincount(bands_on(self._board), self._weights, BANDS).tolist()
        total = sum(self._totals)
        self.spread = [part / total for part in self._totals]
