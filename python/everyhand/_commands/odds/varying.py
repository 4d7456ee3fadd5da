"""Reads the options `vary`, `fill` and `target`."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import Numbers, ranges, whole_number
from everyhand._cards.card import MAX_CARDS
from everyhand._tables.varied import COPIES_KEY

# `NAME=3-9`, or a dict of one name and its numbers.
Vary = str | Mapping[str, Numbers]

TARGET_NEEDS_A_CHANCE = "a target is a chance of yes, but the answer is not yes or no"

_SHARE = re.compile(r"\s*([0-9]{0,3}[.,]?[0-9]{1,12})\s*(%?)\s*")


class Varying(NamedTuple):
    """What `vary`, `fill` and `target` ask for."""

    name: str
    copies: list[int]
    fill: str | None
    target: float | None

    @classmethod
    def of(cls, vary: object, fill: object, target: object) -> "Varying":
        if vary is None:
            given = "target" if fill is None else "fill"
            raise InputError(f"{given} needs a card to vary", Fix("add {}", "vary", "NAME=3-9"))
        if not isinstance(fill, str | None) or fill == "":
            raise InputError(f"fill names a card, a tag or a word, not {quoted(fill)}")
        name, numbers = _name_and_numbers(vary)
        spans = ranges("vary", numbers)
        whole_number("vary", max(span[-1] for span in spans), 0, MAX_CARDS)
        whole_number("vary", min(span[0] for span in spans), 0, MAX_CARDS)
        copies = sorted(set().union(*spans))
        return cls(name, copies, fill, None if target is None else _share(target))

    def cell(self, copies: int) -> str:
        """The `varied` column. With the fill and the target, a stored table prints as it did."""
        setting = {COPIES_KEY: {self.name: copies}, "fill": self.fill, "target": self.target}
        return json.dumps({k: v for k, v in setting.items() if v is not None}, ensure_ascii=False)


def refuse_beside_vary(**options: object) -> None:
    for option, is_set in options.items():
        if is_set:
            raise InputError(f"vary and {option} do not go together", Fix("leave out {}", option))


def _name_and_numbers(vary: object) -> tuple[str, object]:
    name, numbers = None, None
    if isinstance(vary, str):
        name, _, numbers = vary.rpartition("=")
    elif isinstance(vary, Mapping) and len(vary) == 1:
        [(name, numbers)] = vary.items()
    if not isinstance(name, str) or not name.strip():
        raise InputError(
            f"vary takes one name and its numbers of copies, as land=20-28, not {quoted(vary)}"
        )
    return name.strip(), numbers


def _share(target: object) -> float:
    text = f"{float(target):.12f}" if isinstance(target, float | Fraction) else quoted(target)
    if match := _SHARE.fullmatch(target if isinstance(target, str) else text):
        share = Fraction(match[1].replace(",", ".")) / (100 if match[2] else 1)
        if 0 < share <= 1:
            return float(share)
    raise InputError(f"target is a chance, such as 90% or 0.9, not {quoted(target)}")
