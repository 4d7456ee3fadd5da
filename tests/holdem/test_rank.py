"""The strength of five to seven cards."""

from collections import Counter

import numpy as np
import pytest
from phevaluator import evaluate_cards

import everyhand
from everyhand import InputError, _core, holdem
from tests.reference import holdem as reference

# Classes of equal strength, and hands.
SIZES = {
    "high card": (1_277, 1_302_540),
    "pair": (2_860, 1_098_240),
    "two pair": (858, 123_552),
    "three of a kind": (858, 54_912),
    "straight": (10, 10_200),
    "flush": (1_277, 5_108),
    "full house": (156, 3_744),
    "four of a kind": (156, 624),
    "straight flush": (10, 40),
}


def dealt(rows, size, cards=range(52)):
    decks = np.tile(np.array(cards, dtype=np.uint8), (rows, 1))
    return np.random.default_rng(size).permuted(decks, axis=1)[:, :size].copy()


def named(row):
    return [reference.DECK[position] for position in row]


def test_five_cards_fall_into_7462_classes_in_the_order_of_the_rules():
    hands, examples = np.zeros(7_463, dtype=int), np.zeros((7_463, 5), dtype=int)
    for batch in everyhand.draws("standard", 5):
        strengths = holdem.rank(batch)
        hands += np.bincount(strengths, minlength=len(hands))
        examples[strengths] = batch
    assert np.flatnonzero(hands).tolist() == list(range(1, 7_463))
    values = [reference.value(frozenset(named(row))) for row in examples[1:]]
    assert values == sorted(set(values))
    categories = [reference.CATEGORIES[value[0]] for value in values]
    found = {
        name: (classes, hands[1:][np.array(categories) == name].sum())
        for name, classes in Counter(categories).items()
    }
    assert found == SIZES


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize(
    "cards",
    [range(52), range(0, 52, 2), range(32, 52), [*range(20), *range(48, 52)]],
    ids=["all", "two suits", "high ranks", "wheel ranks"],
)
def test_order_is_that_of_phevaluator(size, cards):
    rows = dealt(4_000, size, cards)
    # It counts down from the royal flush.
    assert holdem.rank(rows).tolist() == [7_463 - evaluate_cards(*row) for row in rows.tolist()]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_text_ranks_as_its_row(size):
    rows = dealt(50, size)
    assert everyhand.Deck.load("standard").cards == tuple(reference.DECK)
    assert [holdem.rank(" ".join(named(row))) for row in rows] == holdem.rank(rows).tolist()


def test_the_ends_of_the_scale_in_any_notation():
    assert holdem.rank("7h5d4c3s2s") == 1
    assert holdem.rank("A♠ K♠ Q♠ J♠ 10♠ 2d") == 7_462
    royal = ["As", "Ks", "Qs", "Js", "Ten of Spades"]
    assert holdem.rank(royal) == holdem.rank(iter(royal)) == holdem.rank(np.array(royal)) == 7_462


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", ">u2", "i4", "u4", "i8", ">i8", "u8"])
def test_any_integer_type_and_layout(dtype):
    rows = dealt(100, 7)
    expected, array = holdem.rank(rows), rows.astype(dtype)
    assert expected.dtype == np.uint16
    assert (holdem.rank(array) == expected).all()
    assert (holdem.rank(np.asfortranarray(array)) == expected).all()
    assert (holdem.rank(array[::-2, ::-1]) == expected[::-2]).all()
    assert (holdem.rank(array.tolist()) == expected).all()
    assert holdem.rank(array[:0]).shape == (0,)


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int64"])
def test_usual_arrays_reach_the_engine_uncopied(dtype, monkeypatch):
    monkeypatch.setattr(_core, "holdem_rank_rows", lambda rows, run: rows)
    rows = dealt(10, 7).astype(dtype)
    assert holdem.rank(rows) is rows


def test_threads_change_nothing():
    rows = np.tile(dealt(1_001, 7), (300, 1))
    assert (holdem.rank(rows, threads=1) == holdem.rank(rows, threads=3)).all()


@pytest.mark.parametrize(
    ("dtype", "position"),
    [("u1", 52), ("u2", 260), ("i8", -1), ("i8", 2**32 + 9), ("i4", 2**16 + 9), ("u1", 3)],
)
def test_a_bad_position_or_a_repeat_names_its_row(dtype, position):
    rows = np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, position]], dtype=dtype)
    with pytest.raises(InputError, match="row 1"):
        holdem.rank(rows)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As Ks Qs Js", "5, 6 or 7 cards, not 4"),
        ([], "5, 6 or 7 cards, not 0"),
        ("As Ks Qs Js As", "As is twice"),
        ("As Ks Qs Js joker", "joker is not one of the 52"),
        (None, "not None"),
        (np.array(3), "shape"),
        ([0, 1, 2, 3, 4], r"shape \(rows, cards\)"),
        ([range(8)], "5, 6 or 7 cards, not 8"),
        ([range(5), range(6)], "not an array"),
        (np.ones((1, 5)), "not float64"),
        (np.ma.masked_equal([range(5)], 2), "masked"),
    ],
)
def test_bad_cards(cards, message):
    with pytest.raises(InputError, match=message):
        holdem.rank(cards)
