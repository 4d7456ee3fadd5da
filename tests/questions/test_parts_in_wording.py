"""A part of the deal gets its natural meaning wherever it stands, or advice that keeps it."""

from math import comb

import pytest

from everyhand import InputError, odds
from tests.questions.test_meanings import TOWN

DEAL = "me=2,you=2,board=3"


def counts(question, deck="standard"):
    return {row.value: row.count for row in odds(question, deck=deck, deal=DEAL)}


def refusal(question, deck="standard"):
    with pytest.raises(InputError) as error:
        counts(question, deck)
    return str(error.value)


def test_a_suit_in_a_hand():
    row = odds("count(spades in north) >= 5", deal="north=13,south=13")[True]
    hands = sum(comb(13, spades) * comb(39, 13 - spades) for spades in range(5, 14))
    assert row.count == hands * comb(39, 13)


@pytest.mark.parametrize(
    ("deck", "written", "meant"),
    [
        ("standard", "count(A in me)", "count(A and me)"),
        ("standard", 'count("Ah" in me)', 'count("Ah" and me)'),
        ("standard", "count(A in hearts)", "count(A and hearts)"),
        ("standard", "count((rank > 9) in me)", "count(rank > 9 and me)"),
        ("standard", "count(A in (me, board))", "count(A and (me or board))"),
        ("standard", "count(A in (me or board))", "count(A and (me or board))"),
        ("standard", "count(A not in me)", "count(A and not me)"),
        ("standard", "count(A not in (me, board))", "count(A and you)"),
        ("standard", "count(face in (K, A))", "count(K)"),
        ("standard", "count(rank in (K, A))", "count(K or A)"),
        ("standard", "count(A in rank)", "count(A)"),
        (TOWN, "count(built in workshop)", "count(built and workshop)"),
        (TOWN, "count(flies in me)", "count(flies and me)"),
        (TOWN, "count(flies in (no,))", "count(not flies)"),
        (TOWN, "count(yes in flies)", "count(flies)"),
        (TOWN, "sum(straw in me)", "sum(straw, me)"),
        (TOWN, "count(red in shade in me)", "count(Kiln and me)"),
        ("standard", "count(rank in (A, K) not in me)", "count((A or K) and not me)"),
    ],
)
def test_in_between_tests_picks_the_cards_that_pass_both(deck, written, meant):
    assert counts(written, deck) == counts(meant, deck)


@pytest.mark.parametrize(
    ("deck", "bad", "fix"),
    [
        ("standard", "A in me", "count(A in me) >= 1"),
        ("standard", "A not in (me, you)", "count(A not in (me, you)) >= 1"),
        ("standard", "A in (0, 1)", "count(A) in (0, 1)"),
        ("standard", "spades in board >= 2", "count(spades in board) >= 2"),
        ("standard", "A in me > A in you", "count(A in me) > count(A in you)"),
        ("standard", "hearts > spades", "count(hearts) > count(spades)"),
        ("standard", "me > you", "strength(me) > strength(you)"),
        ("standard", "sum(rank in me)", "sum(rank, me)"),
        ("standard", "pair in me", "pair(me)"),
        ("standard", "highest(me) > highest(you)", "highest(rank, me)"),
        ("standard", "lowest(hearts, me)", "lowest(rank, hearts and me)"),
        ("standard", "highest(A in me)", "highest(rank, A in me)"),
        ("standard", "sum(me, rank)", "sum(rank, me)"),
        ("standard", "sum(me, hearts)", "count(me and hearts)"),
        ("standard", "most(me or board)", "most(rank, me or board)"),
        ("standard", "distinct(me)", "distinct(rank, me)"),
        ("standard", "shape(board)", "shape(suit, board)"),
        (TOWN, "most(me)", "most(name, me)"),
        (TOWN, "red in shade in me >= 2", "count(red in shade in me) >= 2"),
        ("standard", "has(A, me)", "has(cards(1, A and me))"),
        ("standard", "best(me, board)", "best(me or board)"),
        ("standard", "flush(me, board)", "flush(me or board)"),
        ("standard", "longest_run(me, board, ace=high)", "longest_run(me or board, ace=high)"),
        ("standard", "count(hearts, me)", "count(hearts and me)"),
        ("standard", "count(me, A or K)", "count((A or K) and me)"),
        ("standard", "count(A, me, board)", "count(A and (me or board))"),
        ("standard", "count(A and me and K)", "has(cards(1, A and me), cards(1, K and me))"),
        ("standard", "A and me and you", "has(cards(1, A and me), cards(1, A and you))"),
        ("standard", "A and me and K and you", "has(cards(1, A and me), cards(1, K and you))"),
        (TOWN, "blue in shade", "count(blue in shade) >= 1"),
    ],
)
def test_advice_is_a_question_whose_answer_varies(deck, bad, fix):
    assert fix in refusal(bad, deck)
    assert sum(count > 0 for count in counts(fix, deck).values()) > 1


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("count(A in K)", "write A or K"),
        ("strength(me, board) > strength(you, board)", "write strength(me or board)"),
        ("best(cards(2, me), board)", "cards(n, board)"),
        ("count(A and me and K)", "write A and me or K and me"),
        ("sum(me)", "write sum(NUMBER, me), or count(me)"),
        ("count(7 in me)", "rank == 7 and me"),
        ("count(A) in me", "count(TEST and me)"),
        ("count(A in pair)", "nothing is in it"),
        ("pair in flush", "nothing is in it"),
    ],
)
def test_other_refusals(bad, message):
    assert message in refusal(bad)


def test_a_test_is_still_a_number_where_that_has_a_use():
    assert counts("sum(hearts, me)") == counts("count(hearts and me)")
    assert counts("highest(straw, me) == 2", TOWN) == counts("count(Barn and me) > 0", TOWN)
    assert counts("longest_run(me) == 2") == counts("has(run(2, me))")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('shape(suit, board) == "2-1-1"', "has 4 cards, but shape(suit, board) has 3;"),
        ('"1-1" != shape(suit, board)', "has 2 cards, but shape(suit, board) has 3;"),
        ('shape(suit, me or board) in ("3-2", "2-2-2")', '"2-2-2" has 6 cards'),
        ('shape(suit, red and me) == "2-1"', "has at most 2;"),
        ('shape(suit) == "4-4"', "has at most 7;"),
    ],
)
def test_a_shape_has_a_possible_number_of_cards(bad, message):
    assert message in refusal(bad)


def test_a_shape_may_be_smaller_where_cards_are_left_out():
    assert counts('shape(suit, red and board) == "1-1"')[True] > 0
    assert counts('shape(cost, board) == "1-1"', TOWN)[True] > 0
    assert counts('has(cards(2, board, where=shape(suit, board) == "2"))')[True] > 0
    defined = odds("suited(me)", deal=DEAL, define={"suited": 'shape(suit) == "2"'})
    assert defined[True].count * 17 == defined[True].total * 4
    assert odds('shape(rank) == "2-2"', draw="3-4")[4, True].count == comb(13, 2) * 36


def test_without_a_deal_only_a_question_is_held_to_the_draw():
    with pytest.raises(InputError, match="has 14 cards"):
        odds('shape(suit) == "5-3-3-3"', draw=13)
    assert odds("pairs", define={"pairs": 'shape(rank) == "2-2-2"'}, draw=5)[True].count == 0
