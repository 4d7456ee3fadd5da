"""A run of hands at one table."""

from collections.abc import Iterable
from itertools import islice
from random import Random, SystemRandom

from everyhand._base.errors import InputError
from everyhand._base.values import is_list, read_seed, whole_number
from everyhand.holdem._cards import MOST_PLAYERS
from everyhand.holdem._game.betting import MOST_CHIPS, Stakes
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.hand import Hand
from everyhand.holdem._game.history import history
from everyhand.holdem._protocol import Action, SeatView


class Game:
    """A table of no-limit hold'em, played until one seat has all the chips. Seats count from 0.

    Args:
        seats: From 2 to 10.
        chips: What every seat starts with, or a number for each seat.
        blinds: The small and the big blind.
        ante: What every seat pays before the blinds.
        rise_every: Doubles the blinds and the ante after this many hands. By default they stay.
        seed: Repeats the cards. By default they come from the system's entropy.
        button: The seat that has the button in the first hand.
    """

    def __init__(
        self,
        seats: int,
        *,
        chips: int | Iterable[int] = 1000,
        blinds: tuple[int, int] = (5, 10),
        ante: int = 0,
        rise_every: int | None = None,
        seed: int | None = None,
        button: int = 0,
    ) -> None:
        seats = whole_number("seats", seats, 2, MOST_PLAYERS)
        self._buy_ins = _read_chips(chips, seats)
        self._stakes = Stakes.of(blinds, ante)
        self._rise_every = (
            None if rise_every is None else whole_number("rise-every", rise_every, 1, 10**9)
        )
        self._random = SystemRandom() if seed is None else Random(read_seed(seed))
        self._first_button = whole_number("button", button, 0, seats - 1)
        self._dealt = 0
        self._hand: Hand | None = None
        self._previous: Hand | None = None

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None between hands."""
        return self._hand.to_act if self._hand else None

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips of each seat, less what it has put into the current hand."""
        return self._hand.stacks if self._hand else self._buy_ins

    @property
    def hands(self) -> int:
        """How many hands have been dealt, including the current one."""
        return self._dealt

    @property
    def is_over(self) -> bool:
        """Whether one seat has won all the chips."""
        return self.to_act is None and sum(map(bool, self.stacks)) == 1

    def deal(self) -> None:
        """Starts the next hand. If the blinds leave nobody a choice, it is over at once."""
        if self.to_act is not None:
            raise InputError(f"the hand is not over: seat {self.to_act} is to act")
        if self.is_over:
            raise InputError("the game is over: one seat has all the chips")
        if self._rise_every and self._dealt and self._dealt % self._rise_every == 0:
            self._stakes = self._stakes.doubled(sum(self._buy_ins))
        deal = Deal.shuffled(len(self._buy_ins), self._random)
        button = _next_button(self._hand) if self._hand else self._first_button
        self._previous = self._hand
        self._hand = Hand(deal, self.stacks, button, self._stakes, self._buy_ins)
        self._dealt += 1

    def view(self, seat: int) -> SeatView:
        """What `seat` may know of the current hand, or of the one that has just ended."""
        return self._current().view(whole_number("seat", seat, 0, len(self._buy_ins) - 1))

    def act(self, action: Action) -> None:
        """Plays for the seat to act. An illegal action is an `InputError`, and changes nothing."""
        self._current().act(action)

    def history(self) -> str:
        """The last finished hand in PHH format. It names the cards of every seat."""
        in_progress = self.to_act is not None
        hand = self._previous if in_progress else self._hand
        if hand is None:
            raise InputError("no hand has finished yet")
        return history(hand, self._dealt - in_progress)

    def _current(self) -> Hand:
        if self._hand is None:
            raise InputError("no hand has been dealt; call deal() first")
        return self._hand


def _read_chips(chips: object, seats: int) -> tuple[int, ...]:
    amounts = list(islice(chips, seats + 1)) if is_list(chips) else [chips] * seats
    if len(amounts) != seats:
        raise InputError(f"chips must be one number, or one for each of the {seats} seats")
    return tuple(whole_number("chips", amount, 1, MOST_CHIPS) for amount in amounts)


def _next_button(last: Hand) -> int:
    stacks = last.stacks
    left = [seat for seat in last.order if stacks[seat]]
    # When the table comes down to two, nobody pays the big blind twice in a row.
    if len(left) == 2 and last.big_blind_seat in left:
        return last.big_blind_seat
    return left[0]
