"""Writes a finished hand in the Poker Hand History format, which is TOML."""

import json
from collections.abc import Iterator, Sequence

from everyhand.holdem._game.hand import NEXT_STREET, Hand, Street
from everyhand.holdem._protocol import Move

_WORDS = {"fold": "f", "check": "cc", "call": "cc"}


def history(hand: Hand, number: int, table: int = 1, names: Sequence[str] = ()) -> str:
    """`names` are by seat, and printable. The format lists players from the left of the button."""
    order, stakes, stacks = hand.order, hand.stakes, hand.stacks
    fields = {
        "variant": "NT",
        # A player who is all-in for part of an ante wins only that much of each other ante.
        "ante_trimming_status": True,
        "antes": [stakes.ante] * len(order),
        "blinds_or_straddles": [stakes.small_blind, stakes.big_blind] + [0] * (len(order) - 2),
        "min_bet": stakes.big_blind,
        "starting_stacks": [hand.starting_stacks[seat] for seat in order],
        "actions": list(_actions(hand)),
        "table": table,
        "hand": number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(stacks),
        **({"players": [names[seat] for seat in order]} if names else {}),
        "finishing_stacks": [stacks[seat] for seat in order],
    }
    return "".join([f"{key} = {_as_toml(value)}\n" for key, value in fields.items()])


# JSON and TOML write these values alike.
_as_toml = json.JSONEncoder(ensure_ascii=False).encode


def _actions(hand: Hand) -> Iterator[str]:
    players = {seat: f"p{place}" for place, seat in enumerate(hand.order, 1)}
    for seat, player in players.items():
        yield f"d dh {player} {''.join(hand.deal.holdings[seat])}"
    choices = [move for move in hand.moves if move.kind not in ("ante", "blind")]
    # Cards are shown once the betting is over, which after an all-in is before the board is out.
    last_betting = choices[-1].street if choices else "preflop"
    street: Street = "preflop"
    dealt = 0
    while True:
        moves = [move for move in choices if move.street == street]
        for move in moves:
            yield f"{players[move.seat]} {_WORDS.get(move.kind) or f'cbr {move.to}'}"
        if street == last_betting:
            for seat in _showing(hand, moves):
                yield f"{players[seat]} sm {''.join(hand.shown[seat])}"
        if street == hand.street:
            return
        street, size = NEXT_STREET[street]
        yield f"d db {''.join(hand.board[dealt:size])}"
        dealt = size


def _showing(hand: Hand, last_round: Sequence[Move]) -> list[int]:
    """The last seat to bet shows first; without a bet, the first on the left of the button."""
    bettors = [move.seat for move in last_round if move.kind in ("bet", "raise")]
    first = hand.order.index(bettors[-1]) if bettors else 0
    return [seat for seat in hand.order[first:] + hand.order[:first] if hand.shown[seat]]
