"""Has pokerkit replay random hands from their histories, and compares every step and stack.

python -m benchmarks.pokerkit_replay 10000
"""

import sys
import warnings
from collections import Counter
from math import lcm
from random import Random

from pokerkit import ChipsPushing, HandHistory

from everyhand.holdem import Action
from everyhand.holdem._game.betting import Stakes
from everyhand.holdem._game.hand import Hand
from everyhand.holdem._game.history import history
from tests.holdem.game.hands import play_randomly, random_hand

# Any number of winners can share a multiple of this.
_EVEN_LOT = lcm(*range(1, 11))


def replay(text, views=None):
    """What was met in one hand. Any other turn or final stack is an AssertionError.

    `views` are what the seats saw at each of their turns.
    """
    met, gap = _replay(text, views)
    assert not gap, text
    return met


def _replay(text, views):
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
    stacks = zip(record.finishing_stacks, state.stacks, strict=True)
    return met + _features(state, record), max(abs(ours - theirs) for ours, theirs in stacks)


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


def _features(state, record):
    pots = [step.amounts for step in state.operations if isinstance(step, ChipsPushing)]
    forced = record.min_bet + record.antes[0]
    return Counter(
        {
            "heads-up": state.player_count == 2,
            "with antes": any(record.antes),
            "with a short blind or ante": min(record.starting_stacks[:2]) < forced,
            "with side pots": len(pots) > 1,
            "with split pots": any(sum(map(bool, amounts)) > 1 for amounts in pots),
        }
    )


def _without_odd_chips(hand):
    """The same hand, with every amount so multiplied that each pot divides evenly."""
    stacks = [chips * _EVEN_LOT for chips in hand.starting_stacks]
    stakes = Stakes(*(chips * _EVEN_LOT for chips in hand.stakes))
    twin = Hand(hand.deal, stacks, hand.button, stakes, stacks)
    for move in hand.moves[len(twin.moves) :]:
        twin.act(Action("raise" if move.kind == "bet" else move.kind, move.to * _EVEN_LOT))
    return twin


def replay_random(hands, seed=0):
    random, met = Random(seed), Counter()
    for number in range(1, hands + 1):
        hand = random_hand(random)
        views = list(play_randomly(hand, random))
        found, gap = _replay(history(hand, number), views)
        met += found
        if gap:
            replay(history(_without_odd_chips(hand), number))
            assert gap < len(hand.order), history(hand, number)
            met[f"with odd chips that change a stack by {gap}"] += 1
    return met


if __name__ == "__main__":
    for name, count in replay_random(int(sys.argv[1]) if sys.argv[1:] else 10_000).items():
        print(f"{count:8,}  {name}")
