"""The 52 cards of hold'em, and the 1,326 ways to hold two."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from everyhand import _core
from everyhand._base.errors import InputError, NotACardError, quoted
from everyhand._base.values import is_list
from everyhand._cards.card import Card, modifier_kind
from everyhand._cards.category import Category
from everyhand._cards.notation import EXAMPLES, Cards, read_cards, tidy
from everyhand._cards.scheme import RANKS, SUITS, USUAL

# In the order of the standard deck's `cards`. A card's position is its code in the engine.
DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS[:4])
POSITIONS = {card: position for position, card in enumerate(DECK)}

# Positions of the higher and the lower card. Arrays over holdings are in this order.
HOLDINGS = tuple((high, low) for high in range(len(DECK)) for low in range(high))


def _starting_hand(row: int, column: int) -> str:
    ranks = RANKS[max(row, column)] + RANKS[min(row, column)]
    if row == column:
        return ranks
    return f"{ranks}s" if row > column else f"{ranks}o"


# The 13 by 13 grid, row by row: pairs on the diagonal, and suited hands above it.
STARTING_HANDS = tuple(
    _starting_hand(row, column) for row in reversed(range(13)) for column in reversed(range(13))
)

STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}

MOST_PLAYERS = 10


def codes(cards: Iterable[Card]) -> bytes:
    return bytes([POSITIONS[card] for card in cards])


def as_text(cards: Iterable[int]) -> str:
    return " ".join(DECK[card] for card in cards)


def starting_hand(first: int, second: int) -> str:
    """`AA`, `AKs` or `AKo`, for two positions."""
    high, low = max(first, second), min(first, second)
    ranks = RANKS[high // 4] + RANKS[low // 4]
    return ranks if high // 4 == low // 4 else ranks + ("s" if high % 4 == low % 4 else "o")


def category_of(strength: int) -> Category:
    return Category(bisect_right(_core.HOLDEM_FLOORS, strength) - 1)


def read_listed(cards: Cards) -> list[Card]:
    """As `read_cards`, without the forms that at a poker table are more likely slips."""
    texts: list[Any] = list(cards) if is_list(cards) else [cards]
    for text in texts:
        for item in re.split(r"[,;\r\n]", tidy(text)) if isinstance(text, str) else ():
            # `10 9s` is a ten that lacks its suit, not ten nines.
            if (counted := re.fullmatch(r"\s*([0-9]+)\s+(.+)", item)) and is_one_card(counted[2]):
                raise NotACardError(f"{quoted(counted[1])} is not a card", f"write {EXAMPLES}")
    found = read_cards(texts)
    for card in found:
        traits = card.traits
        has_details = traits.name or traits.tags or traits.attributes
        # `Kh:+1` or `Kh:weight=1` may be meant as a weight.
        if card in POSITIONS and (has_details or "chips" in map(modifier_kind, card.modifiers)):
            raise InputError(f"{quoted(card.full_text)} is not one of the 52 cards of hold'em")
        if traits.scheme != USUAL:
            raise InputError(f"{card} is from a deck with its own ranks or suits, not hold'em's")
    return found


def read_plain(cards: Cards | None) -> tuple[Card, ...]:
    """Cards of the standard deck, in the order given."""
    try:
        found = tuple(read_listed(() if cards is None else cards))
    except NotACardError as error:
        # Hold'em has no wilds and no copies, and its players often leave out the suits.
        error.fixes = ("write each with its suit: AsKs, 10h",)
        raise
    for card in found:
        if card not in POSITIONS:
            raise InputError(f"{card} is not one of the 52 cards of hold'em")
    return found


def is_one_card(text: object) -> bool:
    try:
        return isinstance(text, str) and len(read_cards(text)) == 1
    except InputError:
        return False


def read_holding(cards: Cards) -> tuple[Card, ...]:
    found = read_plain(cards)
    if len(found) != 2:
        raise InputError(f"a hand is two cards, such as AhKh, not {_listed(found)}")
    return found


def read_board(cards: Cards | None) -> tuple[Card, ...]:
    found = read_plain(cards)
    if len(found) not in STREETS:
        raise InputError(f"a board is 3, 4 or 5 cards, not {_listed(found)}")
    return found


def check_distinct(places: dict[str, Iterable[Card]]) -> None:
    """Fails if a card is in two of `places`, such as "the board", or twice in one."""
    seen: dict[Card, str] = {}
    for place, cards in places.items():
        for card in cards:
            if card in seen:
                where = (
                    f"twice in {place}"
                    if seen[card] == place
                    else f"in both {seen[card]} and {place}"
                )
                raise InputError(f"{card} is {where}; the deck has one of each card")
            seen[card] = place


def _listed(cards: tuple[Card, ...]) -> str:
    shown = " ".join(cards[:8])
    if len(cards) > 8:
        shown += " ..."
    return f"{len(cards)}: {shown}" if cards else "none"
