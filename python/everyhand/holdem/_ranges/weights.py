"""The ways to weight part of a range: `AKs:0.5`, `AKs@50`, `[50]AKs[/50]` and `50:AKs`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand.holdem._ranges.terms import NUMBER, decimal

# The least that a solver's single-precision numbers can hold.
_LEAST = 1e-45
# Twelve decimals would keep too little of a smaller weight.
_SMALL = 1e-6
_NUMBER = rf"{NUMBER}(?:[eE][-+]?[0-9]{{1,2}})?"
_SUFFIX = re.compile(rf"(.+)([:@])(-?{_NUMBER})(%?)")
_PREFIX = re.compile(rf"({_NUMBER}):(.+)")
_BRACKETS = re.compile(rf"\[({_NUMBER})%?\]([^\[\]]*)\[/({_NUMBER})%?\]")
# Digits that are also a hand.
_HAND = re.compile("(?:10|[2-9]){2}")


class Weight(NamedTuple):
    value: float
    notes: tuple[str, ...] = ()


def bracketed(text: str) -> Iterator[tuple[str, Weight | None]]:
    """The text in sections, each with the weight of the brackets around it."""
    position = 0
    for match in _BRACKETS.finditer(text):
        yield _bare(text[position : match.start()]), None
        if float(match[1]) != float(match[3]):
            raise InputError(f"[{match[1]}] is closed by [/{match[3]}]; make the two numbers equal")
        yield match[2], _percentage(match[0], float(match[1]), is_marked="%]" in match[0])
        position = match.end()
    yield _bare(text[position:]), None


def is_prefixed(word: str) -> bool:
    """Whether the word can only start with a percentage, as `40:JJ` does and `64:33` does not."""
    if not (match := _PREFIX.fullmatch(word)):
        return False
    if _HAND.fullmatch(match[2]):
        return not _HAND.fullmatch(match[1])
    return not re.fullmatch(f"-?{_NUMBER}%?", match[2])


def split_prefix(word: str, *, has_prefixes: bool) -> tuple[Weight | None, str]:
    """`has_prefixes` says that some word of the range `is_prefixed`, which settles `64:33`."""
    match = _PREFIX.fullmatch(word)
    if not match or not (is_prefixed(word) or _HAND.fullmatch(match[2])):
        return None, word
    first, second = match.groups()
    if not has_prefixes:
        raise InputError(
            f"{quoted(word)} reads two ways; for {second} at {first}%, write {first}.0:{second}, "
            f"and for {first} at {second}%, write {first}:{second}%"
        )
    return _percentage(word, float(first), is_marked=False), second


def split_weight(word: str) -> tuple[str, Weight | None]:
    match = _SUFFIX.fullmatch(word)
    if not match:
        return word, None
    number = float(match[3])
    if match[2] == "@" or match[4]:
        return match[1], _percentage(word, number, is_marked=bool(match[4]))
    if not 0 <= number <= 1:
        problem = f"the weight in {quoted(word)} must be a fraction from 0 to 1"
        if not 1 < number <= 100:
            raise InputError(problem)
        # Mending this one alone would leave a percentage of 1 or less to be read as a fraction.
        fix = f"if the weights are percentages, divide each by 100 (:{weight_text(number / 100)})"
        raise InputError(problem, fix)
    return match[1], Weight(_usable(word, number))


def weight_text(weight: float) -> str:
    return f"{weight:.12g}".replace("e-0", "e-") if 0 < weight < _SMALL else decimal(weight)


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
        f"the weight in {quoted(source)} is a percentage, so only {weight_text(number)}%; "
        f"for {weight_text(100 * number)}%, write {weight_text(100 * number)}"
    )
    return Weight(value, (note,))


def _usable(source: str, value: float) -> float:
    if (rounded := abs(round(value, 12))) >= _SMALL or not value:
        return rounded
    if (rounded := float(f"{value:.12g}")) < _LEAST:
        raise InputError(f"the weight in {quoted(source)} is under {_LEAST}; use a larger weight")
    return rounded
