"""Has pokerkit replay random hands from their histories, and compares every step and stack.

python -m tests.benchmarks.pokerkit_replay 10000
"""

import sys
import warnings
from collections import Counter
from random import Random

from pokerkit import ChipsPushing, HandHistory

from everyhand.holdem._game.history import history
from tests.holdem_hands import play_randomly, random_hand


def replay(text, views=None):
    """What was met in one hand. Any difference that the docs do not explain is an AssertionError.

    `views` are what the seats saw at each of their turns.
    """
    record, met, turns = HandHistory.loads(text), Counter(hands=1), list(views or ())
    offered = None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "There is no reason for this player to fold")
        for state, action in record.state_actions:
            if offered and action is None:
                # pokerkit supplies a missing turn itself. It may only be a check without a choice.
                assert offered[1:] == (0, None), text
                met["idle checks"] += 1
            elif offered and views is not None:
                met += _compare_turn(turns.pop(0), offered, record, text)
            offered = _offer(state)
    assert not turns, text
    assert not state.status, text
    return met + _compare_stacks(state, record, text)


def _offer(state):
    if state.actor_index is None:
        return None
    least = state.min_completion_betting_or_raising_to_amount
    raises = least and (least, state.max_completion_betting_or_raising_to_amount)
    return state.actor_index, state.checking_or_calling_amount, raises


def _compare_turn(view, offered, record, text):
    player, to_call, raises = offered
    assert (view.seat + 1, view.to_call) == (record.seats[player], to_call), text
    if view.raises == raises:
        return Counter(turns=1)
    # pokerkit lets a round's first all-in reopen the betting, even if it is under a big blind.
    own = [move for move in view.moves if (move.seat, move.street) == (view.seat, view.street)]
    assert view.raises is None, text
    assert own[-1].kind in ("check", "call"), text
    assert 0 < view.to_call < view.big_blind, text
    return Counter({"turns": 1, "turns that pokerkit reopens": 1})


def _compare_stacks(state, record, text):
    pushes = [step for step in state.operations if isinstance(step, ChipsPushing)]
    winners = [[i for i, chips in enumerate(push.amounts) if chips] for push in pushes]
    all_ins = _all_in_amounts(state, record)
    met = Counter(
        {
            "heads-up": state.player_count == 2,
            "with antes": any(record.antes),
            "with a short blind or ante": min(record.starting_stacks[:2])
            < record.min_bet + record.antes[0],
            "with side pots": len(pushes) > 1,
            "with split pots": any(len(players) > 1 for players in winners),
        }
    )
    ours, theirs = record.finishing_stacks, state.stacks
    assert sum(ours) == sum(theirs), text
    if ours != theirs:
        # Only those who split a pot may differ, and by less than a chip a rival for each pot.
        for player, (own, other) in enumerate(zip(ours, theirs, strict=True)):
            rivals = max([len(players) - 1 for players in winners if player in players], default=0)
            assert abs(own - other) <= rivals * (1 + len(all_ins)), text
        assert any(len(players) > 2 or (len(players) == 2 and all_ins) for players in winners), text
        gap = max(abs(own - other) for own, other in zip(ours, theirs, strict=True))
        met[f"with odd chips that change a stack by {gap}"] += 1
    return met


def _all_in_amounts(state, record):
    taken = [0] * state.player_count
    for step in state.operations:
        if isinstance(step, ChipsPushing):
            taken = [sum(pair) for pair in zip(taken, step.amounts, strict=True)]
    players = zip(record.starting_stacks, state.stacks, taken, strict=True)
    return {start for start, end, won in players if end == won}


def replay_random(hands, seed=0):
    random, met = Random(seed), Counter()
    for number in range(hands):
        hand = random_hand(random)
        views = list(play_randomly(hand, random))
        met += replay(history(hand, number + 1), views)
    return met


if __name__ == "__main__":
    for name, count in replay_random(int(sys.argv[1]) if sys.argv[1:] else 10_000).items():
        print(f"{count:8,}  {name}")
