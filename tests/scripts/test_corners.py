"""Scripts that each lead one of the solver's shortcuts to a corner, with answers found plainly."""

from collections import Counter
from fractions import Fraction

import pytest

import everyhand
from everyhand import Deck
from everyhand._base.errors import InputError
from everyhand._base.work import Run
from everyhand._cards.job import Job
from everyhand._cards.rules import Rules
from everyhand._cards.script import Script
from everyhand._scripts.compiling import Compiled
from everyhand._scripts.solving import Solver

POKER = "As Ks Qs Ah Kh Qh Ad 2d 2c"


def outcomes(deck, text, sees=("hand",)):
    job = Job.of(Deck.load(deck), Rules())
    return Solver(Compiled(job, Script(text, sees))).results(Run.of(None)).outcomes


def mean(deck, text, **options):
    return sum(row.result * row.probability for row in outcomes(deck, text, **options))


def chances(deck, text, **options):
    found = Counter()
    for row in outcomes(deck, text, **options):
        found[row.result] += row.probability
    return found


@pytest.mark.parametrize(("verb", "kept"), [("pick", Fraction(3, 4)), ("move", Fraction(1, 4))])
def test_cards_that_were_once_told_apart_can_be_taken_together(verb, kept):
    script = f"""
deal(hand=3)
lands = count(hand and land)
{verb}(hand, to=bottom, n=2)
return lands + count(hand and engine)
"""
    assert mean("1 Land, 1 Engine, 2 Other", script) == pytest.approx(Fraction(3, 4) + kept)


def test_a_variable_may_describe_the_cards_of_an_until_before_a_choice():
    script = """
wanted = 2
deal(hand=2, until=has(cards(wanted, hand and land)))
stake = choose(1, 2)
return stake * count(hand and land)
"""
    assert mean("3 Land, 3 Other", script) == pytest.approx(4)


@pytest.mark.parametrize("deck", ["deck", '"deck"', "Deck"])
def test_the_deck_may_hold_more_cards_than_are_dealt(deck):
    script = f"deal(hand=1)\nreturn has(cards(3, {deck} and land))"
    assert mean("3 Land, 3 Other", script) == pytest.approx(0.5)


@pytest.mark.parametrize("later", ["", "sign = choose(1, -1)"])
def test_the_ways_of_a_large_deal_do_not_overflow(later):
    script = f"""
stake = choose(1, 2)
deal(hand=500)
{later}
return stake * count(hand and land) * 1000000000000
"""
    assert mean("500 Land, 500 Other", script) == pytest.approx(500e12)


def test_a_showdown_compares_two_strengths_of_the_rival():
    script = """
deal(hand=2, board=1, dealer=2)
stake = choose(1, 2)
black = strength((dealer and spades) or board)
red = strength((dealer and hearts) or board)
return stake * (1 if black > red else -1) + count(hand and A)
"""
    # A move is no part of a showdown, so the search solves the same game.
    searched = chances(POKER, "move(hand, to=hand)" + script, sees=("hand", "board"))
    assert chances(POKER, script, sees=("hand", "board")) == pytest.approx(searched)


def test_a_pick_is_not_faulted_for_a_hand_that_cannot_come():
    """The ace is never dealt a second time, but the tables of a last deal count such hands."""
    script = """
move(deck and A, to=gone)
deal(hand=2)
pick(hand, to=gone, up_to=1)
deal(hand=1)
return sum(rank, hand) / (1 - count(hand and A))
"""
    deck = "As 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks"
    assert mean(deck, script) == pytest.approx(3 * 7.5)


def test_a_variable_may_have_a_value_that_matches_no_card():
    script = """
deal(hand=2)
found = 0
for turn in range(1, 4):
    found += count(hand and rank <= turn) + count(hand and rank == turn)
return found
"""
    assert mean("2s 3s As", script) == pytest.approx(5 * 2 / 3)


@pytest.mark.parametrize("goal", ["count(A) + count(board and A)", "count(hand or board)"])
def test_a_definition_is_refused_a_part_that_it_is_not_asked_of(goal):
    job = Job.of(Deck.load(POKER), Rules(define={"goal": goal}))
    deal = "deal(hand=2, board=3)\n"
    with pytest.raises(InputError, match="cannot see board; ask it of hand or board"):
        Compiled(job, Script(deal + "return goal(hand)", None))
    Compiled(job, Script(deal + "return goal(hand or board)", None))


def test_a_misspelt_part_is_refused():
    with pytest.raises(InputError, match="nothing reads the part hnad; did you mean hand"):
        everyhand.solve({"script": "deal(hand=3)\ndeal(hnad=2)\nreturn flush(hand)"})
    unread = everyhand.solve({"script": "deal(hand=1, hand2=1, burn=1)\nreturn count(hand and A)"})
    assert unread.mean == pytest.approx(1 / 13)


def test_a_variable_that_doubles_may_describe_cards():
    lines = [
        "x = 1",
        "deal(hand=1)",
        "while x < 8:",
        "    x *= 2",
        "return count(hand and rank < x)",
    ]
    assert everyhand.solve({"script": "\n".join(lines)}).mean == pytest.approx(6 / 13)


def test_a_long_loop_that_cannot_be_solved_is_refused_with_an_estimate_on_offer():
    lines = ["deal(middle=1)", "n = 0", "while True:", "    deal(card=1)", "    n += 1"]
    lines += ["    if highest(rank, card) == highest(rank, middle):", "        return n % 2"]
    lines += ["    move(card, to=pile)"]
    with pytest.raises(InputError, match=r"too costly.*--estimate"):
        everyhand.solve({"script": "\n".join(lines)})


def test_odds_too_refuses_a_part_that_a_definition_cannot_see():
    define = {"goal": "count(A) + count(board and A) >= 1"}
    with pytest.raises(InputError, match="cannot see board; ask it of hand or board"):
        everyhand.odds("goal(hand)", deal={"hand": 2, "board": 3}, define=define)
