"""The methods for straights and straight flushes, against plain searches.

The engine's own tests compare them with its general search, on larger decks.
"""

import random

import pytest

import everyhand
from tests.commands.discard.test_search import EVERY_CHOICE, check_ranking, close
from tests.reference import categories as reference
from tests.reference.expectimax import Expectimax, contained, throws
from tests.reference.rank_counts import StraightByRanks
from tests.reference.strategies import package_rules

RUNS = ("straight", "straight_flush", "royal_flush")


def dealt(seed, ranks, suits, size, others=()):
    """Every rank comes once before any repeats, so that runs are possible."""
    generator = random.Random(seed)
    cards = [rank + suits[0] for rank in ranks] + list(others)
    cards += [generator.choice(ranks) + generator.choice(suits) for _ in range(size - len(cards))]
    generator.shuffle(cards)
    return cards


def ask(cards, hand, target, rules, **options):
    table = everyhand.discard(cards, hand, target=target, rules=package_rules(rules), **options)
    assert table.method == "exact"
    return list(table)


def lacking(target, rules, size, decks):
    """The first deck whose first cards do not make the target."""
    return next(cards for cards in decks if target not in contained(tuple(cards[:size]), rules))


@pytest.mark.parametrize(
    ("ranks", "size", "vacancies", "discards", "switches"),
    [
        ("A2345", 5, 0, 3, {}),
        ("TJQKA", 3, 1, 3, {"four_fingers": True}),
        ("A23579", 6, 0, 2, {"shortcut": True}),
        ("A23456", 7, 0, 2, {"low_ace": False}),
    ],
)
def test_a_straight_from_a_hand_matches_the_count_of_ranks(
    ranks, size, vacancies, discards, switches
):
    rules, total = reference.Rules(**switches), size + 2 * vacancies + 5 * discards
    decks = (dealt(seed, ranks, "s", total, ["stone"] * (discards == 2)) for seed in range(99))
    cards = lacking("straight", rules, size, decks)
    hand, pile = tuple(sorted(cards[:size])), tuple(cards[size:])
    player = StraightByRanks(rules, size + vacancies)
    chances = {thrown: player.after(thrown, hand, pile, discards) for thrown in throws(hand)}
    question = {"discards": discards, "hand_size": size + vacancies}
    rows = ask(cards, hand, "straight", rules, **question, top=EVERY_CHOICE)
    check_ranking(rows, chances, rules)
    # With few choices wanted, bounds rule the others out.
    for top in (1, 3):
        best = ask(cards, hand, "straight", rules, **question, top=top)
        assert [row.probability for row in best] == close([row.probability for row in rows[:top]])


@pytest.mark.parametrize("ranks", ["55666677778899", "66677778888999"], ids=["uneven", "mirrored"])
def test_a_straight_before_the_deal_matches_the_count_of_ranks(ranks):
    rules, cards = reference.Rules(four_fingers=True), [rank + "s" for rank in ranks] + ["stone"]
    player = StraightByRanks(rules, 4)
    for row in ask(cards, None, "straight", rules, discards="1-2", hand_size=4):
        assert row.probability == close(player.before_the_deal(tuple(cards), row.discards))


@pytest.mark.parametrize(
    ("target", "shortcut"),
    [("straight_flush", False), ("straight_flush", True), ("royal_flush", False)],
)
def test_a_straight_flush_from_a_hand_matches_the_expectimax(target, shortcut):
    rules = reference.Rules(shortcut=shortcut)
    hand = ("9s", "Ah", "Js", "Kh", "Qs")
    pile = ("8s", "Ts", "Ts", "Ks", "As", "Th", "Jh", "Qh", "Qh", "stone")
    [row] = ask([*hand, *pile], hand, target, rules, discards=2, top=1)
    thrown, player = tuple(sorted(row.discard.split())), Expectimax(target, rules, 5)
    assert row.probability == close(player.after(thrown, hand, tuple(sorted(pile)), 2))


def test_the_answer_is_the_same_on_any_number_of_threads():
    question = {"hand": "As Th 9d 7c 7s 2h", "target": RUNS[:2], "discards": "2-3", "budget": 2}
    one, three = (everyhand.discard("abandoned", **question, threads=n) for n in (1, 3))
    assert one == three
    assert one[3, "straight"].exact
    assert one[2, "straight_flush"].exact


def test_runs_of_the_standard_deck_fit_the_default_budget():
    table = everyhand.discard(target=RUNS, max_memory="300MB")
    assert table.method == "exact"
    hand = "Ah Kh 7h 6s 5d 5c 9s 2h"
    assert everyhand.discard(hand=hand, target=RUNS, discards=2).method == "exact"
    assert everyhand.discard(hand=hand, target="straight", discards=3).method == "exact"
