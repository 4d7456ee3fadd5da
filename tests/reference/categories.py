"""The rules of the game, written the slow and obvious way.

Cards are strings in printed form. Nothing here comes from the package, so that it can judge it.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise

RANKS = "23456789TJQKA"
SUITS = "shdcuvyz"
OWN_SUITS = tuple(f"S{letter}" for letter in "abcdefghijklmnop")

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
    # If set, the ranks are 1 up to this, and the suits `OWN_SUITS`.
    own_ranks: int = 0


@cache
def ranks_of(rules):
    """The ranks that exist, lowest first."""
    if rules.own_ranks:
        return [str(number) for number in range(1, rules.own_ranks + 1)]
    return list(RANKS[4:] if rules.rule_set == "short-deck" else RANKS)


@cache
def face(card):
    """The printed rank and suit of `Kh`, `12_Sa`, `X:rank=K` or `X:suit=h`, or None for either."""
    card = card.removesuffix(":wild")
    if plain := re.fullmatch(r"(\d+|[TJQKA])_?(\w+)", card):
        return plain[1], plain[2]
    details = dict(re.findall(r":(\w+)=(\w+)", card))
    return details.get("rank"), details.get("suit")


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
    _, suit = face(card)
    if card == "joker" or card.endswith(":wild"):
        return OWN_SUITS if rules.own_ranks else SUITS
    if rules.smeared and suit in ("s", "h", "d", "c"):
        return "sc" if suit in "sc" else "hd"
    return [suit] if suit else []


def is_flush(play, rules):
    cards_by_suit = Counter(suit for card in play for suit in suits_of(card, rules))
    return any(cards >= (4 if rules.four_fingers else 5) for cards in cards_by_suit.values())


def is_straight(ranks, rules):
    """Ranks are places in `ranks_of`. In one reading, every ace is high or every ace is low."""
    steps = (1, 2) if rules.shortcut else (1,)
    readings = [ranks]
    if rules.low_ace:
        ace = len(ranks_of(rules)) - 1
        readings.append([-1 if rank == ace else rank for rank in ranks])
    return any(
        all(higher - lower in steps for lower, higher in pairwise(run))
        for reading in readings
        for run in combinations(sorted(reading), 4 if rules.four_fingers else 5)
    )


def patterns(ranks, cards, flush, rules):
    """The patterns of a play of so many `cards`, whose ranks are all settled."""
    top_five = range(len(ranks_of(rules)))[-5:]
    most, second, *_ = [*sorted(Counter(ranks).values(), reverse=True), 0, 0]
    full_house = most == 3 and second == 2
    straight = is_straight(ranks, rules)
    found = {
        "flush_five": most == 5 and flush,
        "flush_house": full_house and flush,
        "five_of_a_kind": most == 5,
        "royal_flush": straight and flush and sum(rank in top_five for rank in ranks) == cards,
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
    places = {rank: place for place, rank in enumerate(ranks_of(rules))}
    ranks = [places[rank] for rank, _ in map(face, play) if rank]
    flush = is_flush(play, rules)
    choices = combinations_with_replacement(places.values(), play.count("joker"))
    return set().union(*(patterns([*ranks, *more], len(play), flush, rules) for more in choices))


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
