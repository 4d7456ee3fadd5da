"""The parts of our bot's model, each beside a slow and obvious twin."""

from collections import defaultdict
from itertools import accumulate, pairwise
from random import Random

import numpy as np
import pytest

from everyhand import _core
from everyhand._cards.card import Card
from everyhand.holdem._bots.own.bands import BANDS, any_holding, bands_on, equity_by_band, outs_on
from everyhand.holdem._bots.own.opponent import Opponent
from everyhand.holdem._bots.own.ranges import HandTracker
from everyhand.holdem._bots.own.situations import CALL, FOLD, RAISE, Decision, Situation
from everyhand.holdem._bots.own.tendencies import Tendencies
from everyhand.holdem._cards import HOLDINGS, codes
from everyhand.holdem._holdings import index_of
from tests.holdem.bots.tables import make, play_hands, seated, spot

EVEN = [1 / BANDS] * BANDS
FACING_A_BET = Situation("flop", raises=1, price=0.4, last_action=FOLD, opponents=1, may_raise=True)


def coded(text):
    return codes(tuple(map(Card, text.split())))


@pytest.mark.parametrize(
    ("cards", "board", "outs"),
    [
        ("8s 9d", "7c Jh As", 4),
        ("4c Tc", "2c 8c Kd", 9),
        ("7h 8h", "Th Jh As", 12),
        ("7h 8h", "9h Th As", 15),
        ("2h 3d", "4c As Kd", 4),
        ("2h 2d", "7c 8s 9d Th", 0),
    ],
)
def test_outs_to_a_straight_or_flush(cards, board, outs):
    assert outs_on(coded(board))[index_of(coded(cards))] == outs


@pytest.mark.parametrize("board", ["Kd 9s 7s 2c", "Kd 9s 7s 2c 8h"])
def test_equity_by_band_against_every_deal(board):
    cards, board = coded("Ah 9h"), coded(board)
    weights = any_holding(cards + board) * np.random.default_rng(0).random(1326, np.float32)
    won, played = np.zeros(BANDS), np.zeros(BANDS)
    for holding, weight, band in zip(HOLDINGS, weights, bands_on(board), strict=True):
        unseen = set(range(52)) - {*cards, *board, *holding}
        boards = [board] if len(board) == 5 else [board + bytes([card]) for card in unseen]
        for full in boards if weight else []:
            ours, theirs = _core.holdem_rank(cards + full), _core.holdem_rank(bytes(holding) + full)
            won[band] += weight * ((ours > theirs) + (ours >= theirs)) / 2
            played[band] += weight
    expected = won / np.where(played, played, 1)
    found = equity_by_band(cards, board, weights, 20_000, seed=0)
    assert found == pytest.approx(expected, abs=1e-5 if len(board) == 5 else 0.015)


@pytest.mark.parametrize("seed", range(5))
def test_the_calling_part_of_a_range_against_a_sum_of_chances(seed):
    random = Random(seed)
    parts = [random.random() for _ in range(BANDS)]
    distribution = [part / sum(parts) for part in parts]
    fold, raise_ = random.uniform(0, 0.6), random.uniform(0.05, 0.3)

    def is_in_top(share, quantiles):
        strict, loose, blind = quantiles > 1 - share, quantiles ** (1 / share - 1), share
        return (2 * strict + 2 * loose + 0.5 * blind) / 4.5

    expected = []
    for low, high in pairwise([0, *accumulate(distribution)]):
        quantiles = np.linspace(low, high, 5000)
        calls = is_in_top(1 - fold, quantiles) - is_in_top(raise_, quantiles)
        expected.append((high - low) * calls.mean())
    assert Opponent().calling(distribution, fold, raise_) == pytest.approx(expected, abs=1e-4)


def test_habits_approach_what_is_seen():
    tendencies = Tendencies()
    for answer in [FOLD, FOLD, CALL, FOLD, RAISE, FOLD, FOLD, CALL, FOLD, FOLD] * 30:
        tendencies.count(Decision(1, FACING_A_BET, answer, 0))
    assert tendencies.frequencies(FACING_A_BET) == pytest.approx((0.7, 0.1), abs=0.02)


def test_folding_fresh_hands_says_nothing_of_folding_after_a_raise():
    fresh = FACING_A_BET._replace(street="preflop")
    tendencies, after_raising = Tendencies(), fresh._replace(raises=2, last_action=RAISE)
    for _ in range(50):
        tendencies.count(Decision(1, fresh, FOLD, 0))
    assert tendencies.frequencies(fresh)[0] > 0.95
    assert tendencies.frequencies(after_raising) == Tendencies().frequencies(after_raising)


def test_showdowns_tell_a_bluffer_from_an_honest_raiser():
    def weak_share(shown_band):
        opponent = Opponent()
        for _ in range(20 if shown_band is not None else 0):
            opponent.learn(EVEN, Decision(1, FACING_A_BET, RAISE, 2), shown_band)
        raising = opponent.raising(EVEN, 0.1)
        return sum(raising[:5]) / sum(raising)

    assert 2 * weak_share(BANDS - 1) < weak_share(None) < weak_share(0) / 2


def test_each_raise_narrows_the_range():
    def mean_band(*bets):
        view = spot("Ah Kc", "Kd 9s 7c", bets=bets)
        tracker = HandTracker(view, defaultdict(Opponent))
        tracker.catch_up(view)
        return np.dot(tracker.estimates[1].distribution, range(BANDS))

    assert mean_band() < mean_band(30) < mean_band(300) < mean_band(30, 300)


def test_following_a_hand_is_the_same_as_reading_it_afresh():
    class Forgetful:
        def __init__(self):
            self._bot = make("everyhand")
            self.observe = self._bot.observe

        def act(self, view):
            self._bot._tracker = None
            return self._bot.act(view)

    others = ["random", "loose-aggressive", "caller"]
    followed = play_hands([make("everyhand"), *seated(others)], 100)
    assert play_hands([Forgetful(), *seated(others)], 100) == followed
