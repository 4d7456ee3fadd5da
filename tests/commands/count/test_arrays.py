"""`draws` and `classify` on numpy arrays."""

from itertools import combinations
from math import comb

import numpy as np
import pytest

import everyhand
from everyhand import Category, Deck, Rules
from tests.reference import categories as reference

STANDARD = Deck.load("standard")


@pytest.fixture(scope="module")
def rows():
    """Random seven-card draws, each in no order."""
    shuffles = np.random.default_rng(0).random((300, 52)).argsort(axis=1)
    return shuffles[:, :7].astype(np.uint16)


def test_categories_rise_with_strength():
    assert [str(Category(value)) for value in range(13)] == list(reversed(reference.CATEGORIES))


def test_ranks_and_suits_lie_beside_the_cards():
    deck = Deck.load("joker Az 2s Kh:wild stone Td 7c")
    found = zip(deck.cards, deck.ranks.tolist(), deck.suits.tolist(), strict=True)
    assert {card: (rank, suit) for card, rank, suit in found if card != "Kh:wild"} == {
        "2s": (2, 0),
        "Td": (10, 2),
        "7c": (7, 3),
        "Az": (14, 7),
        "stone": (0, -1),
        "joker": (0, -1),
    }
    assert deck.ranks[deck.cards.index("Kh:wild")] == 13
    assert deck.ranks.dtype == deck.suits.dtype == np.int8


@pytest.mark.parametrize("size", [1, 2, 5, 8, 9])
def test_draws_gives_every_draw_once(size):
    batches = list(everyhand.draws(Deck.load("As*3 Kh Qd 2c stone*2 joker"), size))
    assert all(batch.dtype == np.uint16 and batch.shape[1:] == (size,) for batch in batches)
    found = sorted(tuple(sorted(row)) for batch in batches for row in batch.tolist())
    assert found == list(combinations(range(9), size))


def test_draws_loses_nothing_between_batches():
    batches = list(everyhand.draws(STANDARD, 5))
    assert len(batches) > 1
    masks = np.concatenate([(1 << batch.astype(np.int64)).sum(axis=1) for batch in batches])
    masks.sort()
    assert len(masks) == comb(52, 5)
    assert (np.diff(masks) > 0).all()


def test_draws_reaches_positions_past_a_byte():
    positions = np.concatenate(list(everyhand.draws(Deck.load("As*1000"), 1)))
    assert sorted(positions.ravel().tolist()) == list(range(1000))


@pytest.mark.parametrize(("copies", "size"), [(1, 26), (19, 980)])
def test_draws_is_lazy_and_bounded(copies, size):
    batch = next(iter(everyhand.draws(Deck.load("standard", copies=copies), size)))
    assert 0 < batch.nbytes < 100e6


@pytest.mark.parametrize("size", [-1, 53, 2**70, 2.5, "five", None])
def test_draws_refuses_a_bad_size(size):
    with pytest.raises(everyhand.Error):
        next(iter(everyhand.draws(STANDARD, size)))


@pytest.mark.parametrize("name", ["standard", "short"])
def test_classifying_every_draw_gives_the_counts(name):
    deck = Deck.load(name)
    counts = sum(
        np.bincount(everyhand.classify(deck, batch), minlength=13)
        for batch in everyhand.draws(deck, 5)
    )
    table = everyhand.count(deck, 5)
    assert {str(Category(value)): count for value, count in enumerate(counts) if count} == {
        row.category: row.count for row in table if row.count
    }


def test_an_analyst_can_count_a_pattern_of_their_own():
    batches = everyhand.draws(STANDARD, 4)
    rainbows = sum((np.sort(STANDARD.suits[batch]) == range(4)).all(1).sum() for batch in batches)
    assert rainbows == 13**4


def test_classify_takes_positions_in_any_order(rows):
    found = everyhand.classify(STANDARD, rows)
    assert (found.dtype, found.shape) == (np.uint8, (len(rows),))
    hands = [[str(STANDARD.cards[position]) for position in row] for row in rows]
    expected = [reference.best(hand, reference.Rules()) for hand in hands]
    assert [str(Category(best)) for best in found] == expected


@pytest.mark.parametrize("width", [1, 5, 6, 7, 9, 15, 16])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "short-deck", "ranks": "6-A"},
        {"four_fingers": True, "low_ace": False, "add": "Kh:wild*3 stone joker As*4"},
        {"shortcut": True, "copies": 2, "order": "two pair,high card"},
        {"ranks": "1-15", "suits": 7},
        {"copies": 6},
    ],
)
def test_rows_side_by_side_are_judged_as_the_questions_judge_them(options, width):
    deck = Deck.load("standard", **options)
    shuffles = np.random.default_rng(width).random((1_000, len(deck))).argsort(axis=1)
    found = everyhand.classify(deck, shuffles[:, :width])
    expected = np.full(len(found), Category.HIGH_CARD)
    strongest_first = [row.category for row in everyhand.count(deck, 1)]
    for name in reversed(strongest_first):
        expected[everyhand.classify(deck, shuffles[:, :width], name)] = Category[name.upper()]
    assert found.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("question", "width"),
    [
        ("has(3 * set(2))", 7),
        ("shape(suit)", 13),
        ("sum(rank) + count(face)", 5),
        ("count(hearts) if straight else -count(A)", 4),
        ("lowest(rank, face)", 3),
        ("count(red) / count(true)", 16),
    ],
)
def test_a_table_of_every_hand_answers_as_a_few_rows_are_answered(question, width):
    deck = Deck.load("standard", add="Kh:wild*2 stone joker")
    rows = np.random.default_rng(0).random((60_000, len(deck))).argsort(axis=1)[:, :width]
    one_by_one = [everyhand.classify(deck, row[None], question)[0] for row in rows[::500]]
    assert everyhand.classify(deck, rows, question)[::500].tolist() == one_by_one


def test_a_table_that_is_given_up_leaves_the_rows_to_be_answered():
    rows = np.random.default_rng(0).random((3_200, 52)).argsort(axis=1)[:, :7]
    question = "ways(run(3)) + ways(set(2))"
    halves = [everyhand.classify(STANDARD, half, question) for half in np.split(rows, 2)]
    assert everyhand.classify(STANDARD, rows, question).tolist() == np.concatenate(halves).tolist()


def test_a_hand_without_an_answer_matters_only_if_it_is_a_row():
    with_an_ace = np.tile([0, 51], (10_000, 1))
    assert set(everyhand.classify(STANDARD, with_an_ace, "2 // count(A)")) == {2}


def test_classify_takes_the_rules_of_the_deck_unless_told_otherwise():
    deck = Deck.load("short")
    row = np.array([[deck.cards.index(card) for card in ("As", "6h", "7d", "8c", "9s")]])
    assert everyhand.classify(deck, row)[0] == Category.STRAIGHT
    assert everyhand.classify(deck, row, rules=Rules(rule_set="poker"))[0] == Category.HIGH_CARD


def test_classify_counts_past_a_byte():
    deck = Deck.load("As*256 Kh*256")
    assert everyhand.classify(deck, np.arange(512)[None])[0] == Category.FLUSH_FIVE


def misaligned(rows):
    return np.frombuffer(b"\0" + rows.tobytes(), np.uint16, offset=1).reshape(rows.shape)


LAYOUTS = {
    "int8": lambda rows: rows.astype(np.int8),
    "int64": lambda rows: rows.astype(np.int64),
    "uint64": lambda rows: rows.astype(np.uint64),
    "big-endian": lambda rows: rows.astype(">u2"),
    "column-major": np.asfortranarray,
    "reversed columns": lambda rows: rows[:, ::-1],
    "strided": lambda rows: np.repeat(rows, 2, axis=0)[::2],
    "read-only": lambda rows: np.broadcast_to(rows, rows.shape),
    "misaligned": misaligned,
    "lists": lambda rows: rows.tolist(),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_classify_reads_any_layout_of_integers(rows, layout):
    expected = everyhand.classify(STANDARD, rows)
    assert np.array_equal(everyhand.classify(STANDARD, layout(rows)), expected)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_classify_keeps_rows_in_order_on_any_thread_count(rows, threads):
    found = everyhand.classify(STANDARD, np.tile(rows, (500, 1)), threads=threads)
    assert np.array_equal(found, np.tile(everyhand.classify(STANDARD, rows), 500))


def test_no_rows_give_no_categories():
    found = everyhand.classify(STANDARD, np.empty((0, 5), np.uint16))
    assert (found.dtype, found.shape) == (np.uint8, (0,))


BAD_ARRAYS = {
    "past the deck": np.array([[0, 52]], np.uint16),
    "largest uint16": np.array([[0, 65535]], np.uint16),
    "negative": np.array([[0, -1]]),
    "wraps down to a position": np.array([[0, 65537]]),
    "wraps up to a position": np.array([[0, -65535]]),
    "past int64": np.array([[0, 2**63 + 1]], np.uint64),
    "past any integer type": [[0, 10**30]],
    "repeated": np.array([[3, 4, 3]], np.uint16),
    "wider than the deck": np.arange(53, dtype=np.uint16)[None] % 52,
    "no columns": np.empty((3, 0), np.uint16),
    "no dimensions": np.array(3, np.uint16),
    "one dimension": np.arange(5, dtype=np.uint16),
    "three dimensions": np.arange(8, dtype=np.uint16).reshape(2, 2, 2),
    "fractions": np.array([[0.5, 1.5]]),
    "not a number": np.array([[0, np.nan]]),
    "complex": np.array([[0, 1j]]),
    "booleans": np.array([[True, False]]),
    "durations": np.array([[0, 1]], "timedelta64[s]"),
    "strings": np.array([["As", "Kh"]]),
    "objects": np.array([[0, None]]),
    "ragged": [[0, 1], [2]],
    "text": "As Kh",
    "nothing": None,
}


@pytest.mark.parametrize("array", BAD_ARRAYS.values(), ids=BAD_ARRAYS)
def test_a_bad_array_is_an_error(array):
    with pytest.raises(everyhand.Error):
        everyhand.classify(STANDARD, array)


def test_an_array_on_its_side_is_refused():
    with pytest.raises(everyhand.InputError, match="row 0 names position 0 twice"):
        everyhand.classify(STANDARD, np.zeros((5, 2_000_000), np.uint8))


def test_the_error_names_a_bad_row_far_into_the_array(rows):
    many = np.tile(rows, (500, 1))
    many[123456, 1] = many[123456, 0]
    with pytest.raises(everyhand.Error, match=r"123,?456"):
        everyhand.classify(STANDARD, many, threads=2)
