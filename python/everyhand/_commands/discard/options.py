"""What is asked of a position, checked before any deck is read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import Numbers, is_list, ranges, read_budget, read_seed, whole_number
from everyhand._cards.category import Category, category_named
from everyhand._cards.naming import named_texts
from everyhand._commands.discard.position import MAX_DISCARDS

Targets = Category | str | Iterable[Category | str] | Mapping[str, str]
# A target's name, if it has one, and its text.
Typed = tuple[str | None, str]

# More than there are ways to throw up to five of sixteen cards.
_MAX_TOP = 10_000


@dataclass(frozen=True)
class DiscardOptions:
    # Either is empty where the position is to decide.
    targets: tuple[Typed, ...]
    discards: tuple[int, ...]
    top: int
    budget: float
    seed: int

    @classmethod
    def of(
        cls, target: Targets | None, discards: Numbers | None, top: int, budget: float, seed: int
    ) -> "DiscardOptions":
        return cls(
            () if target is None else _targets(target),
            () if discards is None else _discards(discards),
            whole_number("top", top, 1, _MAX_TOP),
            read_budget(budget),
            read_seed(seed),
        )


def _targets(target: Targets) -> tuple[Typed, ...]:
    items: list[object] = []
    if isinstance(target, Mapping):
        items += target.items()
    else:
        for item in target if is_list(target) else [target]:
            items += _split(item) if isinstance(item, str) else [str(category_named(item))]
    if not items:
        raise InputError("target names no category; name one, such as flush, or leave it out")
    return tuple(named_texts(items, "question"))


def _split(text: str) -> list[str]:
    """At the commas and semicolons that are outside brackets and quotes."""
    parts, depth = [""], 0
    for token in re.findall(r""""[^"]*"|'[^']*'|.""", text, re.DOTALL):
        if token in ("(", "[", "{"):
            depth += 1
        elif token in (")", "]", "}"):
            depth -= 1
        if token in (",", ";") and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part for part in parts if part.strip()]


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
