"""The rules of the game, written the slow and obvious way.

Cards are strings in printed form. Nothing here comes from the package, so that it can judge it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

RANKS = dict(zip("23456789TJQKA", range(2, 15), strict=True))
SUITS = "shdcuvyz"
TEN, ACE = RANKS["T"], RANKS["A"]

CATEGORIES = (
    "flush_five",
    "flush_house",
    "five_of_a_kind",
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
    "two_pair",
    "pair",
    "high_card",
)


@dataclass(frozen=True)
class Rules:
    rule_set: str = "balatro"
    four_fingers: bool = False
    shortcut: bool = False
    smeared: bool = False
    low_ace: bool = True
    order: tuple = ()


def ranking(rules):
    """The categories in force, strongest first."""
    usual = list(CATEGORIES)
    if rules.rule_set != "balatro":
        usual.remove("flush_five")
        usual.remove("flush_house")
    if rules.rule_set == "short-deck":
        usual.remove("flush")
        usual.insert(usual.index("full_house"), "flush")
    return [*rules.order, *(name for name in usual if name not in rules.order)]


def suits_of(card, rules):
    if card == "stone":
        return ""
    if card == "joker" or card.endswith(":wild"):
        return SUITS
    if rules.smeared:
        return {"s": "sc", "c": "sc", "h": "hd", "d": "hd"}.get(card[1], card[1])
    return card[1]


def is_flush(play, rules):
    cards_by_suit = Counter(suit for card in play for suit in suits_of(card, rules))
    return any(cards >= (4 if rules.four_fingers else 5) for cards in cards_by_suit.values())


def is_straight(ranks, rules):
    steps = (1, 2) if rules.shortcut else (1,)
    readings = [ranks]
    if rules.low_ace:
        low = 5 if rules.rule_set == "short-deck" else 1
        readings.append([low if rank == ACE else rank for rank in ranks])
    return any(
        all(higher - lower in steps for lower, higher in pairwise(run))
        for reading in readings
        for run in combinations(sorted(reading), 4 if rules.four_fingers else 5)
    )


def patterns(ranks, flush, rules):
    """The patterns of a play whose ranks are all settled."""
    most, second, *_ = [*sorted(Counter(ranks).values(), reverse=True), 0, 0]
    full_house = most == 3 and second == 2
    straight = is_straight(ranks, rules)
    found = {
        "flush_five": most == 5 and flush,
        "flush_house": full_house and flush,
        "five_of_a_kind": most == 5,
        "royal_flush": straight and flush and min(ranks) >= TEN,
        "straight_flush": straight and flush,
        "four_of_a_kind": most >= 4,
        "full_house": full_house,
        "flush": flush,
        "straight": straight,
        "three_of_a_kind": most >= 3,
        "two_pair": second >= 2,
        "pair": most >= 2,
        "high_card": True,
    }
    return {name for name, matches in found.items() if matches}


@cache
def play_patterns(play, rules):
    """The patterns of one to five cards, with the jokers trying every rank."""
    ranks = [RANKS[card[0]] for card in play if card not in ("stone", "joker")]
    flush = is_flush(play, rules)
    choices = combinations_with_replacement(RANKS.values(), play.count("joker"))
    return set().union(*(patterns([*ranks, *choice], flush, rules) for choice in choices))


def contained(hand, rules):
    """The categories in force that some play taken from `hand` has."""
    plays = {play for size in range(1, 6) for play in combinations(sorted(hand), size)}
    return set().union(*(play_patterns(play, rules) for play in plays)) & set(ranking(rules))


def best(hand, rules):
    return min(contained(hand, rules), key=ranking(rules).index)


def count(cards, draw, rules, held=()):
    """(category, draws where it is best, draws that contain it), strongest first."""
    order = ranking(rules)
    bests, contains = Counter(), Counter()
    for drawn in combinations(cards, draw):
        found = contained([*drawn, *held], rules)
        bests[min(found, key=order.index)] += 1
        contains.update(found)
    return [(name, bests[name], contains[name]) for name in order]
