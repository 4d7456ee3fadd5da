"""The rules of the table, one by one. The button is the last seat, so seat 0 posts first."""

import pytest

from everyhand import InputError
from everyhand._cards.card import Card
from everyhand.holdem import Action, Move
from everyhand.holdem._game.betting import Stakes
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.hand import Hand

# From the strongest on BOARD to the weakest.
HOLDINGS = "AsAh KsKh QsQh TsTh 8s8h"
BOARD = "2c3d7c9dJh"


def cards(text):
    return tuple(Card(text[start : start + 2]) for start in range(0, len(text), 2))


def dealt(stacks, blinds=(5, 10), ante=0, holdings=HOLDINGS, board=BOARD):
    deal = Deal(tuple(map(cards, holdings.split()))[: len(stacks)], cards(board))
    return Hand(deal, stacks, len(stacks) - 1, Stakes(*blinds, ante), stacks)


def play(hand, *actions):
    """A number is a raise to it. Returns the view of the next seat to act."""
    for action in actions:
        hand.act(Action("raise", action) if isinstance(action, int) else Action(action))
    return None if hand.to_act is None else hand.view(hand.to_act)


def test_the_blinds_are_left_of_the_button_and_the_big_blind_has_the_option():
    hand = dealt([1000] * 4)
    view = play(hand)
    assert (view.seat, view.bets, view.to_call, view.raises) == (2, (5, 10, 0, 0), 10, (20, 1000))
    view = play(hand, "call", "call", "call")
    assert (view.seat, view.street, view.to_call, view.raises) == (1, "preflop", 0, (20, 1000))
    view = play(hand, "check")
    assert (view.seat, view.street, view.pot, view.raises) == (0, "flop", 40, (10, 990))


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    hand = dealt([1000, 1000])
    assert (hand.to_act, play(hand).bets) == (1, (10, 5))
    assert play(hand, "call", "check").seat == 0


def test_the_board_comes_a_street_at_a_time():
    hand = dealt([1000, 1000])
    boards = ["".join(play(hand, "call", "call").board) for _ in range(3)]
    assert boards == [BOARD[:6], BOARD[:8], BOARD]
    assert play(hand, "check", "check") is None
    assert (hand.gains, hand.shown) == ((10, -10), (cards("AsAh"), cards("KsKh")))


def test_antes_go_to_the_pot_and_are_no_part_of_a_bet():
    view = play(dealt([100] * 3, ante=2))
    assert (view.pot, view.bets, view.stacks, view.to_call) == (21, (5, 10, 0), (93, 88, 98), 10)


def test_moves_tell_the_hand():
    hand = dealt([100, 60], ante=1)
    play(hand, 30, "call", "check", 29, "fold")
    assert hand.moves == (
        Move(0, "preflop", "ante", paid=1, to=0, pot=0, all_in=False),
        Move(1, "preflop", "ante", 1, 0, 1, False),
        Move(1, "preflop", "blind", 5, 5, 2, False),
        Move(0, "preflop", "blind", 10, 10, 7, False),
        Move(1, "preflop", "raise", 25, 30, 17, False),
        Move(0, "preflop", "call", 20, 30, 42, False),
        Move(0, "flop", "check", 0, 0, 62, False),
        Move(1, "flop", "bet", 29, 29, 62, True),
        Move(0, "flop", "fold", 0, 0, 91, False),
    )
    assert (hand.stacks, hand.shown) == ((69, 91), ((), ()))


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = dealt([19, 200, 16, 200], blinds=(1, 2))
    view = play(hand, 16, "call", 19)
    assert (view.seat, view.raises) == (1, (33, 200))
    view = play(hand, "call")
    assert (view.seat, view.to_call, view.raises) == (3, 3, None)
    with pytest.raises(InputError, match="does not reopen the betting"):
        play(hand, 200)


@pytest.mark.parametrize(("second", "raises"), [(189, None), (190, (280, 1000))])
def test_short_all_ins_reopen_it_once_they_add_up_to_a_full_raise(second, raises):
    view = play(dealt([second, 1000, 1000, 150]), 100, 150, second, "call")
    assert (view.seat, view.raises) == (2, raises)


def test_an_all_in_below_the_big_blind_does_not_reopen_it_for_a_seat_that_checked():
    hand = dealt([100, 14, 100])
    assert play(hand, "call", "call", "check", "check", 4).raises == (14, 90)
    assert play(hand, "call").raises is None


@pytest.mark.parametrize("opponent", [1000, 259, 181])
def test_the_least_raise_is_the_last_full_one_however_short_the_opponent(opponent):
    hand = dealt([opponent, 1000], blinds=(10, 20))
    assert play(hand, 100, 180).raises == (260, 1000)
    with pytest.raises(InputError, match="from 260 to 1,000, not 259"):
        play(hand, 259)


def test_a_stack_between_the_call_and_a_full_raise_may_go_all_in():
    hand = dealt([130, 1000, 1000])
    assert play(hand, 100).raises == (130, 130)
    assert play(hand, 130).raises == (220, 1000)


@pytest.mark.parametrize(
    ("stacks", "why"), [([100, 100], "takes all its chips"), ([500, 100], "no opponent has")]
)
def test_a_raise_needs_chips_on_both_sides(stacks, why):
    hand = dealt(stacks)
    assert play(hand, 100).raises is None
    with pytest.raises(InputError, match=why):
        play(hand, 200)


def test_an_uncalled_bet_goes_back_and_the_board_is_run_out():
    hand = dealt([40, 1000])
    assert play(hand, 1000).to_call == 30
    assert play(hand, "call") is None
    assert (hand.stacks, hand.board, hand.view(0).pot) == ((80, 960), cards(BOARD), 80)


def test_a_short_big_blind_sets_the_price_of_a_call():
    view = play(dealt([100, 7, 100]))
    assert (view.to_call, view.raises) == (7, (17, 100))


def test_blinds_that_leave_no_choice_end_the_hand():
    hand = dealt([3, 100])
    assert (hand.to_act, hand.stacks) == (None, (6, 97))


def test_a_seat_all_in_for_part_of_the_ante_wins_that_much_from_each():
    hand = dealt([1, 100, 100], ante=3)
    play(hand, "fold")
    assert hand.stacks == (3, 101, 97)


def test_each_side_pot_goes_to_the_best_of_its_own_players():
    hand = dealt([50, 120, 300, 400])
    play(hand, 300, "call", "call", "call")
    assert hand.stacks == (200, 210, 360, 100)


def test_a_side_pot_is_split_among_its_own_players():
    hand = dealt([50, 200, 200, 200], holdings="AsAh KsKh KdKc 8s8h")
    play(hand, 200, "call", "call", "call")
    assert hand.stacks == (200, 225, 225, 0)


def test_a_tie_with_a_short_stack_shares_only_the_main_pot():
    hand = dealt([50, 200, 200], holdings="AsAh AdAc 8s8h")
    play(hand, 200, "call", "call")
    assert hand.stacks == (75, 375, 0)


def test_a_seat_that_folds_leaves_its_chips_in_every_pot():
    hand = dealt([500, 50, 500])
    play(hand, 100, "call", "call", "check", 200, "fold")
    assert (hand.stacks, hand.shown[0]) == ((400, 150, 500), ())


@pytest.mark.parametrize(("small", "gains"), [(1, (-1, 1, 0, 0)), (5, (-5, 2, 2, 1))])
def test_odd_chips_go_one_each_to_the_first_winners_left_of_the_button(small, gains):
    hand = dealt([100] * 4, blinds=(small, 10), holdings="2s3s 2h3h 2d3d 4s4h", board="AcKcQcJcTc")
    play(hand, "call", "call", "fold", *["check"] * 10)
    assert hand.gains == gains


def test_a_seat_without_chips_sits_out():
    view = dealt([0, 100, 100, 100]).view(0)
    assert (view.cards, view.live, view.bets) == ((), (False, True, True, True), (0, 5, 10, 0))
