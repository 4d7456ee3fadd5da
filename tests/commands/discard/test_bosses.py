"""Cerulean Bell and The Serpent, against a search of every card."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from everyhand import discard
from tests.sources.saves.saves import card, run, write_save

HAND = ("Ah", "Kh", "7h", "2s", "9c")
PILE = ("Qh", "3h", "4h", "5d", "6c", "8s")
TARGETS = ["flush", "count(hearts) >= 5"]


def saved(tmp_path, boss):
    hand = [card(text) for text in HAND]
    hand[0]["ability"] = {"forced_selection": boss == "Cerulean Bell"}
    table = run(" ".join(PILE), hand=hand, limits={"card_limit": 5}, BLIND={"name": boss})
    return write_save(tmp_path / "run.jkr", table)


@cache
def best(boss, hand, pile, discards, forced):
    """The chance of five hearts."""
    choices = (c for size in range(1, 6) for c in combinations(hand, size))
    allowed = (thrown for thrown in choices if forced is None or forced in thrown)
    return max(after(boss, hand - set(thrown), pile, discards - 1) for thrown in allowed)


@cache
def after(boss, kept, pile, discards):
    size = min(3 if boss == "The Serpent" else 5 - len(kept), len(pile))
    chances = []
    for drawn in map(set, combinations(pile, size)):
        hand, left = kept | drawn, pile - drawn
        is_made = sum(text[1] == "h" for text in hand) >= 5
        if is_made or not discards or not left:
            chances.append(Fraction(is_made))
        else:
            forced = hand if boss == "Cerulean Bell" else [None]
            chances.append(sum(best(boss, hand, left, discards, f) for f in forced) / len(forced))
    return sum(chances) / len(chances)


@pytest.mark.parametrize("discards", [1, 2, 3])
@pytest.mark.parametrize(("boss", "forced"), [("Cerulean Bell", "Ah"), ("The Serpent", None)])
def test_the_odds_follow_the_boss(tmp_path, boss, forced, discards):
    expected = best(boss, frozenset(HAND), frozenset(PILE), discards, forced)
    for row in discard(saved(tmp_path, boss), target=TARGETS, discards=discards, top=1):
        assert row.exact
        assert row.probability == pytest.approx(float(expected))


@pytest.mark.parametrize("budget", [0, 10])
def test_every_choice_throws_the_forced_card(tmp_path, budget):
    save = saved(tmp_path, "Cerulean Bell")
    rows = discard(save, target=TARGETS, discards="1-2", top=20, budget=budget)
    assert all("Ah" in row.discard for row in rows)
    expected = best("Cerulean Bell", frozenset(HAND), frozenset(PILE), 2, "Ah")
    assert rows[2, "flush"].probability <= expected + 0.03
