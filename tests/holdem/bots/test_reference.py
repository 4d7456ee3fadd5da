"""The reference bots against their published descriptions."""

from dataclasses import replace

import pytest

from everyhand.holdem import Action, Move
from everyhand.holdem._bots import rate_of_return
from everyhand.holdem._bots.chances import preflop_chances
from tests.holdem.bots.tables import (
    STYLES,
    make,
    play_hands,
    seated,
    shares,
    spot,
    starting_shares,
    turn_after,
)


@pytest.mark.parametrize("seats", [2, 3, 6, 10])
@pytest.mark.parametrize("name", STYLES)
def test_styles_play_their_share_of_starting_hands(name, seats):
    found = starting_shares(make(name), turn_after(seats=seats))
    played = 1 - found["fold"]
    assert played > 0.35 if "loose" in name else played == pytest.approx(0.2, abs=0.015)
    raised = 0.7 if "aggressive" in name else 0.08
    assert found["raise"] / played == pytest.approx(raised, abs=0.03)


@pytest.mark.parametrize("name", STYLES)
def test_styles_after_the_flop(name):
    bot, board = make(name), "Kd 9s 7c 4h 2d"
    assert bot.act(spot("Kh Kc", board, bets=[50])).kind == "raise"
    assert bot.act(spot("5h 3c", board, bets=[50])).kind == "fold"
    assert bot.act(spot("7h 6c", board)).kind == ("raise" if "aggressive" in name else "check")
    assert bot.act(spot("4c 3c", board, bets=[50])).kind == ("call" if "loose" in name else "fold")


def with_strength(strength, monkeypatch):
    monkeypatch.setattr(rate_of_return, "simulated_chance", lambda *_: strength)
    return make("rate-of-return")


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        (0.79, {"fold": 0.95, "raise": 0.05}),
        (0.81, {"fold": 0.80, "call": 0.05, "raise": 0.15}),
        (0.99, {"fold": 0.80, "call": 0.05, "raise": 0.15}),
        (1.01, {"call": 0.60, "raise": 0.40}),
        (1.29, {"call": 0.60, "raise": 0.40}),
        (1.31, {"call": 0.30, "raise": 0.70}),
    ],
)
def test_rate_of_return_frequencies(rate, expected, monkeypatch):
    # Pot odds of 0.45, and ten players, so that no noise takes it below the threshold.
    view = spot("Ah Kc", "Kd 9s 7c", seats=10, pot=100, bets=[450])
    found = shares(with_strength(0.45 * rate, monkeypatch), view, 4000)
    assert found == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("seats", "threshold"), [(2, 0.58), (3, 0.42), (4, 0.32), (5, 0.256)])
def test_rate_of_return_threshold_and_noise(seats, threshold, monkeypatch):
    view = spot("Ah Kc", "Kd 9s 7c", seats=seats, pot=1000, bets=[10])
    for gap, folds in [(-0.201, 1), (-0.1, 7 / 8), (0, 1 / 2), (0.1, 1 / 8), (0.201, 0)]:
        found = shares(with_strength(threshold + gap, monkeypatch), view, 1500)
        assert found["fold"] == pytest.approx(folds, abs=0.035)


def test_rate_of_return_is_bolder_in_the_blinds():
    bot, view = make("rate-of-return"), spot("Kh 8h", bets=[10])
    blind = replace(view, moves=(Move(0, "preflop", "blind", 5, 5, 0, False), *view.moves))
    # K8s wins 58.3%, a hair above the threshold. The noise is triangular.
    assert shares(bot, view, 4000)["fold"] == pytest.approx(0.485, abs=0.025)
    assert shares(bot, blind, 4000)["fold"] == pytest.approx(0.270, abs=0.025)


def test_rate_of_return_raise_and_short_stack(monkeypatch):
    bot = with_strength(0.8, monkeypatch)
    view = spot("Ah Kc", "Kd 9s 7c", pot=20, bets=[10], stack=4000)
    # 4,000 x 10 x 0.25 / (100 x 0.8) = 125 on top of the call.
    assert {bot.act(view) for _ in range(50)} == {Action("call"), Action("raise", 135)}
    assert bot.act(spot("7h 2c", bets=[20], stack=99)) == Action("raise", 99)
    assert bot.act(spot("7h 2c", bets=[20], stack=100)) == Action("fold")
    assert shares(with_strength(0.1, monkeypatch), spot("7h 2c", "Kd 9s 3c"), 50) == {"check": 1}


def test_rate_of_return_adapts_its_threshold():
    def folds_after(opponent):
        bots = seated(["rate-of-return", opponent])
        play_hands(bots, 150)
        return shares(bots[0], spot("Kh 8h", bets=[10]), 2000)["fold"]

    assert folds_after("random") + 0.05 < 0.485 < folds_after("tight-passive") - 0.05


def test_the_table_of_chances():
    chances = preflop_chances()
    assert chances["AA", 1] == pytest.approx(0.8520, abs=1e-4)
    assert chances["AA", 9] == pytest.approx(0.311, abs=0.04)
    assert len(chances) == 169 * 9


@pytest.mark.parametrize(
    ("cards", "to_a_raise", "to_an_all_in"),
    [
        ("Ah Ac", "raise", "call"),
        ("Ah Kc", "raise", "call"),
        ("9h 9c", "call", "call"),
        ("Kh Th", "call", "call"),
        ("7h 7c", "call", "fold"),
        ("Th 8c", "call", "fold"),
        ("Ah 8c", "fold", "fold"),
    ],
)
def test_groups_before_the_flop(cards, to_a_raise, to_an_all_in):
    bot = make("groups")
    assert bot.act(spot(cards, bets=[30])).kind == to_a_raise
    assert bot.act(spot(cards, bets=[1000])).kind == to_an_all_in
    assert bot.act(spot(cards, bets=[300], their_stack=0)).kind == to_an_all_in


def test_groups_goes_all_in_after_three_raises():
    assert make("groups").act(spot("Ah Kc", bets=[20, 40])).to < 1000
    assert make("groups").act(spot("Ah Kc", bets=[20, 40, 60])) == Action("raise", 1000)


@pytest.mark.parametrize(
    ("grade", "bets", "most_called"),
    [
        ("nuts", True, 1000),
        ("excellent", True, 1000),
        ("very good", True, 999),
        ("good", False, 499),
        ("playable", False, 249),
        ("bad", False, 0),
        ("terrible", False, 0),
    ],
)
def test_groups_after_the_flop(grade, bets, most_called, monkeypatch):
    monkeypatch.setattr("everyhand.holdem._bots.groups.grade", lambda *_: grade)

    def answer(*bets):
        return make("groups").act(spot("Ah Kc", "3s 3d 2c", bets=bets)).kind

    assert answer() == ("raise" if bets else "check")
    assert not most_called or answer(most_called) == "call"
    assert most_called == 1000 or answer(most_called + 1) == "fold"


def test_groups_grades_its_own_cards():
    assert make("groups").act(spot("2h 2d", "3s 3d 2c", bets=[1000])).kind == "call"
    assert make("groups").act(spot("Ah Ad", "3s 3d 2c", bets=[10])).kind != "fold"
    assert make("groups").act(spot("7h 4d", "3s 3d 2c", bets=[10])).kind == "fold"
