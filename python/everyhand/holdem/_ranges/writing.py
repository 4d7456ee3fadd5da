"""Writes weights as the text of a range."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from everyhand._cards.scheme import RANKS
from everyhand.holdem._ranges.range import Range
from everyhand.holdem._ranges.weights import weight_text

_DESCENDING = RANKS[::-1]
# The hands that one term can join, best first: the pairs, and each rank with its kickers.
_SERIES = [
    [rank + rank for rank in _DESCENDING],
    *(
        [rank + kicker + suits for kicker in _DESCENDING[at + 1 :]]
        for suits in "so"
        for at, rank in enumerate(_DESCENDING)
    ),
]


@cache
def _combos(starting_hand: str) -> tuple[str, ...]:
    return tuple(Range(starting_hand).weights)


def written(weights: Mapping[str, float]) -> str:
    """Short text that reads back as these weights."""
    terms = (term for series in _SERIES for term in _terms(series, weights))
    return ",".join(
        name if weight == 1 else f"{name}:{weight_text(weight)}" for name, weight in terms if weight
    )


def _terms(series: Sequence[str], weights: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    def weights_of(hand: str) -> set[float]:
        return {weights.get(combo, 0) for combo in _combos(hand)}

    for shared, group in groupby(series, weights_of):
        run = list(group)
        if len(shared) > 1:
            yield from ((combo, weights.get(combo, 0)) for hand in run for combo in _combos(hand))
        elif len(run) == 1:
            yield run[0], min(shared)
        else:
            yield f"{run[-1]}+" if run[0] == series[0] else f"{run[0]}-{run[-1]}", min(shared)
