"""The three ways to weight part of a range: `AKs:0.5`, `AKs@50` and `[50]AKs[/50]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand.holdem._ranges.terms import NUMBER, decimal

# Ten such weights can still be multiplied without loss.
_LEAST = 1e-6
_SUFFIX = re.compile(rf"(.+)([:@])(-?{NUMBER})(%?)")
_BRACKETS = re.compile(rf"\[({NUMBER})%?\]([^\[\]]*)\[/({NUMBER})%?\]")


class Weight(NamedTuple):
    value: float
    notes: tuple[str, ...] = ()


def bracketed(text: str) -> Iterator[tuple[str, Weight | None]]:
    """The text in sections, each with the weight of the brackets around it."""
    position = 0
    for match in _BRACKETS.finditer(text):
        yield _bare(text[position : match.start()]), None
        if float(match[1]) != float(match[3]):
            raise InputError(f"[{match[1]}] is closed by [/{match[3]}]; write [/{match[1]}]")
        yield match[2], _percentage(match[0], float(match[1]), is_marked="%]" in match[0])
        position = match.end()
    yield _bare(text[position:]), None


def split_weight(word: str) -> tuple[str, Weight | None]:
    match = _SUFFIX.fullmatch(word)
    if not match:
        return word, None
    number = float(match[3])
    if match[2] == "@" or match[4]:
        return match[1], _percentage(word, number, is_marked=bool(match[4]))
    if not 0 <= number <= 1:
        guess = f"; did you mean :{decimal(number / 100)}?" if 1 < number <= 100 else ""
        raise InputError(f"the weight in {quoted(word)} must be a fraction from 0 to 1{guess}")
    return match[1], Weight(_usable(word, number))


def _bare(text: str) -> str:
    if "[" in text or "]" in text:
        raise InputError(
            f"the brackets in {quoted(text.strip(', '))} do not pair up; write [50]AKs,QQ[/50]"
        )
    return text


def _percentage(source: str, number: float, *, is_marked: bool) -> Weight:
    if not 0 <= number <= 100:
        raise InputError(f"the weight in {quoted(source)} must be a percentage from 0 to 100")
    value = _usable(source, number / 100)
    if is_marked or not 0 < number <= 1:
        return Weight(value)
    note = (
        f"the weight in {quoted(source)} is a percentage, so only {decimal(number)}%; "
        f"for {decimal(100 * number)}%, write {decimal(100 * number)}"
    )
    return Weight(value, (note,))


def _usable(source: str, value: float) -> float:
    if value and round(value, 12) < _LEAST:
        raise InputError(
            f"the weight in {quoted(source)} is under a millionth; use 0 or a larger weight"
        )
    return abs(round(value, 12))
