"""What holds in every hand: chips, endings, secrets and refusals, and agreement with pokerkit."""

import gc
from random import Random

import pytest

from benchmarks.pokerkit_replay import replay_random
from everyhand import InputError
from everyhand._cards.card import Card
from everyhand.holdem import Action, SeatView
from tests.holdem.game.hands import play_randomly, random_hand
from tests.reference import holdem as reference


def hands(count):
    for seed in range(count):
        random = Random(seed)
        hand = random_hand(random)
        yield hand, play_randomly(hand, random)


def views(hand):
    return [hand.view(seat) for seat in range(len(hand.stacks))]


def test_chips_are_conserved_and_every_hand_ends():
    for hand, turns in hands(1_500):
        chips, seats = sum(hand.starting_stacks), len(hand.stacks)
        for turn, view in enumerate(turns):
            assert sum(view.stacks) + view.pot == chips
            assert min(view.stacks) >= 0
            # A round of turns ends a street or puts in a chip.
            assert turn < seats * (4 + view.pot)
        assert sum(hand.stacks) == chips
        assert hand.gains == tuple(map(int.__sub__, hand.stacks, hand.starting_stacks))


def gains_chip_by_chip(hand):
    """Each chip that a seat put in lies at a height, and is open to all who reached that height."""
    paid = [sum(m.paid for m in hand.moves if m.seat == seat) for seat in range(len(hand.stacks))]
    live = [seat for seat in hand.order if hand.view(seat).live[seat]]
    values = {s: reference.value(frozenset(hand.deal.holdings[s] + hand.deal.board)) for s in live}
    gains, pots = [0] * len(paid), {}
    for height in range(max(paid)):
        payers = [seat for seat, chips in enumerate(paid) if chips > height]
        if len(payers) > 1:
            rivals = tuple(seat for seat in live if seat in payers) or tuple(live)
            pots[rivals] = pots.get(rivals, 0) + len(payers)
            for seat in payers:
                gains[seat] -= 1
    for rivals, pot in pots.items():
        winners = [seat for seat in rivals if values[seat] == max(map(values.get, rivals))]
        for chip in range(pot):
            gains[winners[chip % len(winners)]] += 1
    return tuple(gains)


def test_pots_are_shared_as_if_chip_by_chip():
    for hand, turns in hands(500):
        list(turns)
        assert hand.gains == gains_chip_by_chip(hand)


def cards_within(value):
    """Fails on anything but plain values, which cannot lead back to the table or be changed."""
    if isinstance(value, tuple | SeatView):
        parts = [part for part in gc.get_referents(value) if part is not type(value)]
        return set().union(*map(cards_within, parts))
    assert value is None or type(value) in (int, bool, str, Card)
    return {value} if value in reference.DECK else set()


def test_a_seat_sees_no_cards_but_its_own_the_board_and_a_showdown():
    sizes = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}

    def check(hand, is_over):
        for view in views(hand):
            seats = {view.seat} & set(hand.order)
            if is_over and sum(view.live) > 1:
                seats |= {seat for seat in hand.order if view.live[seat]}
            known = [hand.deal.board[: sizes[view.street]], *(hand.deal.holdings[s] for s in seats)]
            assert cards_within(view) == set().union(*known)

    for hand, turns in hands(60):
        for _ in turns:
            check(hand, is_over=False)
        check(hand, is_over=True)


def illegal_actions(view):
    yield from (None, "call", ("call", 0), Action("bet", 10), Action(["call"]))
    if view.to_call:
        yield Action("check")
    least, most = view.raises or (1, 0)
    for total in (-1, 0, least - 1, most + 1, 10**5000, float(least), str(least), None, True):
        yield Action("raise", total)
    if not view.raises:
        yield Action("raise", view.bets[view.seat] + view.stacks[view.seat])


def test_an_illegal_action_is_refused_and_changes_nothing():
    for (hand, turns), (twin, twin_turns) in zip(hands(100), hands(100), strict=True):
        for view, _ in zip(turns, twin_turns, strict=True):
            for action in illegal_actions(view):
                with pytest.raises(InputError):
                    hand.act(action)
            assert views(hand) == views(twin)
        with pytest.raises(InputError, match="the hand is over"):
            hand.act(Action("fold"))
        assert views(hand) == views(twin)


def test_pokerkit_replays_our_hands_turn_by_turn_to_the_same_stacks():
    met = replay_random(250)
    for kind in ("heads-up", "with antes", "with a short blind or ante", "with side pots"):
        assert met[kind] > 30, kind
    assert met["with split pots"] > 15
