"""`Game`: a run of hands."""

import tomllib
from random import Random

import numpy as np
import pytest

from benchmarks.pokerkit_replay import replay
from everyhand import InputError
from everyhand.holdem import Action, Game
from tests.holdem.game.hands import play_randomly


def fold_round(game):
    game.deal()
    while game.to_act is not None:
        game.act(Action("fold"))
    return game.view(0)


def big_blind_seat(view):
    return [move.seat for move in view.moves if move.kind == "blind"][-1]


def test_a_game_starts_with_1000_chips_and_the_button_moves_left():
    game = Game(3, button=1)
    assert (game.stacks, game.hands, game.to_act, game.is_over) == ((1000,) * 3, 0, None, False)
    assert [fold_round(game).button for _ in range(4)] == [1, 2, 0, 1]
    assert (game.stacks, game.hands) == ((1005, 1000, 995), 4)


def test_blinds_and_antes_double():
    game = Game(2, blinds=(1, 3), ante=2, rise_every=2)
    posts = [[move.paid for move in fold_round(game).moves[1:4]] for _ in range(5)]
    assert posts == [[2, 1, 3]] * 2 + [[4, 2, 6]] * 2 + [[8, 4, 12]]


def test_a_seed_repeats_the_cards_and_no_seed_does_not():
    def holdings(seed):
        game = Game(2, seed=seed)
        return [fold_round(game).cards for _ in range(8)]

    assert holdings(1) == holdings(1) != holdings(2)
    assert holdings(None) != holdings(None)


def test_games_go_to_the_last_chip_and_nobody_pays_two_big_blinds_running_heads_up():
    for seed in range(60):
        random = Random(seed)
        chips = [random.randint(20, 200) for _ in range(2 + seed % 9)]
        game, last = Game(len(chips), chips=chips, rise_every=5, seed=seed), None
        while not game.is_over:
            before = game.stacks
            game.deal()
            list(play_randomly(game, random))
            view = game.view(0)
            assert before[view.button]
            if last and sum(map(bool, before)) == 2:
                assert big_blind_seat(view) not in (big_blind_seat(last), view.button)
            last = view
        assert max(game.stacks) == sum(chips)
        with pytest.raises(InputError, match="the game is over"):
            game.deal()


def test_the_history_is_of_the_last_finished_hand_and_p1_is_the_big_blind_heads_up():
    game = Game(2, chips=(300, 200), seed=1)
    game.deal()
    with pytest.raises(InputError, match="no hand has finished"):
        game.history()
    game.act(Action("raise", np.int64(50)))
    game.act(Action("fold"))
    text = game.history()
    record = tomllib.loads(text)
    assert record["actions"][2:] == ["p2 cbr 50", "p1 f"]
    assert (record["starting_stacks"], record["finishing_stacks"]) == ([200, 300], [190, 310])
    assert replay(text)["hands"] == 1
    with pytest.raises(AssertionError):
        replay(text.replace("[190, 310]", "[191, 309]"))
    game.deal()
    assert game.history() == text


def test_calls_out_of_turn_are_refused():
    game = Game(2)
    for call in (lambda: game.view(0), lambda: game.act(Action("fold"))):
        with pytest.raises(InputError, match=r"call deal\(\) first"):
            call()
    game.deal()
    with pytest.raises(InputError, match="seat 0 is to act"):
        game.deal()
    with pytest.raises(InputError, match="from 0 to 1, not -1"):
        game.view(-1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seats": 1}, "seats must be a whole number from 2 to 10, not 1"),
        ({"seats": 11}, "not 11"),
        ({"chips": 0}, "chips must be"),
        ({"chips": [10, 10]}, "one for each of the 3 seats"),
        ({"blinds": 10}, "two numbers"),
        ({"blinds": (10, 5)}, "the big blind must be a whole number from 10"),
        ({"ante": -1}, "ante must be"),
        ({"rise_every": 0}, "rise-every must be"),
        ({"seed": "a"}, "seed must be"),
        ({"button": 3}, "button must be a whole number from 0 to 2"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        Game(**{"seats": 3} | options)
