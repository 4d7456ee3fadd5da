"""Before the flop: what the board will do for two cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations_with_replacement
from math import comb, prod

from everyhand._cards.deck import Deck
from everyhand._commands.count.api import count
from everyhand.holdem._cards import DECK, STREETS, as_text
from everyhand.holdem._commands.outs.postflop import has_straight
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._commands.outs.spot import OutsSpot
from everyhand.holdem._naming import CATEGORIES, category_with

# A test of how many cards of each kind, such as each suit, a board has.
Test = Callable[[Counter[int]], bool]

_FLOP, _RIVER = 3, 5
_OTHER = -1


def preflop_rows(spot: OutsSpot) -> list[OutsRow]:
    events = [] if spot.targets else [*_by_rank(spot), *_by_suit(spot), *_straight_draws(spot)]
    return [*events, *_categories(spot)]


def _by_rank(spot: OutsSpot) -> Iterator[OutsRow]:
    first, second = (card // 4 for card in spot.cards)
    ranks = [card // 4 for card in spot.unseen]
    pile = [rank if rank in (first, second) else _OTHER for rank in ranks]
    if first == second:
        yield from _rows("set", pile, lambda board: board[first] > 0)
        is_higher = [rank > first for rank in ranks]
        yield from _rows("overcard", is_higher, lambda board: board[True] > 0)
    else:
        yield from _rows("pair_either", pile, lambda board: board[first] + board[second] > 0)
        yield from _rows("pair_both", pile, lambda board: board[first] == board[second] == 1)
        yield from _rows("trips", pile, lambda board: max(board[first], board[second]) >= 2)


def _by_suit(spot: OutsSpot) -> Iterator[OutsRow]:
    held, pile = Counter(card % 4 for card in spot.cards), [card % 4 for card in spot.unseen]

    def longest(board: Counter[int]) -> int:
        return max(board[suit] + copies for suit, copies in held.items())

    yield from _rows("own_flush", pile, lambda board: longest(board) >= 5)
    yield from _rows("flush_draw", pile, lambda board: longest(board) == 4, [_FLOP])
    yield from _rows("backdoor_flush_draw", pile, lambda board: longest(board) == 3, [_FLOP])


def _straight_draws(spot: OutsSpot) -> Iterator[OutsRow]:
    held, pile = [card // 4 for card in spot.cards], [card // 4 for card in spot.unseen]

    def ways(board: Counter[int]) -> int:
        """The ranks that would complete a straight which is not there yet."""
        ranks = [*held, *board]
        return 0 if has_straight(ranks) else sum(has_straight([*ranks, new]) for new in range(13))

    yield from _rows("straight_draw", pile, lambda board: ways(board) >= 2, [_FLOP])
    yield from _rows("gutshot", pile, lambda board: ways(board) == 1, [_FLOP])


def _rows(
    event: str, pile: Iterable[int], test: Test, sizes: Iterable[int] = (_FLOP, _RIVER)
) -> Iterator[OutsRow]:
    """The share of boards that pass a test, where `pile` has the kind of each unseen card."""
    left = Counter(pile)
    for size in sizes:
        boards = filter(test, map(Counter, combinations_with_replacement(left, size)))
        ways = sum(prod(comb(left[kind], n) for kind, n in board.items()) for board in boards)
        yield OutsRow(event, STREETS[size], ways / comb(left.total(), size))


def _categories(spot: OutsSpot) -> Iterator[OutsRow]:
    deck = Deck.load([DECK[card] for card in spot.cards + spot.unseen])
    table = count(deck, [_FLOP, _RIVER], rules="poker", hold=as_text(spot.cards), threads=1)
    for category in sorted(spot.targets) or CATEGORIES[category_with(spot.cards, b"") + 1 :]:
        for size in (_FLOP, _RIVER):
            yield OutsRow(str(category), STREETS[size], table[size, category].contains_probability)
