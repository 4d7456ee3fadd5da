"""`Range`."""

from collections.abc import Iterable, Mapping
from math import fsum
from types import MappingProxyType
from typing import Any, final

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list
from everyhand.holdem._cards import DECK, STARTING_HANDS
from everyhand.holdem._ranges.reading import check_no_heading, read_terms
from everyhand.holdem._ranges.terms import Holding, Shape
from everyhand.holdem._ranges.weights import weight_text

# Room for every holding, each with a long weight.
_LONGEST_TEXT = 50_000


@final
class Range:
    """The hands that a player may hold, each with a weight. It is immutable.

    Two ranges are equal if their weights are, however they were written.

    >>> Range("QQ+, AKs:0.5").combos
    22
    """

    __slots__ = ("_notes", "_printed", "_weights")

    def __init__(self, text: "RangeSource") -> None:
        weights: dict[Holding, float] = {}
        printed: list[str] = []
        notes: list[str] = []
        terms = list(read_terms(source := _text(text)))
        check_no_heading([term for term, _ in terms])
        for term, weight in terms:
            value = weight.value if weight else 1.0
            weights.update(dict.fromkeys(term.holdings, value))
            printed.append(term.printed if value == 1 else f"{term.printed}:{weight_text(value)}")
            notes += term.notes + (weight.notes if weight else ())
        # In order, so that a simulation does not depend on how the range was written.
        self._weights = {holding: value for holding, value in sorted(weights.items()) if value}
        self._printed = ",".join(printed)
        self._notes = tuple(dict.fromkeys(notes))
        if not self._weights:
            fix = "give one a weight above 0" if weights else "write AhKh, QQ+ or random"
            raise InputError(f"the range {quoted(source)} holds no hand; {fix}")

    @property
    def combos(self) -> int:
        """How many two-card combinations it holds, before card removal and ignoring weights."""
        return len(self._weights)

    @property
    def notes(self) -> tuple[str, ...]:
        """Remarks on parts of the text that may not mean what was intended."""
        return self._notes

    @property
    def weights(self) -> Mapping[str, float]:
        """The weight of each combination: `AhKh`, the higher rank first, or `AsAh` for a pair."""
        return MappingProxyType(
            {_name(*holding): value for holding, value in reversed(self._weights.items())}
        )

    def grid(self) -> dict[str, float]:
        """The mean weight of each of the 169 starting hands, row by row of the 13 by 13 grid."""
        hands = {name: Shape.named(name).holdings() for name in STARTING_HANDS}
        return {
            name: fsum(self._weights.get(holding, 0) for holding in holdings) / len(holdings)
            for name, holdings in hands.items()
        }

    def __str__(self) -> str:
        return self._printed

    def __repr__(self) -> str:
        return f"Range({self._printed!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self._weights == other._weights

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))


RangeSource = Range | str | Iterable[str]


def _text(source: object) -> str:
    if isinstance(source, Range):
        return str(source)
    parts: list[Any] = list(source) if is_list(source) else [source]
    for part in parts:
        if not isinstance(part, str):
            raise InputError(
                f"a hand or a range is text such as 'AhKh' or 'QQ+', not {quoted(part)}"
            )
    if len(text := ",".join(parts)) > _LONGEST_TEXT:
        raise InputError(f"a range is at most {_LONGEST_TEXT:,} characters, not {len(text):,}")
    return text


def _name(high: int, low: int) -> str:
    return DECK[low] + DECK[high] if high // 4 == low // 4 else DECK[high] + DECK[low]
