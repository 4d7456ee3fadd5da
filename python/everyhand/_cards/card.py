"""Cards, and their printed form."""

from collections.abc import Iterable
from itertools import groupby

from everyhand._base.errors import InputError, quoted

RANKS = "23456789TJQKA"
SUITS = "shdcuvyz"
MAX_CARDS = 1_000

# A card's place in this list is its code in the engine, and its place in a sorted deck.
_PRINTED = [f"{rank}{suit}{wild}" for rank in RANKS for suit in SUITS for wild in ("", ":wild")]
_PRINTED += ["joker", "stone"]
CODES = {printed: code for code, printed in enumerate(_PRINTED)}


class Card(str):
    """A card in printed form: `As`, `Kh:wild`, `joker` or `stone`.

    It equals that string, but cards sort by rank, then suit, with jokers and stones last.
    """

    __slots__ = ()

    def __new__(cls, printed: str) -> "Card":
        if not isinstance(printed, str) or printed not in CODES:
            raise InputError(f"{quoted(printed)} is not a card in printed form, such as As or Td")
        return super().__new__(cls, printed)

    @property
    def rank(self) -> int | None:
        """2 to 14 (the ace), or None for a joker or a stone."""
        return RANKS.index(self[0]) + 2 if self[0] in RANKS else None

    @property
    def suit(self) -> int | None:
        """The printed suit's place in `shdcuvyz`, or None for a joker or a stone."""
        return SUITS.index(self[1]) if self[0] in RANKS else None

    @property
    def wild(self) -> bool:
        """Whether it is a Wild Card, with its own rank and every suit."""
        return self.endswith(":wild")

    def _against(self, other: str) -> int:
        return CODES[self] - CODES[Card(other)]

    def __lt__(self, other: str) -> bool:
        return self._against(other) < 0

    def __le__(self, other: str) -> bool:
        return self._against(other) <= 0

    def __gt__(self, other: str) -> bool:
        return self._against(other) > 0

    def __ge__(self, other: str) -> bool:
        return self._against(other) >= 0


# Every card, by code.
CARDS = tuple(map(Card, _PRINTED))
JOKER, STONE = CARDS[-2:]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CODES.__getitem__))


def printed(cards: Iterable[Card]) -> str:
    """The cards in order, with copies as `As*3`."""
    runs = ((card, len(list(copies))) for card, copies in groupby(in_order(cards)))
    return " ".join(card if copies == 1 else f"{card}*{copies}" for card, copies in runs)


def check_size(cards: int) -> None:
    if cards > MAX_CARDS:
        raise InputError(f"that makes {cards:,} cards, but a deck holds at most {MAX_CARDS:,}")
