"""The words of a range that name many hands at once: `QQ+`, `A5s-A2s`, `Kx+`, `15%`, `random`."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._cards.scheme import RANKS, SUIT_SPELLINGS, SUITS
from everyhand.holdem._cards import HOLDINGS
from everyhand.holdem._preflop import heads_up

# The positions of the higher and the lower card.
Holding = tuple[int, int]

NUMBER = r"(?:[0-9]{1,15}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})"
_RANK = f"(10|[{RANKS}])"
_SHAPE = f"(?:{_RANK}{_RANK}([SO]?)|{_RANK}([SHDC]){_RANK}([SHDC]))"
_SHAPE_PARTS = re.compile(_SHAPE)
_RUN = re.compile(rf"(?P<first>{_SHAPE})(?:(?P<sign>[+-])|-(?P<last>{_SHAPE}))?")
_ANY_KICKER = re.compile(rf"{_RANK}X([SO]?)(?:(\+)|-{_RANK}X\2)?")
_SYMBOLS = {ord(sign): suit for sign, suit in SUIT_SPELLINGS.items() if not sign.isascii()}
# Only where both cards have one, or the spade of `AK♠` would be taken for suited.
_CARD_SYMBOLS = re.compile(f"(?:{_RANK}[{''.join(map(chr, _SYMBOLS))}]){{2}}", re.IGNORECASE)
_TOP = re.compile(f"({NUMBER})%")
_ACE = len(RANKS) - 1


class Term(NamedTuple):
    printed: str
    holdings: Sequence[Holding]
    notes: tuple[str, ...] = ()


class Shape(NamedTuple):
    """Two ranks from 0, and `s`, `o`, nothing for both, or the suit of each card."""

    high: int
    low: int
    suits: str

    @classmethod
    def read(cls, text: str) -> "Shape":
        match = _SHAPE_PARTS.fullmatch(text)
        assert match
        if match[1]:
            return cls.of(match[1], match[2], match[3])
        cards = ((_rank(match[at]), match[at + 1].lower()) for at in (4, 6))
        (high, first), (low, second) = sorted(cards, key=lambda c: (-c[0], SUITS.index(c[1])))
        shape = cls(high, low, first + second)
        if (high, first) == (low, second):
            raise InputError(f"'{shape}' has one card twice; give the two cards different suits")
        return shape

    @classmethod
    def of(cls, first: str, second: str, suits: str) -> "Shape":
        low, high = sorted((_rank(first), _rank(second)))
        shape = cls(high, low, suits.lower())
        if high == low and suits:
            raise InputError(f"'{shape}' is a pair, which takes no s or o; leave that letter out")
        return shape

    @classmethod
    def named(cls, starting_hand: str) -> "Shape":
        return cls.of(starting_hand[0], starting_hand[1], starting_hand[2:])

    def __str__(self) -> str:
        if self.suits[1:]:
            return RANKS[self.high] + self.suits[0] + RANKS[self.low] + self.suits[1]
        return RANKS[self.high] + RANKS[self.low] + self.suits

    def holdings(self) -> list[Holding]:
        if self.suits[1:]:
            first, second = map(SUITS.index, self.suits)
            low, high = sorted((4 * self.high + first, 4 * self.low + second))
            return [(high, low)]
        return [
            (high, low)
            for high in range(4 * self.high, 4 * self.high + 4)
            for low in range(4 * self.low, min(4 * self.low + 4, high))
            if self.suits in ("", "s" if high % 4 == low % 4 else "o")
        ]


def read_term(word: str) -> Term | None:
    """None for a word of another kind, such as a card."""
    plain = _CARD_SYMBOLS.sub(lambda cards: cards[0].translate(_SYMBOLS), word)
    text = plain.upper() if plain.isascii() else ""
    if text in ("RANDOM", "XX"):
        return Term("random", HOLDINGS)
    if match := _RUN.fullmatch(text):
        if match["last"]:
            return _span(Shape.read(match["first"]), Shape.read(match["last"]))
        # Two cards alone are read as any other list of cards is.
        is_hand = re.fullmatch(f"(?:{_RANK}[SHDC]){{2}}", text)
        return None if is_hand else _one(Shape.read(match["first"]), match["sign"])
    if match := _ANY_KICKER.fullmatch(text):
        return _any_kicker(match[1], match[2].lower(), match[3], match[4])
    if match := _TOP.fullmatch(text):
        return _top(word, float(match[1]))
    return None


def decimal(number: float) -> str:
    """Without the exponent that a range could not read back."""
    return f"{number:.12f}".rstrip("0").rstrip(".")


def _rank(text: str) -> int:
    return RANKS.index(text.replace("10", "T"))


def _one(shape: Shape, sign: str | None) -> Term:
    if not sign:
        return Term(str(shape), shape.holdings())
    if sign == "-":
        worst = shape._replace(high=0 if shape.high == shape.low else shape.high, low=0)
        raise InputError(f"'{shape}-' has no end; for it and all below it, write {shape}-{worst}")
    is_pair = shape.high == shape.low
    best = shape._replace(high=_ACE, low=_ACE) if is_pair else shape._replace(low=shape.high - 1)
    term = Term(f"{shape}+", _span(shape, best).holdings)
    if shape.high - shape.low != 1 or shape.high == _ACE:
        return term
    note = (
        f"{shape}+ is just {shape}, since + raises only the kicker; "
        f"for the connectors from there up, write {shape}-{Shape(_ACE, _ACE - 1, shape.suits)}"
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
            f"the ends of '{first}-{last}' do not match; with the same suits at both ends, "
            "join pairs (99-22), kickers (A5s-A2s) or hands with one gap (T9s-65s)"
        )
    return Term(f"{first}-{last}", [holding for shape in shapes for holding in shape.holdings()])


def _any_kicker(first: str, suits: str, plus: str | None, last: str | None) -> Term:
    """`Kx`, `Kx+` or `Kx-Jx`."""
    ends = _rank(first), _ACE if plus else _rank(last or first)
    printed = f"{RANKS[ends[0]]}x{suits}" + (f"-{RANKS[ends[1]]}x{suits}" if last else plus or "")
    if not max(ends):
        raise InputError(f"'{printed}' names no hand, since x is a lower card; start with 3 to A")
    highs = range(min(ends), max(ends) + 1)
    shapes = (Shape(high, low, suits) for high in highs for low in range(high))
    return Term(printed, [holding for shape in shapes for holding in shape.holdings()])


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
