"""The main pot and the side pots, and who takes them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise


def pots(paid: Sequence[int], live: Collection[int]) -> Iterator[tuple[int, list[int]]]:
    """The chips of each pot and the seats that can win it, from what each seat put in.

    Each amount that a live seat paid caps a pot, which is open to those who paid as much.
    """
    for floor, cap in pairwise(sorted({0, *(paid[seat] for seat in live)})):
        chips = sum([min(own, cap) - min(own, floor) for own in paid])
        yield chips, [seat for seat in live if paid[seat] >= cap]


def winners(rivals: Sequence[int], strengths: Mapping[int, int]) -> list[int]:
    best = max([strengths[seat] for seat in rivals])
    return [seat for seat in rivals if strengths[seat] == best]


def payouts(paid: Sequence[int], strengths: Mapping[int, int]) -> list[int]:
    """What each seat takes. `strengths` has the live seats, from the left of the button."""
    taken = [0] * len(paid)
    for chips, rivals in pots(paid, strengths):
        seats = winners(rivals, strengths)
        share, odd_chips = divmod(chips, len(seats))
        for turn, seat in enumerate(seats):
            taken[seat] += share + 1 if turn < odd_chips else share
    return taken
