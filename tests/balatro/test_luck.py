"""Plays with more outcomes than can be followed one by one."""

import json
from collections import defaultdict
from fractions import Fraction

import pytest

from everyhand import _core, balatro
from everyhand._base.work import Run
from everyhand.balatro._build import luck_error, specs
from everyhand.balatro._position import Position

JOKERS = "bloodstone,sock-and-buskin,hanging-chad,blueprint,lucky-cat"
HEARTS = "Kh:lucky:red-seal Qh:lucky Jh:lucky 9h:lucky 7h:lucky"
DECK = {"remove": "Kh Qh Jh 9h 7h", "add": HEARTS}
MANY = ",".join([JOKERS] * 12 + ["bloodstone"] * 4)


def mean_before_rounding(triggers, chips):
    """By the triggers that Lucky Cat has seen win: their chance, and that times the mean mult."""
    by_wins = {0: (Fraction(1), Fraction(4))}
    rolls = [(Fraction(1, 5), 20, 1), (Fraction(4, 75), 0, 1), (Fraction(56, 75), 0, 0)]
    for _ in range(triggers):
        after = defaultdict(lambda: (0, 0))
        for wins, (chance, mult) in by_wins.items():
            for p, added, won in rolls:
                old = after[wins + won]
                new = p * (mult + chance * added) * Fraction(5, 4)
                after[wins + won] = old[0] + p * chance, old[1] + new
        by_wins = after
    return chips * sum(mult * (1 + Fraction(n, 4)) ** 2 for n, (_, mult) in by_wins.items())


def test_the_mean_and_the_ends_of_too_many_outcomes():
    [row] = balatro.score(play=HEARTS, joker=JOKERS, chips=50_000, explain=True)
    # The king triggers five times, the other faces twice, and the rest once.
    triggers, chips, best = 11, 35 + 9 * 10 + 9 + 7, 4
    for _ in range(triggers):
        best = (best + 20) * 1.5
    assert not row.exact
    assert row.score == pytest.approx(float(mean_before_rounding(triggers, chips)), rel=1e-12)
    assert (row.least, row.most) == (chips * 4, int(chips * best * 3.75**2))
    outcomes = json.loads(row.outcomes)
    assert sum(score * chance for score, chance in outcomes) == pytest.approx(row.score, rel=0.05)
    assert 0 < row.probability < 1


@pytest.mark.parametrize("plasma", [False, True])
@pytest.mark.parametrize(
    "jokers",
    [
        "bloodstone,lucky-cat,misprint",
        "bloodstone,bull,bootstraps,lucky-cat",
        "business-card,bootstraps,bloodstone,space-joker",
    ],
)
def test_an_outline_agrees_with_following_every_roll(jokers, plasma):
    position = Position.of("standard", {"joker": jokers, "plasma": plasma}, balatro.score)
    asked = position.build, specs(position.cards(HEARTS)), None, 40, 1
    [rough], _ = _core.balatro_best(*asked, (1, 0, 0), Run.of(1))
    order = [position.cards(HEARTS)[at] for at in rough.played]
    close = _core.balatro_score(position.build, specs(order), len(order), 40)
    assert (rough.is_exact, close.is_exact) == (False, True)
    assert (rough.least, rough.most) == (close.least, close.most)
    assert 0 <= rough.score - close.score < luck_error(position.build, rough.score)


@pytest.mark.parametrize("jokers", [JOKERS, MANY], ids=["five", "sixty-four"])
def test_every_command_answers_with_an_estimate(jokers):
    assert not balatro.score(hand=HEARTS, joker=jokers)[0].exact
    assert balatro.count(joker=jokers, budget=0.1, **DECK).method == "simulated"


def test_a_last_hand_with_too_many_outcomes_is_simulated():
    run = {"joker": JOKERS, "hand": HEARTS, "hands": 1, "discards": 0, "budget": 0.1, **DECK}
    advice = balatro.blind(chips=50_000, **run)[0]
    [play] = balatro.score(play=advice.cards, joker=JOKERS, chips=50_000)
    assert not advice.exact
    assert advice.probability == pytest.approx(play.probability, abs=3 * (advice.high - advice.low))
    # The worst rolls reach this, so no outcome needs following.
    assert balatro.blind(chips=500, **run)[0].exact


def test_the_threads_do_not_change_a_lucky_count():
    tables = (
        balatro.count(f"{HEARTS} 2h 3s 4d 9c", 6, joker=JOKERS, budget=1, threads=threads)
        for threads in (1, 3)
    )
    assert list(next(tables)) == list(next(tables))
