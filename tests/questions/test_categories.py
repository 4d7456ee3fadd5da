"""The language against the tuned kernels, and each method against the other on large decks."""

from dataclasses import replace
from math import comb
from random import Random

import pytest

import everyhand
from tests.reference.categories import CATEGORIES
from tests.reference.question_strategies import random_rules
from tests.reference.strategies import package_rules

METHODS = ("grouped", "enumerate")
WRITTEN_OUT = {
    "flush_five": "has(set(5, same=suit))",
    "flush_house": "has(set(3), set(2), same=suit)",
    "five_of_a_kind": "has(set(5))",
    "royal_flush": "has(run(5, rank >= T, same=suit))",
    "straight_flush": "has(run(5, same=suit))",
    "four_of_a_kind": "has(set(4))",
    "full_house": "has(set(3), set(2))",
    "flush": "has(cards(5, same=suit))",
    "straight": "has(run(5))",
    "three_of_a_kind": "has(set(3))",
    "two_pair": "has(2 * set(2))",
    "pair": "has(set(2))",
    "high_card": "count() >= 1",
}


def random_cards(random, ranks="23456789TJQKA"):
    """Copies from a few ranks and suits, so that the strong categories occur."""
    start = random.choice([random.randrange(len(ranks)), len(ranks) - 5, len(ranks) - 1])
    pool = (ranks * 2)[start : start + random.choice([2, 3, 5, 5, 6, 7, 9])]
    suits = random.sample(random.choice(["shdc", "shdc", "shdcuv"]), random.randint(1, 4))
    cards = [rank + random.choice(suits) for rank in [*pool, *random.choices(pool, k=14)][:14]]
    for place in random.sample(range(len(cards)), random.choice([0, 1, 3])):
        cards[place] += ":wild"
    return cards + ["joker"] * random.choice([0, 1, 2, 4]) + ["stone"] * random.choice([0, 0, 2])


def counts(*args, **options):
    table = everyhand.count(*args, **options)
    return [(row.draw, row.category, row.count, row.contains, row.total) for row in table]


def check_written_out(deck, draw, method):
    found = counts(deck, draw, categories=WRITTEN_OUT, method=method)
    assert [row for row in found if row[1] != "nothing"] == counts(deck, draw)
    assert {row[2:4] for row in found if row[1] == "nothing"} == {(0, 0)}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(12))
def test_the_categories_written_out_give_the_counts_of_the_kernels(seed, method):
    random = Random(seed)
    check_written_out(random_cards(random), [random.randint(1, 4), 5, random.randint(6, 7)], method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("add", [None, "Kh:wild 7c:wild joker stone"])
def test_the_categories_written_out_on_a_whole_deck(add, method):
    check_written_out(everyhand.Deck.load("standard", add=add), 5, method)


@pytest.mark.parametrize("seed", range(100, 130))
def test_the_built_in_words_follow_the_rules_as_the_kernels_do(seed):
    random = Random(seed)
    rules, ranks = random_rules(random), "23456789TJQKA"
    if random.random() < 0.25:
        rules, ranks = replace(rules, rule_set="short-deck"), "6789TJQKA"
    cards = random_cards(random, ranks)
    deck = everyhand.Deck.load(cards, rules=package_rules(rules))
    job = {
        "draw": [random.randint(1, 4), 5],
        "hold": random.sample(cards, random.choice([0, 1, 2])),
    }
    expected = counts(deck, **job)
    for method in METHODS:
        assert counts(deck, given="true", method=method, **job) == expected, (cards, rules, job)
    table = everyhand.odds("best", deck=deck, examples=1, method="grouped", **job)
    assert list(everyhand.odds("best", deck=deck, examples=1, **job)) == list(table)
    bests = {(row.draw, row.value): row.count for row in table}
    assert bests == {(size, name): count for size, name, count, *_ in expected if count}


@pytest.mark.parametrize(
    "options",
    [{}, {"four_fingers": True, "smeared": True}, {"shortcut": True, "low_ace": False}],
    ids=str,
)
def test_the_built_in_words_on_six_cards_of_a_whole_deck(options):
    found = counts("standard", 6, given="true", verify=True, **options)
    assert found == counts("standard", 6, **options)
    assert tuple(row[1] for row in found) == CATEGORIES


@pytest.mark.parametrize(
    "questions",
    [
        ["sum(max(rank - 10, 0))", "shape(suit)"],
        ["longest_run(same=suit, ace='wrap')", "count(face) % 3"],
        ["sum(rank, top=2) - lowest(rank, red)", "most(rank)"],
        ["has(set(2), run(3, same=colour))", "distinct(suit)"],
        ["ways(set(2))"],
    ],
    ids=str,
)
def test_the_methods_agree_on_six_cards_of_a_whole_deck(questions):
    table = everyhand.odds(*questions, draw=6, verify=True)
    assert sum(row.count for row in table) == comb(52, 6)


@pytest.mark.parametrize("deal", [{"hand": 4, "starter": 1}, {"hand": 2, "starter": 3}], ids=str)
def test_a_deal_of_a_whole_deck_is_a_draw_split_in_each_way(deal):
    options = {"add": "joker Kh:wild", "verify": True}
    table = everyhand.odds("best", "count(hand and hearts)", deal=deal, **options)
    assert {row.total for row in table} == {comb(54, 5) * comb(5, deal["hand"])}
    for row in everyhand.count("standard", 5, **options):
        dealt = sum(outcome.count for outcome in table if outcome.value == row.category)
        assert dealt == row.count * comb(5, deal["hand"])
    for hearts in range(deal["hand"] + 1):
        hands = comb(14, hearts) * comb(40, deal["hand"] - hearts)
        dealt = sum(outcome.count for outcome in table if outcome.value_2 == hearts)
        assert dealt == hands * comb(54 - deal["hand"], deal["starter"])
