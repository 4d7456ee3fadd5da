"""Hands in words: their names, categories and grades, and the best five cards."""

from collections import Counter
from itertools import combinations

from everyhand import _core
from everyhand._cards.category import Category
from everyhand.holdem._cards import category_of

_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_SINGULAR = _WORDS.split()
_PLURAL = [word + ("es" if word == "six" else "s") for word in _SINGULAR]
_WHEEL = [12, 3, 2, 1, 0]

# Each takes the five ranks in playing order: `one` in the singular, `many` in the plural.
_NAMES = {
    Category.HIGH_CARD: "{one[0]} high, {one[1]} kicker",
    Category.PAIR: "pair of {many[0]}, {one[2]} kicker",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[2]}, {one[4]} kicker",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}, {one[3]} kicker",
    Category.STRAIGHT: "straight, {one[0]} high",
    Category.FLUSH: "flush, {one[0]} high",
    Category.FULL_HOUSE: "full house, {many[0]} full of {many[3]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}, {one[4]} kicker",
    Category.STRAIGHT_FLUSH: "straight flush, {one[0]} high",
    Category.ROYAL_FLUSH: "royal flush",
}
# The categories of hold'em, weakest first.
CATEGORIES = tuple(_NAMES)

GRADES = ("nuts", "excellent", "very good", "good", "playable", "bad", "terrible")
# Those below the nuts that are likely to be ahead.
STRONG = GRADES[1:3]


def best_five(cards: bytes, board: bytes) -> bytes:
    """In playing order. Where it makes no difference, the board's card is the one that plays."""
    five = max(map(bytes, combinations(board + cards, 5)), key=_core.holdem_rank)
    copies = Counter(card // 4 for card in five)
    ordered = bytes(sorted(five, key=lambda card: (-copies[card // 4], -(card // 4), card)))
    return ordered[1:] + ordered[:1] if [card // 4 for card in ordered] == _WHEEL else ordered


def category_with(cards: bytes, board: bytes) -> Category:
    if board:
        return category_of(_core.holdem_rank(cards + board))
    return Category.PAIR if cards[0] // 4 == cards[1] // 4 else Category.HIGH_CARD


def name_of(cards: bytes, board: bytes) -> str:
    """Such as "Straight, five high", or before the flop "Ace-king suited"."""
    if not board:
        return _starting_name(max(cards), min(cards)).capitalize()
    ranks = [card // 4 for card in best_five(cards, board)]
    one, many = [_SINGULAR[rank] for rank in ranks], [_PLURAL[rank] for rank in ranks]
    return _NAMES[category_with(cards, board)].format(one=one, many=many).capitalize()


def _starting_name(high: int, low: int) -> str:
    if high // 4 == low // 4:
        return f"pocket {_PLURAL[high // 4]}"
    suits = "suited" if high % 4 == low % 4 else "offsuit"
    return f"{_SINGULAR[high // 4]}-{_SINGULAR[low // 4]} {suits}"
