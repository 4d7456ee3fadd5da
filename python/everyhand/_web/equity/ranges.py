"""Turns the text of a range into its grid, and strokes on the grid back into text."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from everyhand import InputError, holdem
from everyhand._cards import RANKS
from everyhand._engine import Progress
from everyhand._errors import quoted
from everyhand._web.bodies import Fields
from everyhand.holdem._cards import HOLDINGS
from everyhand.holdem._ranges.terms import decimal

_DOWNWARD = RANKS[::-1]
# The hands that one term can join, best first: the pairs, and each rank with its kickers.
_LADDERS = [
    [rank + rank for rank in _DOWNWARD],
    *(
        [rank + kicker + suits for kicker in _DOWNWARD[at + 1 :]]
        for suits in "so"
        for at, rank in enumerate(_DOWNWARD)
    ),
]


def painted(fields: Fields, _progress: Progress) -> object:
    """`range`, with the hands of `add` and without those of `remove`. Any of them may be blank."""
    text, add, remove = (_text_in(fields, key) for key in ("range", "add", "remove"))
    if add or remove:
        text = _written({**_weights(text), **_weights(add), **dict.fromkeys(_weights(remove), 0)})
    hands = holdem.Range(text) if text else None
    combos = hands.combos if hands else 0
    return {
        "text": text,
        "grid": hands.grid() if hands else {},
        "combos": combos,
        "share": combos / len(HOLDINGS),
        "notes": hands.notes if hands else [],
    }


def _text_in(fields: Fields, key: str) -> str:
    text = fields.get(key, "")
    if not isinstance(text, str):
        raise InputError(f"{key} is text such as 'QQ+,AKs', not {quoted(text)}")
    return text.strip()


def _weights(text: str) -> Mapping[str, float]:
    return holdem.Range(text).weights if text else {}


@cache
def _combos(starting_hand: str) -> tuple[str, ...]:
    return tuple(_weights(starting_hand))


def _written(weights: Mapping[str, float]) -> str:
    """Short text that reads back as these weights."""
    terms = (term for ladder in _LADDERS for term in _terms(ladder, weights))
    return ",".join(
        name if weight == 1 else f"{name}:{decimal(weight)}" for name, weight in terms if weight
    )


def _terms(ladder: Sequence[str], weights: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    def weights_of(hand: str) -> set[float]:
        return {weights.get(combo, 0) for combo in _combos(hand)}

    for shared, group in groupby(ladder, weights_of):
        run = list(group)
        if len(shared) > 1:
            yield from ((combo, weights.get(combo, 0)) for hand in run for combo in _combos(hand))
        elif len(run) == 1:
            yield run[0], min(shared)
        else:
            yield f"{run[-1]}+" if run[0] == ladder[0] else f"{run[0]}-{run[-1]}", min(shared)
