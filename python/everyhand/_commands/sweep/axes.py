"""The values of a varied key, and their combinations, neither of which is ever held in full."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import ranges
from everyhand._cards.deck import Deck
from everyhand._cards.rules import Rules

Combination = dict[str, Any]

_NUMBER_KEYS = ("suits", "deck-seed", "copies", "hand-size", "draw")
_THOUSANDS = re.compile(r"-\s*[0-9]{1,3},[0-9]{3}\b|[0-9],0[0-9]{2}\b")


@dataclass(frozen=True)
class Axis:
    """Distinct values: either listed, or numbers in ascending spans."""

    listed: tuple[Any, ...] = ()
    spans: tuple[range, ...] = ()

    @classmethod
    def of(cls, key: str, values: object) -> "Axis":
        if values == []:
            raise InputError(f"{key} lists no value; give it some, or take it out")
        has_names = key == "suits" and re.search(r"[^\W\d]", str(values))
        if key in _NUMBER_KEYS and isinstance(values, str | list) and not has_names:
            if _THOUSANDS.search(str(values)):
                raise InputError(
                    f"{key} {quoted(values)} reads two ways; write thousands without a comma, "
                    "and a space after a comma that separates numbers"
                )
            return cls(spans=_merged(ranges(key, values)))
        if not isinstance(values, list):
            raise InputError(
                f"under [vary], {key} takes a list in [brackets], not {quoted(values)}; "
                "a single value goes above [vary]"
            )
        for value in values:
            check_plain(key, value)
        # By their text, since Python takes 1 and true for equal.
        return cls(tuple({json.dumps(value): value for value in values}.values()))

    @property
    def size(self) -> int:
        return len(self.listed) + sum(span.stop - span.start for span in self.spans)

    def __iter__(self) -> Iterator[Any]:
        return chain(self.listed, *self.spans)


def check_plain(key: str, value: object) -> None:
    """Refuses TOML's tables, dates and fractions, which no option takes."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, Deck | Rules):
            raise InputError(
                f"{key} cannot be {quoted(item)} here; give it as text, or as a name or a file"
            )
        if not isinstance(item, str | int):
            raise InputError(
                f"{key} cannot be {quoted(item)}; give text in quotes, a whole number, "
                "true or false"
            )


def _merged(spans: Iterable[range]) -> tuple[range, ...]:
    merged: list[range] = []
    for span in sorted(spans, key=lambda span: span.start):
        if merged and span.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, span.stop))
        else:
            merged.append(span)
    return tuple(merged)


def crossed(axes: Mapping[str, Axis]) -> Iterator[Combination]:
    """Every combination, the last key changing fastest."""
    if not axes:
        yield {}
        return
    *outer, last = axes
    for combination in crossed({key: axes[key] for key in outer}):
        for value in axes[last]:
            yield combination | {last: value}
