"""Replays a hand from one seat's view, as snapshots that the page shows one after another."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from everyhand import holdem
from everyhand._cards.category import title
from everyhand._web.table.log import Line, bust_line, move_line, seat_line, win_line
from everyhand.holdem._game import pots

_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}


class Snapshot(NamedTuple):
    table: dict[str, object]
    # What has just happened.
    lines: list[Line]

    def for_page(self) -> object:
        return {**self.table, "lines": [line._asdict() for line in self.lines]}


class _Pot(NamedTuple):
    name: str
    chips: int
    # The seats that can win it.
    eligible: list[int]


@dataclass
class _Seat:
    stack: int
    # "in", "folded", or "out" of chips.
    state: str
    # Only those that the viewer may see.
    cards: Sequence[str]
    bet: int = 0
    # Its last move on this street.
    move: str | None = None
    # At a showdown: the category of its hand. For a winner: its best five, and what it took.
    category: str | None = None
    best_five: list[str] = field(default_factory=list)
    won: int | None = None


def snapshots_of(view: holdem.SeatView) -> list[Snapshot]:
    """A view of the same hand at a later turn gives the same snapshots, and then more."""
    replay = _Replay(view)
    for move in view.moves:
        replay.deal_to(_BOARD_SIZES.get(move.street, 0))
        replay.play(move)
    if view.to_act is None:
        replay.finish()
    else:
        replay.deal_to(len(view.board))
        replay.snapshots[-1].table["to_act"] = view.to_act
    return replay.snapshots


class _Replay:
    def __init__(self, view: holdem.SeatView) -> None:
        self.snapshots: list[Snapshot] = []
        self._view = view
        self._seats = [
            _Seat(stack, "in" if stack else "out", view.cards if seat == view.seat else ())
            for seat, stack in enumerate(_starting_stacks(view))
        ]
        self._board: Sequence[str] = ()
        self._collected = [0] * len(self._seats)
        self._lines = [Line("street", "Before the flop", view.cards)]

    def play(self, move: holdem.Move) -> None:
        seat = self._seats[move.seat]
        seat.stack -= move.paid
        seat.bet, seat.move = move.to, "all-in" if move.all_in else move.kind
        if move.kind == "fold":
            seat.state = "folded"
        if self.snapshots and move.kind != "blind":
            self.snapshots[-1].table["to_act"] = move.seat
        self._lines.append(move_line(move))
        self._snapshot()

    def deal_to(self, size: int) -> None:
        for street, cards in _BOARD_SIZES.items():
            if len(self._board) < cards <= size:
                self._collect_bets()
                new_cards = self._view.board[len(self._board) : cards]
                self._board = self._view.board[:cards]
                self._lines.append(Line("street", street.capitalize(), new_cards))
                self._snapshot()

    def finish(self) -> None:
        """With players all-in, the cards are shown before the rest of the board comes."""
        self._collect_bets()
        for index, cards in enumerate(self._view.shown):
            if cards:
                self._seats[index].cards = cards
                self._lines.append(seat_line(index, "show", "", cards))
        if any(self._view.shown):
            self._snapshot()
        self.deal_to(len(self._view.board))
        self._award()
        self._snapshot()

    def _collect_bets(self) -> None:
        second = sorted(seat.bet for seat in self._seats)[-2]
        for index, seat in enumerate(self._seats):
            if (uncalled := seat.bet - second) > 0:
                seat.stack += uncalled
                self._lines.append(
                    seat_line(index, "take", f"back {uncalled:,} that nobody called")
                )
            self._collected[index] += min(seat.bet, second)
            seat.bet = 0
            seat.move = seat.move if seat.state == "folded" or not seat.stack else None

    def _award(self) -> None:
        view = self._view
        hands = {
            at: holdem.hand(shown, view.board)[0] for at, shown in enumerate(view.shown) if shown
        }
        for winners, prize in _awards(self._pots(), view):
            name = hands[winners[0]].name if hands else None
            self._lines.append(win_line(winners, prize, name))
            for index in winners:
                self._seats[index].won = view.gains[index] + self._collected[index]
        for index, seat in enumerate(self._seats):
            seat.stack = view.stacks[index]
            if hand := hands.get(index):
                seat.category = title(hand.category)
                seat.best_five = (hand.best_five or "").split() if seat.won else []
        if busted := [index for index in hands if not view.stacks[index]]:
            self._lines.append(bust_line(busted))

    def _pots(self) -> list[_Pot]:
        live = [index for index, seat in enumerate(self._seats) if seat.state == "in"]
        return _named_pots(self._collected, live)

    def _snapshot(self) -> None:
        table = {
            "seats": [dict(vars(seat)) for seat in self._seats],
            "button": self._view.button,
            "board": self._board,
            "pots": [{"name": pot.name, "chips": pot.chips} for pot in self._pots()],
            "to_act": None,
        }
        self.snapshots.append(Snapshot(table, self._lines))
        self._lines = []


def _starting_stacks(view: holdem.SeatView) -> list[int]:
    if view.to_act is None:
        return [stack - gain for stack, gain in zip(view.stacks, view.gains, strict=True)]
    return [stack + paid for stack, paid in zip(view.stacks, paid_in(view), strict=True)]


def paid_in(view: holdem.SeatView) -> list[int]:
    """What each seat has put into a hand that is still in progress."""
    seats = range(len(view.stacks))
    return [sum(move.paid for move in view.moves if move.seat == seat) for seat in seats]


def _named_pots(paid: Sequence[int], live: Collection[int]) -> list[_Pot]:
    """The main pot and the side pots, from what each seat paid on the finished streets."""
    found = list(pots.pots(paid, live))
    first = "main pot" if found[1:] else "pot"
    return [_Pot("side pot" if at else first, *pot) for at, pot in enumerate(found)]


def _awards(named: Sequence[_Pot], view: holdem.SeatView) -> Iterator[tuple[list[int], str]]:
    """The winners and their prize in words. Pots with the same winners are combined."""
    for winners, group in groupby(named, lambda pot: _winners(pot, view)):
        won = list(group)
        sides = sum(pot.name == "side pot" for pot in won)
        parts = [] if sides == len(won) else [f"the {won[0].name}"]
        if sides:
            parts.append(f"{sides} side pots" if sides > 1 else "a side pot")
        chips = f"{sum(pot.chips for pot in won):,}"
        yield winners, " and ".join(parts) + (f", {chips} in all" if won[1:] else f" of {chips}")


def _winners(pot: _Pot, view: holdem.SeatView) -> list[int]:
    if len(pot.eligible) == 1:
        return pot.eligible
    strengths = {seat: holdem.rank([*view.shown[seat], *view.board]) for seat in pot.eligible}
    return pots.winners(pot.eligible, strengths)
