"""Best play with discards, by trying every throw and every draw of the cards themselves."""

from functools import cache
from itertools import combinations
from statistics import fmean

from tests.reference import categories as reference

contained = cache(reference.contained)


def less(cards, taken):
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def throws(hand):
    return {thrown for size in range(1, 6) for thrown in combinations(sorted(hand), size)}


class Expectimax:
    """The chances of one target. Hands and piles are sorted tuples of printed cards."""

    def __init__(self, target, rules, hand_size):
        self.target, self.rules, self.hand_size = target, rules, hand_size
        self.best = cache(self.best)

    def is_made(self, hand):
        return self.target in contained(hand, self.rules)

    def best(self, hand, pile, discards):
        if self.is_made(hand):
            return 1.0
        if not discards or not pile:
            return 0.0
        return max(self.after(thrown, hand, pile, discards) for thrown in throws(hand))

    def after(self, thrown, hand, pile, discards):
        kept = less(hand, thrown)
        return fmean(
            self.best(tuple(sorted(kept + drawn)), left, discards - 1)
            for drawn, left in _draws(pile, min(self.hand_size - len(kept), len(pile)))
        )

    def before_the_deal(self, deck, discards):
        return fmean(self.best(*dealt, discards) for dealt in _draws(deck, self.hand_size))


class ExpectimaxFor(Expectimax):
    """For the hands that pass a test. Cards may be anything that sorts."""

    def __init__(self, test, hand_size):
        super().__init__(None, None, hand_size)
        self.is_made = cache(test)


@cache
def _draws(pile, size):
    return [(drawn, less(pile, drawn)) for drawn in combinations(pile, size)]
