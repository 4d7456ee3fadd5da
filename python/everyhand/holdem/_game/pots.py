"""Shares out the main pot and the side pots."""

from collections.abc import Mapping, Sequence


def payouts(paid: Sequence[int], strengths: Mapping[int, int]) -> list[int]:
    """What each seat takes, from what each put in.

    `strengths` has the seats that did not fold, in order from the left of the button.
    Each amount that one of them paid caps a pot, which is open to those who paid as much.
    """
    taken = [0] * len(paid)
    shared = 0
    for cap in sorted({paid[seat] for seat in strengths}):
        pot = sum([min(chips, cap) for chips in paid]) - shared
        shared += pot
        rivals = [seat for seat in strengths if paid[seat] >= cap]
        best = max([strengths[seat] for seat in rivals])
        winners = [seat for seat in rivals if strengths[seat] == best]
        share, odd_chips = divmod(pot, len(winners))
        for turn, seat in enumerate(winners):
            taken[seat] += share + (turn < odd_chips)
    return taken
