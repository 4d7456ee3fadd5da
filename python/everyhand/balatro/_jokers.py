"""A joker, and the parts of its value that follow from the deck and the other jokers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from everyhand import _core
from everyhand._cards.card import MODIFIERS, Card
from everyhand._cards.scheme import RANKS
from everyhand.balatro import _categories

Jokers = str | Iterable[str]

MOST_JOKERS = 64
USUAL_SLOTS = 5
# The engine's row for each of the game's own jokers.
KNOWN = {row.key: row for row in _core.balatro_jokers()}
SUITS = ("spades", "hearts", "diamonds", "clubs")
EDITIONS = {"holo": "holographic", "poly": "polychrome", "neg": "negative"} | {
    word: word for word in MODIFIERS["edition"]
}
# The highest values that these jokers count from.
HIGHEST_VALUES = {"turtle_bean": 100, "loyalty_card": 5}


@dataclass(frozen=True)
class Joker:
    """The engine reads these fields. `key` is unknown to it for a modded joker."""

    key: str
    value: float = 0
    edition: str = ""
    debuffed: bool = False
    rank: int | None = None
    suit: int | None = None
    category: int | None = None
    countdown: int | None = None
    sell_value: float = 0
    # Debuffed for good, and not only by Crimson Heart.
    has_perished: bool = False
    is_eternal: bool = False
    modded_edition: str = ""

    @property
    def name(self) -> str:
        return KNOWN[self.key].name if self.key in KNOWN else self.key

    @property
    def has_value(self) -> bool:
        return self.key in KNOWN and KNOWN[self.key].field is not None

    @property
    def grows_with(self) -> str | None:
        """What changes its value between rounds. `_core.pyi` lists the kinds."""
        return KNOWN[self.key].grows_with if self.key in KNOWN else None

    @property
    def typed_name(self) -> str:
        return re.sub(r"[^\w-]", "", self.name.lower().replace(" ", "-"))

    @property
    def typed_value(self) -> str:
        """What follows the equals sign: its value, its parameter, or both, as in `9:clubs`."""
        parts = []
        if self.has_value:
            parts.append(f"{max(self.value, 0):.14g}")
        if self.rank is not None:
            suit = "" if self.suit is None else SUITS[self.suit][0]
            parts.append(RANKS[self.rank - 2] + suit)
        elif self.suit is not None:
            parts.append(SUITS[self.suit])
        if self.category is not None:
            parts.append(_categories.NAMES[self.category])
        if self.countdown:
            parts.append(str(self.countdown))
        return ":".join(parts)

    def __str__(self) -> str:
        """As `--joker` takes it."""
        text = self.typed_name
        if self.typed_value:
            text += f"={self.typed_value}"
        if self.edition:
            text += f":{self.edition}"
        if self.debuffed:
            text += ":debuffed"
        return text


def new_joker(key: str, deck: Sequence[Card], first_deck_size: int) -> Joker:
    """As it would be bought for this deck."""
    return Joker(key, KNOWN[key].first_value + deck_value(Joker(key), deck, first_deck_size))


def deck_value(joker: Joker, deck: Sequence[Card], first_deck_size: int) -> float:
    """The part of a joker's value that follows from the whole deck."""
    match joker.grows_with:
        case "card":
            cards = len(deck) - first_deck_size
        case "enhanced":
            enhancements = set(MODIFIERS["enhancement"])
            cards = sum(not enhancements.isdisjoint(card.modifiers) for card in deck)
        case "steel" | "stone":
            cards = sum(joker.grows_with in card.modifiers for card in deck)
        case _:
            return 0
    return KNOWN[joker.key].growth * cards


def stencil_value(jokers: Sequence[Joker], slots: int) -> int:
    """The empty slots, a Stencil's own too. `slots` leaves out those that negative jokers bring."""
    filled = sum(joker.edition != "negative" for joker in jokers)
    stencils = sum(joker.key == "stencil" for joker in jokers)
    return max(1, slots - filled + stencils)


def swashbuckler_value(others: Sequence[Joker]) -> float | None:
    """The other jokers' sell values. None if one is unknown, as it is for a typed joker."""
    if not all(joker.sell_value for joker in others):
        return None
    return sum(joker.sell_value for joker in others) or KNOWN["swashbuckler"].first_value
