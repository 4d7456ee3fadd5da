"""Draw poker by trying every hold of every deal on every draw."""

from collections import Counter
from fractions import Fraction
from itertools import combinations


def holds(deck, deal, category_of, categories):
    """For each hold that the deck can fill up, the chance of each category. Cards are positions."""
    rest = [card for card in range(deck) if card not in deal]
    for size in range(len(deal) + 1):
        for hold in combinations(deal, size):
            draws = combinations(rest, len(deal) - size)
            ends = Counter(category_of(tuple(sorted(hold + draw))) for draw in draws)
            if ends:
                yield hold, [Fraction(ends[c], ends.total()) for c in range(categories)]


def payback(chances, pays):
    return sum(chance * pay for chance, pay in zip(chances, pays, strict=True))


def best_play(deck, size, category_of, pays):
    """The chance of each category. Of equal holds, the likelier to make the first wins."""
    best = [
        max(
            (chances for _, chances in holds(deck, deal, category_of, len(pays))),
            key=lambda chances: (payback(chances, pays), chances),
        )
        for deal in combinations(range(deck), size)
    ]
    return [sum(column) / len(best) for column in zip(*best, strict=True)]
