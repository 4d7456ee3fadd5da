"""One hand, from the antes to the showdown."""

from collections.abc import Sequence
from typing import Literal

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._cards.card import Card
from everyhand.holdem._cards import codes
from everyhand.holdem._game.betting import Betting, Stakes, clockwise, total_after
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.pots import payouts
from everyhand.holdem._protocol import Move, SeatView

Street = Literal["preflop", "flop", "turn", "river"]
_Kind = Literal["ante", "blind", "fold", "check", "call", "bet", "raise"]

# The street that follows each, and the size of the board then.
NEXT_STREET: dict[Street, tuple[Street, int]] = {
    "preflop": ("flop", 3),
    "flop": ("turn", 4),
    "turn": ("river", 5),
}


class Hand:
    """A state machine: `act` moves it on, until `to_act` is None. Seats without chips sit out."""

    def __init__(
        self, deal: Deal, stacks: Sequence[int], button: int, stakes: Stakes, buy_ins: Sequence[int]
    ) -> None:
        self.deal = deal
        self.stakes = stakes
        self.button = button
        self.starting_stacks = tuple(stacks)
        # The seats that are dealt in, from the left of the button to the button.
        self.order: list[int] = [seat for seat in clockwise(len(stacks))[button] if stacks[seat]]
        self.street: Street = "preflop"
        self.board: tuple[Card, ...] = ()
        self.moves: tuple[Move, ...] = ()
        self.to_act: int | None = None
        self.shown: tuple[tuple[Card, ...], ...] = ((),) * len(stacks)
        self.gains = (0,) * len(stacks)
        self._buy_ins = buy_ins
        self._betting = Betting(stacks, stakes.big_blind)

        # Heads-up, the button posts the small blind.
        small, big = self.order[::-1] if len(self.order) == 2 else self.order[:2]
        self.big_blind_seat: int = big
        if stakes.ante:
            for seat in self.order:
                self._post(seat, "ante", stakes.ante)
            self._betting.close_round()
        self._post(small, "blind", stakes.small_blind)
        self._post(big, "blind", stakes.big_blind)
        self._move_on(big)

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._betting.stacks)

    def view(self, seat: int) -> SeatView:
        betting = self._betting
        return SeatView(
            seat=seat,
            cards=self.deal.holdings[seat] if self.starting_stacks[seat] else (),
            board=self.board,
            street=self.street,
            button=self.button,
            small_blind=self.stakes.small_blind,
            big_blind=self.stakes.big_blind,
            ante=self.stakes.ante,
            buy_in=self._buy_ins[seat],
            stacks=tuple(betting.stacks),
            bets=tuple(betting.bets),
            pot=betting.pot,
            live=tuple(betting.live),
            moves=self.moves,
            to_act=self.to_act,
            to_call=betting.to_call(seat),
            raises=betting.raises(seat) if seat == self.to_act else None,
            shown=self.shown,
            gains=self.gains,
        )

    def act(self, action: object) -> None:
        seat, betting = self.to_act, self._betting
        if seat is None:
            raise InputError("the hand is over; deal the next")
        total = total_after(action, seat, betting)
        if total is None:
            betting.live[seat] = False
            self._record(seat, "fold", 0)
        elif total > betting.highest:
            kind: _Kind = "raise" if betting.highest else "bet"
            self._record(seat, kind, betting.bet_to(seat, total))
        else:
            paid = betting.bet_to(seat, total)
            self._record(seat, "call" if paid else "check", paid)
        self._move_on(seat)

    def _post(self, seat: int, kind: _Kind, chips: int) -> None:
        if paid := self._betting.post(seat, chips):
            self._record(seat, kind, paid)

    def _record(self, seat: int, kind: _Kind, paid: int) -> None:
        betting = self._betting
        # An ante does not count as a bet.
        total = 0 if kind == "ante" else betting.bets[seat]
        all_in = not betting.stacks[seat]
        self.moves += (Move(seat, self.street, kind, paid, total, betting.pot - paid, all_in),)

    def _move_on(self, last: int) -> None:
        """To the next seat with a choice to make, through as many streets as that takes."""
        is_contested = self._betting.live.count(True) > 1
        self.to_act = self._betting.next_after(last) if is_contested else None
        while self.to_act is None:
            self._betting.close_round()
            if not is_contested or self.street == "river":
                self._settle(is_contested)
                return
            self.street, size = NEXT_STREET[self.street]
            self.board = self.deal.board[:size]
            self.to_act = self._betting.next_after(self.button)

    def _settle(self, is_showdown: bool) -> None:
        betting, holdings = self._betting, self.deal.holdings
        strengths = {seat: 0 for seat in self.order if betting.live[seat]}
        if is_showdown:
            board = codes(self.board)
            for seat in strengths:
                strengths[seat] = _core.holdem_rank(codes(holdings[seat]) + board)
            self.shown = tuple(
                [cards if s in strengths else () for s, cards in enumerate(holdings)]
            )
        taken = payouts(betting.paid, strengths)
        for seat in strengths:
            betting.stacks[seat] += taken[seat]
        self.gains = tuple([won - lost for won, lost in zip(taken, betting.paid, strict=True)])
