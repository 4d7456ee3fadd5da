"""Both methods and `classify` against the reference, and against themselves on other hardware."""

import random
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import everyhand
from everyhand import Category, Deck, Rules, _core
from tests.reference import categories as reference
from tests.reference import strategies
from tests.reference.strategies import package_rules, typed

METHODS = ["grouped", "enumerate"]

FOUR_FINGERS = {"four_fingers": True}
SHORTCUT = {"shortcut": True}
SMEARED = {"smeared": True}
POKER = {"rule_set": "poker"}
SHORT_DECK = {"rule_set": "short-deck"}

# Hand, options, its best category, and one that it must not contain.
WORKED_EXAMPLES = [
    ("Ts Th Td Tc 2s", {}, "four_of_a_kind", "two_pair"),
    ("4s 4h 4d 5s 5h", {"order": ("two_pair",)}, "two_pair", "flush_house"),
    ("4s 4s 4s 5s 5s", {}, "flush_house", "four_of_a_kind"),
    ("4s 4s 4s 5s 5s", POKER, "full_house", "four_of_a_kind"),
    ("4s 4s 4s 4s 4s", {}, "flush_five", "full_house"),
    ("4s 4s 4s 4s 4s", POKER, "five_of_a_kind", "full_house"),
    ("Ts Js Qs Ks As", {}, "royal_flush", "pair"),
    ("Ts Js Qs Ks As", {"order": ("straight_flush",)}, "straight_flush", "pair"),
    ("Ts Js Qs Ks As Ah Ah Ad Ac", {}, "five_of_a_kind", "flush_five"),
    ("Ts Js Qs Ks As Ah Ah Ad Ac", {"order": ("flush_five", "royal_flush")}, "royal_flush", None),
    ("As 2s 3s 4s 5s", {}, "straight_flush", "royal_flush"),
    ("As 2h 3d 4c 5s", {"low_ace": False}, "high_card", "straight"),
    ("Qs Kh Ad 2c 3s", {}, "high_card", "straight"),
    ("5s 6s 7s 8s 9h Ks", {}, "flush", "straight_flush"),
    ("As 6h 7d 8c 9s", SHORT_DECK, "straight", None),
    ("As 6h 7d 8c 9s", POKER, "high_card", "straight"),
    ("6s 6h 6d 7s 7h 9s Js Ks", SHORT_DECK, "flush", "straight"),
    ("6s 6h 6d 7s 7h 9s Js Ks", POKER, "full_house", "straight"),
    ("5s 6s 7s 8h Ks", FOUR_FINGERS, "straight_flush", "royal_flush"),
    ("5s 6s 7h 8h Ks Qs", FOUR_FINGERS, "flush", "straight_flush"),
    ("Ts Js Qs Ks", FOUR_FINGERS, "royal_flush", None),
    ("Ts Js Qs Kh 2s", FOUR_FINGERS, "straight_flush", "royal_flush"),
    ("Ts Js Qs Kh Ts", FOUR_FINGERS, "royal_flush", None),
    ("4s 4s 4h 5s 5s", FOUR_FINGERS, "flush_house", None),
    ("4s 4s 5s 5s", FOUR_FINGERS, "flush", "flush_house"),
    ("4s 4s 4s 4s", FOUR_FINGERS, "four_of_a_kind", "flush_five"),
    ("4s 4s 4s 4s 4h", FOUR_FINGERS, "flush_five", None),
    ("As 3h 5d 7c 9s", SHORTCUT, "straight", None),
    ("6s 8h Td Qc As", SHORTCUT, "straight", None),
    ("6s 8s Ts Qs As", SHORTCUT, "straight_flush", "royal_flush"),
    ("2s 3h 4d 5c 8s", SHORTCUT, "high_card", "straight"),
    ("Qs Kh Ad 2c 3s", SHORTCUT, "high_card", "straight"),
    ("2h 5d 9h Jd Kh", SMEARED, "flush", None),
    ("2s 5c 9s Jc Ks", SMEARED, "flush", None),
    ("2u 5y 9u Jy Ku", SMEARED, "high_card", "flush"),
    ("2z 4z 7z 9z Kh:wild", {}, "flush", "pair"),
    ("2s 7s 9s Js stone", {}, "high_card", "flush"),
    ("stone stone stone 8s 8h", {}, "pair", "two_pair"),
    ("stone joker", {}, "high_card", "pair"),
    ("As Ah Ad Ac joker", {}, "five_of_a_kind", "full_house"),
    ("As As As As joker", {}, "flush_five", "flush_house"),
    ("joker joker joker joker joker", {"order": ("flush_house",)}, "flush_house", None),
    ("5s 6s 7s 8s X:rank=9", {}, "straight", "flush"),
    ("5s 6s 7s X:rank=8 Ks", FOUR_FINGERS, "straight_flush", None),
    ("4s 4s 4s 4s X:rank=4", FOUR_FINGERS, "flush_five", None),
    ("2s 7s 9s X:suit=s X:suit=s", {}, "flush", "pair"),
    ("Ts Js Qs Kh X:suit=s", FOUR_FINGERS, "straight_flush", "royal_flush"),
    ("4s 4s 4s 4h X:suit=s", FOUR_FINGERS, "four_of_a_kind", "flush_five"),
    ("28_Sp 29_Sp 30_Sp 31_Sp 32_Sp", {"own_ranks": 32}, "royal_flush", None),
    ("32_Sp 1_Sp 2_Sp 3_Sp 4_Sp", {"own_ranks": 32}, "straight_flush", "royal_flush"),
    ("15_Sa 16_Sb 17_Si 18_Sa 19_Sa", {"own_ranks": 32}, "straight", "flush"),
    ("5_Sa 1_Sa 2_Sa 3_Sa", {"own_ranks": 5} | FOUR_FINGERS, "royal_flush", None),
    ("6_Sa joker 2_Sa 3_Sa", {"own_ranks": 6} | FOUR_FINGERS, "straight_flush", "royal_flush"),
    ("8_Sa 2_Sb 4_Sa 6_Sa 8_Sb", {"own_ranks": 8} | SHORTCUT, "pair", "straight"),
    ("1_Sa 2_Sb 3_Sa 4_Sa joker", {"own_ranks": 4}, "pair", "straight"),
    ("1_Sa 1_Sb 1_Sc joker joker", {"own_ranks": 1}, "five_of_a_kind", "two_pair"),
]


def figures(table, draw):
    return [(row.category, row.count, row.contains) for row in table if row.draw == draw]


@pytest.mark.parametrize(("hand", "options", "best", "absent"), WORKED_EXAMPLES)
def test_worked_example(hand, options, best, absent):
    cards, rules = hand.split(), reference.Rules(**options)
    assert reference.best(cards, rules) == best
    assert absent not in reference.contained(cards, rules)
    deck = Deck.load(typed(cards, rules))
    for method in METHODS:
        table = everyhand.count(deck, len(cards), rules=package_rules(rules), method=method)
        assert figures(table, len(cards)) == reference.count(cards, len(cards), rules), method
    row = np.arange(len(cards), dtype=np.uint16)[None]
    [found] = everyhand.classify(deck, row, rules=package_rules(rules))
    assert str(Category(found)) == best


@settings(max_examples=200)
@given(
    game=strategies.games(max_size=10),
    holding=st.sampled_from([0, 0, 0, 1, 2, 3, 5]),
    draws=st.sets(st.sampled_from([5, 6, 7, 4, 8, 3, 9, 2, 10, 1]), min_size=1, max_size=3),
)
def test_methods_match_the_reference(game, holding, draws):
    rules, cards = game
    held, rest = cards[:holding], cards[holding:]
    draws = sorted({min(draw, len(rest)) for draw in draws})
    expected = [reference.count(rest, draw, rules, held) for draw in draws]
    options = {"rules": package_rules(rules), "hold": typed(held, rules) if held else None}
    for method in METHODS:
        table = everyhand.count(typed(cards, rules), draws, method=method, **options)
        assert [figures(table, draw) for draw in draws] == expected, method
        assert all(row.total == comb(len(rest), row.draw) for row in table)


@settings(max_examples=100)
@given(game=strategies.games(max_size=9), draw=st.sampled_from([5, 6, 7, 4, 8, 3, 2, 1]))
def test_classify_matches_the_reference(game, draw):
    rules, cards = game
    deck = Deck.load(typed(cards, rules))
    rows = list(combinations(range(len(cards)), min(draw, len(cards))))
    found = everyhand.classify(deck, np.array(rows, np.uint16), rules=package_rules(rules))
    hands = [[str(deck.cards[position]) for position in row] for row in rows]
    assert [str(Category(best)) for best in found] == [reference.best(h, rules) for h in hands]


@pytest.fixture(scope="module")
def irregular():
    """A job with every kind of card, large enough to be split over threads, and its table."""
    deck = Deck.load("abandoned").add("Ah*4 Kh*2 Qh Jh 9s:wild 5d:wild 7u stone joker")
    job = {"deck": deck, "draw": "5-6", "hold": "Th", "rules": Rules(four_fingers=True)}
    table = everyhand.count(**job, method="grouped", threads=1)
    assert all(table[6, name].count > 0 for name in reference.CATEGORIES)
    return job, list(table)


@pytest.mark.parametrize("threads", [1, 2, 3, 17])
@pytest.mark.parametrize("method", [*METHODS, "auto"])
def test_any_thread_count_gives_the_same_rows(irregular, method, threads):
    job, rows = irregular
    assert list(everyhand.count(**job, method=method, threads=threads)) == rows


def test_auto_enumerates_when_held_cards_start_many_flushes():
    deck, rules = everyhand.Deck.load(suits=8), everyhand.Rules(four_fingers=True)
    assert everyhand.count(deck, rules=rules, hold="Qs 2h 6u Ac").method == "enumerate"
    assert everyhand.count(deck, rules=rules, hold="Qs").method == "grouped"


@pytest.mark.parametrize(("suits", "method"), [(4, "enumerate"), (8, "grouped"), (9, "enumerate")])
def test_auto_enumerates_wilds_in_few_draws_or_very_many_suits(suits, method):
    assert everyhand.count(suits=suits, add="Kh:wild").method == method


@pytest.mark.parametrize("path", _core.simd_paths())
def test_every_simd_path_gives_the_same_rows(irregular, path, monkeypatch):
    job, rows = irregular
    monkeypatch.setenv("EVERYHAND_SIMD", path)
    assert list(everyhand.count(**job, method="enumerate")) == rows


def test_the_portable_path_is_always_there():
    assert "portable" in _core.simd_paths()


def test_an_unknown_simd_path_is_an_error(monkeypatch):
    """Were the variable ignored, the test of every path would prove nothing."""
    monkeypatch.setenv("EVERYHAND_SIMD", "abacus")
    with pytest.raises(everyhand.Error, match="abacus"):
        everyhand.count(method="enumerate")


def test_verify_gives_the_same_rows(irregular):
    job, rows = irregular
    assert list(everyhand.count(**job, verify=True)) == rows


@pytest.mark.parametrize(("suits", "hold"), [(5, ""), (6, "2s 9u"), (8, "Ah Kh:wild")])
def test_methods_agree_on_many_well_filled_irregular_suits(suits, hold):
    """Grouping moves all seatings of such suits together, as it does for four."""
    generator = random.Random(suits)
    extra = [generator.choice("23456789TJQKA") + suit for suit in "shdcuvyz"[:suits]]
    deck = everyhand.Deck.load(suits=suits).add(extra).add("Kh:wild 5s:wild joker")
    rules = everyhand.Rules(four_fingers=True, shortcut=True)
    grouped, enumerated = (
        list(everyhand.count(deck, "4-5", rules=rules, hold=hold, method=method))
        for method in ("grouped", "enumerate")
    )
    assert grouped == enumerated
