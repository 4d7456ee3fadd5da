"""Best play for a straight, by trying every throw and every draw of the ranks.

The expectimax over cards cannot manage a pile that outlasts three discards. This one sees only
ranks, and draws each multiset of them once.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from tests.reference.expectimax import contained, less, throws


def _ranks(cards):
    return tuple(sorted(card if card == "stone" else card[0] + "s" for card in cards))


@cache
def _draws(pile, size):
    """Each draw, what it leaves, and its chance."""
    copies, size = Counter(pile), min(size, len(pile))
    found = []
    for drawn in combinations_with_replacement(sorted(copies), size):
        if ways := prod(comb(copies[card], n) for card, n in Counter(drawn).items()):
            found.append((drawn, less(pile, drawn), ways / comb(len(pile), size)))
    return found


class StraightByRanks:
    def __init__(self, rules, hand_size):
        self.rules, self.hand_size = rules, hand_size
        self._best, self._refilled = cache(self._best), cache(self._refilled)

    def after(self, thrown, hand, pile, discards):
        return self._refilled(_ranks(less(hand, thrown)), _ranks(pile), discards - 1)

    def before_the_deal(self, deck, discards):
        return self._refilled((), _ranks(deck), discards)

    def _refilled(self, kept, pile, discards):
        return sum(
            chance * self._best(tuple(sorted(kept + drawn)), left if discards else (), discards)
            for drawn, left, chance in _draws(pile, self.hand_size - len(kept))
        )

    def _best(self, hand, pile, discards):
        if "straight" in contained(hand, self.rules):
            return 1.0
        if not discards or not pile:
            return 0.0
        return max(self._refilled(kept, pile, discards - 1) for kept in _keeps(hand))


@cache
def _keeps(hand):
    return {less(hand, thrown) for thrown in throws(hand)}
