"""Seats bots at a table, and builds the views that their tests need."""

from collections import Counter
from dataclasses import replace
from random import Random

from everyhand._cards.card import Card
from everyhand.holdem import BOTS, Game, Move, SeatView
from everyhand.holdem._bots.chances import holdings_by_hand
from everyhand.holdem._cards import DECK, HOLDINGS, STREETS

BIG_BLIND = 10
STYLES = ("loose-passive", "loose-aggressive", "tight-passive", "tight-aggressive")


def make(name):
    return BOTS[name](Random(1))


def seated(names, seed=0):
    return [BOTS[name](Random(f"{seed} {seat}")) for seat, name in enumerate(names)]


def play_hand(game, bots):
    """The first seat's view of the finished hand. The table refuses any illegal action."""
    game.deal()
    while (seat := game.to_act) is not None:
        game.act(bots[seat].act(game.view(seat)))
    for seat, bot in enumerate(bots):
        if hasattr(bot, "observe"):
            bot.observe(game.view(seat))
    return game.view(0)


def play_hands(bots, hands, seed=0):
    """Each hand starts from 100 big blinds."""
    games = (Game(len(bots), seed=seed * hands + n, button=n % len(bots)) for n in range(hands))
    return [play_hand(game, bots) for game in games]


def spot(cards, board="", *, seats=2, pot=100, bets=(), stack=1000, their_stack=1000, **changes):
    """Seat 0 is to act, on the button, after seat 1 has raised to each of `bets` in turn."""
    cards, board = (tuple(map(Card, text.split())) for text in (cards, board))
    street, moves, highest = STREETS[len(board)], [], 0
    for total in bets:
        is_all_in = total == bets[-1] and not their_stack
        kind = "raise" if highest or not board else "bet"
        moves.append(Move(1, street, kind, total - highest, total, pot + highest, is_all_in))
        highest = total
    least = min(highest + max(highest, BIG_BLIND), stack)
    view = SeatView(
        seat=0,
        cards=cards,
        board=board,
        street=street,
        button=0,
        small_blind=BIG_BLIND // 2,
        big_blind=BIG_BLIND,
        ante=0,
        buy_in=1000,
        stacks=(stack, their_stack) + (1000,) * (seats - 2),
        bets=(0, highest) + (0,) * (seats - 2),
        pot=pot + highest,
        live=(True,) * seats,
        moves=tuple(moves),
        to_act=0,
        to_call=min(highest, stack),
        raises=(least, stack) if stack > highest and (their_stack or seats > 2) else None,
        shown=((),) * seats,
        gains=(0,) * seats,
    )
    return replace(view, **changes)


def turn_after(*actions, seats, chips=1000):
    """The view of the seat whose turn it is after these first actions of a hand."""
    game = Game(seats, chips=chips, seed=0)
    game.deal()
    for action in actions:
        game.act(action)
    return game.view(game.to_act)


def starting_shares(bot, view):
    """The share of the 1,326 holdings with which the bot takes each kind of action."""
    counts = Counter()
    for cards, *others in holdings_by_hand().values():
        action = bot.act(replace(view, cards=tuple(DECK[card] for card in cards)))
        counts[action.kind] += (1 + len(others)) / len(HOLDINGS)
    return counts


def shares(bot, view, times=1):
    """How often the bot takes each kind of action."""
    counts = Counter(bot.act(view).kind for _ in range(times))
    return Counter({kind: count / times for kind, count in counts.items()})
