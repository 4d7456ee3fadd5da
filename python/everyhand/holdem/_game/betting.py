"""The chips of one hand, and the rules of a round of betting."""

from collections.abc import Sequence


class Betting:
    """Lists are by seat."""

    def __init__(self, stacks: Sequence[int], big_blind: int) -> None:
        self.stacks = list(stacks)
        self.live = [chips > 0 for chips in stacks]
        self.paid = [0] * len(stacks)
        self.pot = 0
        self._big_blind = big_blind
        self._clear()

    def _clear(self) -> None:
        self.bets = [0] * len(self.stacks)
        self.highest = 0
        self._full_raise = self._big_blind
        # The highest bet when each seat last acted in this round.
        self._answered: dict[int, int] = {}

    def post(self, seat: int, chips: int) -> int:
        """Puts in `chips`, or all that the seat has, and says how many that was."""
        chips = min(chips, self.stacks[seat])
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.paid[seat] += chips
        self.pot += chips
        self.highest = max(self.highest, self.bets[seat])
        return chips

    def bet_to(self, seat: int, total: int) -> int:
        """A check, a call or a raise, made in turn."""
        self._full_raise = max(self._full_raise, total - self.highest)
        chips = self.post(seat, total - self.bets[seat])
        self._answered[seat] = self.highest
        return chips

    def close_round(self) -> None:
        """Gives back the part of the highest bet that nobody matched."""
        if uncalled := self.highest - sorted(self.bets)[-2]:
            self.post(self.bets.index(self.highest), -uncalled)
        self._clear()

    def to_call(self, seat: int) -> int:
        return min(self.highest - self.bets[seat], self.stacks[seat]) if self.live[seat] else 0

    def must_act(self, seat: int) -> bool:
        if not (self.live[seat] and self.stacks[seat]):
            return False
        if self.bets[seat] < self.highest:
            return True
        return seat not in self._answered and self._can_be_called(seat)

    def raises(self, seat: int) -> tuple[int, int] | None:
        if self.bar_to_raising(seat):
            return None
        all_in = self.bets[seat] + self.stacks[seat]
        return min(self.highest + self._full_raise, all_in), all_in

    def bar_to_raising(self, seat: int) -> str | None:
        if self.bets[seat] + self.stacks[seat] <= self.highest:
            return "a call takes all its chips"
        if seat in self._answered and self.highest - self._answered[seat] < self._full_raise:
            return "an all-in short of a full raise does not reopen the betting"
        if not self._can_be_called(seat):
            return "no opponent has the chips to call more"
        return None

    def _can_be_called(self, seat: int) -> bool:
        """Whether an opponent could put in more than the highest bet."""
        for other, chips in enumerate(self.stacks):
            if chips + self.bets[other] > self.highest and self.live[other] and other != seat:
                return True
        return False
