"""How our own bot plays a stranger, and what it learns."""

import pickle
from dataclasses import replace
from statistics import mean, stdev

import pytest

from everyhand._cards.card import Card
from everyhand.holdem import Action
from everyhand.holdem._bots.actions import all_in, check_or_call, check_or_fold
from tests.holdem.bots.tables import (
    make,
    play_hands,
    seated,
    shares,
    spot,
    starting_shares,
    turn_after,
)

FOLD = Action("fold")
FLOP, RIVER = "Kd 9s 7s", "Kd 9s 7s 2c 2d"


def answer(cards, view):
    return make("everyhand").act(replace(view, cards=tuple(map(Card, cards.split()))))


def test_it_opens_more_hands_in_later_seats_and_never_limps_first():
    views = turn_after(seats=10), turn_after(seats=6), turn_after(FOLD, FOLD, FOLD, seats=6)
    early, middle, button = (starting_shares(make("everyhand"), view) for view in views)
    assert 0.08 < early["raise"] < middle["raise"] < 0.3 < button["raise"] < 0.6
    assert not early["call"] + middle["call"] + button["call"]


def test_it_stays_with_fewer_hands_as_the_raises_mount():
    raises = [Action("raise", total) for total in (30, 100)]
    one, two = (turn_after(*raises[:count], seats=6) for count in (1, 2))
    folds = [starting_shares(make("everyhand"), view)["fold"] for view in (one, two)]
    assert 0.75 < folds[0] < 0.92 < folds[1] < 1
    assert answer("Ah Ac", two).kind == "raise"


@pytest.mark.parametrize(("chips", "least", "most"), [(1000, 0.01, 0.06), (100, 0.2, 0.45)])
def test_it_calls_a_short_all_in_with_far_more_hands(chips, least, most):
    view = turn_after(Action("raise", chips), seats=2, chips=chips)
    assert least < starting_shares(make("everyhand"), view)["call"] < most


def test_a_short_stack_enters_all_in_or_not_at_all():
    view = turn_after(seats=2, chips=100)
    assert answer("Ah 2c", view) == answer("Ah Ac", view) == Action("raise", 100)
    assert answer("7h 2c", view) == FOLD


@pytest.mark.parametrize(
    ("cards", "board", "bets", "kind"),
    [
        ("Kh Kc", FLOP, [], "raise"),
        ("Kh Kc", FLOP, [70], "raise"),
        ("Kh Kc", RIVER, [1000], "call"),
        ("9h 8h", FLOP, [70], "call"),
        ("9h 8h", FLOP, [1000], "fold"),
        ("Qs Js", FLOP, [200], "call"),
        ("Qh 3c", FLOP, [200], "fold"),
        ("Qs Js", RIVER, [70], "fold"),
        ("Ah Kc", RIVER, [70], "call"),
        ("Ah Kc", RIVER, [1000], "fold"),
    ],
)
def test_it_weighs_hand_draw_and_price(cards, board, bets, kind):
    assert shares(make("everyhand"), spot(cards, board, bets=bets), 20)[kind] >= 0.8


def test_it_bluffs_sometimes_and_more_with_a_draw():
    air, draw = (shares(make("everyhand"), spot(c, FLOP), 200) for c in ("5h 3c", "5s 3s"))
    assert 0.02 < air["raise"] < 0.5 < draw["raise"]


class Player:
    def __init__(self, preflop, later):
        self.act = lambda view: (later if view.board else preflop)(view)


def after_meeting(opponent, hands=80):
    bots = [make("everyhand"), opponent]
    play_hands(bots, hands)
    return bots[0]


def test_it_learns_whom_to_bluff():
    view = spot("5h 3c", FLOP)
    assert shares(after_meeting(make("caller")), view, 50) == {"check": 1}
    assert shares(after_meeting(Player(check_or_call, check_or_fold)), view, 50) == {"raise": 1}


def test_it_learns_to_call_one_who_is_always_all_in_and_then_unlearns_it():
    view = turn_after(Action("raise", 1000), seats=2)
    assert view.seat == 1
    bot = make("everyhand")
    play_hands([Player(all_in, all_in), bot], 40)
    assert starting_shares(bot, view)["call"] > 0.25
    play_hands([make("tight-passive"), bot], 600)
    assert starting_shares(bot, view)["call"] < 0.1


def test_what_it_remembers_stops_growing():
    bots = seated(["everyhand", "random"])
    play_hands(bots, 400)
    before = len(pickle.dumps(bots[0]))
    play_hands(bots, 400, seed=1)
    assert len(pickle.dumps(bots[0])) < 1.1 * before


@pytest.mark.parametrize(
    ("name", "hands"), [("tight-passive", 1500), ("groups", 1500), ("random", 500)]
)
def test_it_wins_beyond_doubt(name, hands):
    """The benchmark does this for every bot and for mixed tables, which take more hands."""
    gains = [view.gains[0] for view in play_hands(seated(["everyhand", name]), hands)]
    assert mean(gains) > 1.96 * stdev(gains) / hands**0.5
