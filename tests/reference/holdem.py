"""Hold'em straight from its rules, slowly: every five cards of seven, and every deal in turn."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "shdc"]
CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
BY_COPIES = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high card",
}
RANDOM = {first + second: 1 for first, second in combinations(DECK, 2)}


@cache
def value_of_five(ranks, suited):
    """The category's number, then the ranks that break a tie: the higher tuple wins."""
    copies = Counter(RANKS.index(rank) + 2 for rank in ranks)
    order = sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True)
    if order == [14, 5, 4, 3, 2]:
        order = [5, 4, 3, 2, 1]
    if len(order) == 5 and order[0] - order[4] == 4:
        category = "straight flush" if suited else "straight"
    else:
        category = "flush" if suited else BY_COPIES[tuple(sorted(copies.values(), reverse=True))]
    return CATEGORIES.index(category), *order


@cache
def value(cards):
    """That of the best five among a frozenset of cards."""
    fives = ("".join(five) for five in combinations(sorted(cards), 5))
    return max(value_of_five(five[::2], len(set(five[1::2])) == 1) for five in fives)


def equity(ranges, board=(), dead=()):
    """Each player's win, tie and equity as fractions, and the number of deals.

    A range maps holdings such as "AhKh" to weights. A deal weighs the product of its holdings'.
    """
    sums = [Counter() for _ in ranges]
    total = deals = 0
    gone = {*board, *dead}
    possible = [[hand for hand in own if not gone & {hand[:2], hand[2:]}] for own in ranges]
    for hands in product(*possible):
        held = [card for hand in hands for card in (hand[:2], hand[2:])]
        if len(set(held)) < len(held):
            continue
        weight = prod(Fraction(own[hand]) for own, hand in zip(ranges, hands, strict=True))
        left = [card for card in DECK if card not in gone and card not in held]
        for rest in combinations(left, 5 - len(board)):
            values = [value(frozenset([hand[:2], hand[2:], *board, *rest])) for hand in hands]
            winners = [player for player, own in enumerate(values) if own == max(values)]
            for player in winners:
                sums[player]["win" if len(winners) == 1 else "tie"] += weight
                sums[player]["equity"] += weight / len(winners)
            total += weight
            deals += 1
    if not deals:
        return [], 0
    return [[own[name] / total for name in ("win", "tie", "equity")] for own in sums], deals


def value_of(cards):
    return value(frozenset(cards))


def category(found):
    name = "royal flush" if found[:2] == (8, 14) else CATEGORIES[found[0]]
    return name.replace(" ", "_")
