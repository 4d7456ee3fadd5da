"""The search for the best play, against every choice of cards in every order."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from everyhand import balatro
from tests.balatro.builds import (
    HELD,
    PLAYED,
    ROW,
    SHAPE,
    best_score,
    keywords,
    mean,
    random_cards,
    random_run,
    retried,
)
from tests.reference.balatro_pieces import parse_cards, parse_joker, written
from tests.reference.balatro_scoring import scores


def search(run, hand, **options):
    """The rows, once each is known to be a play of this hand with the score that it claims."""
    asked = {"hand": written(hand), "pile": run.pile} | keywords(run) | options
    rows = list(balatro.score(**asked))
    for row in rows:
        played, held = parse_cards(row.play), parse_cards(row.held)
        jokers = tuple(map(parse_joker, row.jokers.split()))
        assert sorted(card[:-1] for card in played + held) == sorted(card[:-1] for card in hand)
        assert sorted(joker.name for joker in jokers) == sorted(joker.name for joker in run.jokers)
        expected = mean(scores(replace(run, jokers=jokers), played, held))
        assert row.score == pytest.approx(expected, rel=1e-12), asked
    assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)
    return rows, asked


def random_hand(rng):
    hand = random_cards(rng, rng.choice([2, 3, 4, 4, 5, 5, 6]), rng.choice([0.2, 0.6, 0.9]))
    run = random_run(rng, hand, rng.choice([None, None, HELD, PLAYED, SHAPE]))
    return run, hand, best_score(run, hand, limit=8)


@pytest.mark.parametrize("seed", range(53))
def test_no_play_beats_the_first_row(seed):
    run, hand, expected = retried(random_hand, Random(seed))
    rows, asked = search(run, hand, top=4)
    assert rows[0].score == pytest.approx(expected, rel=1e-12), asked


def random_row(rng):
    hand = random_cards(rng, rng.choice([1, 2, 2, 3]), 0.6)
    run = random_run(rng, hand, rng.choice([None, ROW, ROW, HELD, PLAYED]), most_jokers=4)
    orders = set(permutations(run.jokers))
    return run, hand, max(best_score(replace(run, jokers=row), hand, limit=8) for row in orders)


@pytest.mark.parametrize("seed", range(100))
def test_no_order_of_jokers_beats_the_first_row(seed):
    run, hand, expected = retried(random_row, Random(seed))
    rows, asked = search(run, hand, reorder_jokers=True)
    assert rows[0].score == pytest.approx(expected, rel=1e-12), asked


def test_a_kicker_keeps_dna_from_costing_erosion():
    first, *_ = balatro.score(hand="Kh 2c", joker=["dna", "erosion=4"])
    assert (first.play, first.score) == ("Kh 2c", (5 + 10) * (1 + 4))
