"""The words of a range that name many hands at once: `QQ+`, `A5s-A2s`, `Axs`, `15%`, `random`."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._cards.scheme import RANKS
from everyhand.holdem._cards import HOLDINGS
from everyhand.holdem._preflop import heads_up

# The positions of the higher and the lower card.
Holding = tuple[int, int]

NUMBER = r"(?:[0-9]{1,15}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})"
_RANK = f"(10|[{RANKS}])"
_SHAPE = f"{_RANK}{_RANK}([SO]?)"
_ONE = re.compile(rf"{_SHAPE}([+-]?)")
_SPAN = re.compile(f"{_SHAPE}-{_SHAPE}")
_ANY_KICKER = re.compile(f"{_RANK}X([SO]?)")
_TOP = re.compile(f"({NUMBER})%")
_ACE = len(RANKS) - 1


class Term(NamedTuple):
    printed: str
    holdings: Sequence[Holding]
    notes: tuple[str, ...] = ()


class Shape(NamedTuple):
    """Two ranks from 0, and `s`, `o` or nothing for both."""

    high: int
    low: int
    suits: str

    @classmethod
    def of(cls, first: str, second: str, suits: str) -> "Shape":
        low, high = sorted((_rank(first), _rank(second)))
        shape = cls(high, low, suits.lower())
        if high == low and suits:
            raise InputError(
                f"'{shape}' is a pair, which takes no s or o; write {shape._replace(suits='')}"
            )
        return shape

    @classmethod
    def named(cls, starting_hand: str) -> "Shape":
        return cls.of(starting_hand[0], starting_hand[1], starting_hand[2:])

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suits

    def holdings(self) -> list[Holding]:
        return [
            (high, low)
            for high in range(4 * self.high, 4 * self.high + 4)
            for low in range(4 * self.low, min(4 * self.low + 4, high))
            if self.suits in ("", "s" if high % 4 == low % 4 else "o")
        ]


def read_term(word: str) -> Term | None:
    """None for a word of another kind, such as a card."""
    text = word.upper() if word.isascii() else ""
    if text == "RANDOM":
        return Term("random", HOLDINGS)
    if match := _ONE.fullmatch(text):
        return _one(Shape.of(match[1], match[2], match[3]), match[4])
    if match := _SPAN.fullmatch(text):
        return _span(Shape.of(*match.groups()[:3]), Shape.of(*match.groups()[3:]))
    if match := _ANY_KICKER.fullmatch(text):
        return _any_kicker(_rank(match[1]), match[2].lower())
    if match := _TOP.fullmatch(text):
        return _top(word, float(match[1]))
    return None


def decimal(number: float) -> str:
    """Without the exponent that a range could not read back."""
    return f"{number:.12f}".rstrip("0").rstrip(".")


def _rank(text: str) -> int:
    return RANKS.index(text.replace("10", "T"))


def _one(shape: Shape, sign: str) -> Term:
    if not sign:
        return Term(str(shape), shape.holdings())
    if sign == "-":
        raise InputError(f"'{shape}-' has no end; write both, as in 99-22, or write {shape}+")
    best = Shape(_ACE, _ACE, "") if shape.high == shape.low else shape._replace(low=shape.high - 1)
    term = Term(f"{shape}+", _span(shape, best).holdings)
    if shape.high - shape.low != 1 or shape.high == _ACE:
        return term
    note = (
        f"{shape}+ is just {shape}, since + raises only the kicker; "
        f"for the connectors from there up, write {shape}-AK{shape.suits}"
    )
    return term._replace(notes=(note,))


def _span(first: Shape, last: Shape) -> Term:
    least, most = sorted((first, last))
    gap = least.high - least.low
    if least.suits != most.suits:
        shapes = []
    elif gap == most.high - most.low:
        shapes = [Shape(low + gap, low, most.suits) for low in range(least.low, most.low + 1)]
    elif least.high == most.high != most.low:
        shapes = [most._replace(low=low) for low in range(least.low, most.low + 1)]
    else:
        shapes = []
    if not shapes:
        raise InputError(
            f"the ends of '{first}-{last}' do not match; "
            "join pairs (99-22), kickers (A5s-A2s) or hands with one gap (T9s-65s)"
        )
    return Term(f"{first}-{last}", [holding for shape in shapes for holding in shape.holdings()])


def _any_kicker(high: int, suits: str) -> Term:
    printed = f"{RANKS[high]}x{suits}"
    if not high:
        raise InputError(f"'{printed}' names no hand, since x is a lower card; start with 3 to A")
    return Term(printed, _span(Shape(high, 0, suits), Shape(high, high - 1, suits)).holdings)


def _top(word: str, percent: float) -> Term:
    """The best starting hands, taken whole, that come nearest to a share of all holdings."""
    if not 0 < round(percent, 12) <= 100:
        raise InputError(
            f"{quoted(word)} is not a share of the hands; use more than 0% and at most 100%"
        )
    printed = f"{decimal(percent)}%"
    if percent == 100:
        return Term(printed, HOLDINGS)
    shares = heads_up()
    names = sorted(shares, key=lambda name: -shares[name].equity)
    hands = [Shape.named(name).holdings() for name in names]
    misses = [abs(size - percent / 100 * len(HOLDINGS)) for size in accumulate(map(len, hands))]
    last = misses.index(min(misses))
    holdings = [holding for hand in hands[: last + 1] for holding in hand]
    note = (
        f"{printed} is the best hands by equity against one random hand, down to {names[last]}: "
        f"{len(holdings):,} combinations; other tools order the hands differently"
    )
    return Term(printed, holdings, (note,))
