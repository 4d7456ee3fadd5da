"""The players, the board and the dead cards of a request, which may be only half picked."""

import random
from contextlib import suppress

from everyhand import InputError, holdem
from everyhand._base.errors import located, quoted
from everyhand._base.values import choose
from everyhand._base.work import Progress
from everyhand._cards.card import Card
from everyhand._web.bodies import Fields
from everyhand.holdem._cards import DECK, MOST_PLAYERS, STREETS, check_distinct, read_plain

KEYS = ("players", "board", "dead")


def players_in(fields: Fields) -> list[str]:
    players = fields.get("players", [])
    if not isinstance(players, list) or not all(isinstance(text, str) for text in players):
        raise InputError(f"players are a list such as ['AhKh', 'QQ+'], not {quoted(players)}")
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise InputError(f"equity needs 2 to {MOST_PLAYERS} players, not {len(players)}")
    return players


def cards_in(fields: Fields, key: str) -> tuple[Card, ...]:
    with located(key):
        return read_plain(fields.get(key))


def held(player: str) -> tuple[Card, ...] | None:
    """The cards of a hand, or of the start of one. None for any other text."""
    with suppress(InputError):
        if len(cards := read_plain(player)) <= 2:
            return cards
    with suppress(InputError):
        if (hands := holdem.Range(player)).combos == 1:
            return read_plain(list(hands.weights))
    return None


def read(fields: Fields, _progress: Progress) -> object:
    """The cards of an address, in whichever way they were typed."""
    hands, board, dead = _known(fields)
    return {"hands": hands, "board": board, "dead": dead}


def deal(fields: Fields, _progress: Progress) -> object:
    """The board, filled up to a street with cards that nobody is known to hold."""
    hands, board, dead = _known(fields)
    size = choose("street", fields.get("street"), {name: size for size, name in STREETS.items()})
    taken = {*board, *dead, *(card for hand in hands for card in hand or ())}
    left, wanted = [card for card in DECK if card not in taken], max(size - len(board), 0)
    if len(left) < wanted:
        raise InputError("too few cards are left to deal; name fewer dead cards")
    return {"board": [*board, *random.sample(left, wanted)]}


def _known(
    fields: Fields,
) -> tuple[list[tuple[Card, ...] | None], tuple[Card, ...], tuple[Card, ...]]:
    hands = list(map(held, players_in(fields)))
    board, dead = cards_in(fields, "board"), cards_in(fields, "dead")
    if len(board) > max(STREETS):
        raise InputError(f"a board is at most {max(STREETS)} cards, not {len(board)}")
    places = {f"player {number}'s hand": hand or () for number, hand in enumerate(hands, 1)}
    check_distinct({**places, "the board": board, "the dead cards": dead})
    return hands, board, dead
