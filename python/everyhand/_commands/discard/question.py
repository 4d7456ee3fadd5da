"""What is asked of a position, checked before any deck is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import Numbers, ranges, read_seed, whole_number
from everyhand._cards.category import Category, category_named
from everyhand._commands.discard.position import MAX_DISCARDS

Targets = Category | str | Iterable[Category | str]

# More than there are ways to throw up to five of sixteen cards.
_MAX_TOP = 10_000
_MAX_BUDGET = 1_000_000


@dataclass(frozen=True)
class Question:
    # Either is empty where the position is to decide.
    targets: frozenset[Category]
    discards: tuple[int, ...]
    top: int
    budget: float
    seed: int

    @classmethod
    def of(
        cls, target: Targets | None, discards: Numbers | None, top: int, budget: float, seed: int
    ) -> "Question":
        return cls(
            frozenset() if target is None else _targets(target),
            () if discards is None else _discards(discards),
            whole_number("top", top, 1, _MAX_TOP),
            _budget(budget),
            read_seed(seed),
        )


def _targets(target: Targets) -> frozenset[Category]:
    names: list[object] = []
    is_list = isinstance(target, Iterable) and not isinstance(target, str)
    for item in target if is_list else [target]:  # type: ignore[union-attr]
        if isinstance(item, str):
            names += [name for name in re.split("[,;]", item) if name.strip()]
        else:
            names.append(item)
    if not names:
        raise InputError("target names no category; name one, such as flush, or leave it out")
    return frozenset(map(category_named, names))


def _discards(discards: Numbers) -> tuple[int, ...]:
    try:
        spans = ranges("discards", discards)
    except InputError:
        spans = []
    if not spans or any(span[0] < 0 or span[-1] > MAX_DISCARDS for span in spans):
        raise InputError(
            f"discards must be a number from 0 to {MAX_DISCARDS}, or a range such as 0-3, "
            f"not {quoted(discards)}"
        )
    return tuple(sorted(set().union(*spans)))


def _budget(budget: object) -> float:
    if isinstance(budget, Real) and not isinstance(budget, bool):
        number: float = budget  # type: ignore[assignment]
        if 0 <= number <= _MAX_BUDGET:
            return float(number)
    raise InputError(f"budget must be a number from 0 to {_MAX_BUDGET:,}, not {quoted(budget)}")
