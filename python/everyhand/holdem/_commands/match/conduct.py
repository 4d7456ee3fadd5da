"""Counts how a bot plays."""

from collections.abc import Sequence
from dataclasses import dataclass

from everyhand.holdem._game.hand import Hand


@dataclass(slots=True)
class Conduct:
    dealt: int = 0
    # Hands in which it called or raised before the flop, and those in which it raised.
    entered: int = 0
    raised: int = 0
    # After the flop. Raises count as bets.
    bets: int = 0
    calls: int = 0
    faults: int = 0
    first_fault: str = ""

    def add(self, later: "Conduct") -> None:
        self.dealt += later.dealt
        self.entered += later.entered
        self.raised += later.raised
        self.bets += later.bets
        self.calls += later.calls
        self.faults += later.faults
        self.first_fault = self.first_fault or later.first_fault

    def fault(self, cause: str) -> None:
        self.faults += 1
        self.first_fault = self.first_fault or cause


def count_moves(hand: Hand, by_seat: Sequence[Conduct]) -> None:
    callers, raisers = set(), set()
    for move in hand.moves:
        if move.kind == "call":
            if move.street == "preflop":
                callers.add(move.seat)
            else:
                by_seat[move.seat].calls += 1
        elif move.kind in ("bet", "raise"):
            if move.street == "preflop":
                raisers.add(move.seat)
            else:
                by_seat[move.seat].bets += 1
    for seat in hand.order:
        by_seat[seat].dealt += 1
        by_seat[seat].entered += seat in callers or seat in raisers
        by_seat[seat].raised += seat in raisers
