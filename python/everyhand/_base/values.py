"""Reads the plain values that options take: names, whole numbers, ranges and amounts of memory."""

import operator
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any, SupportsIndex, TypeGuard, TypeVar

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import counted

T = TypeVar("T")

Numbers = int | str | Iterable[int | str]

_LONGEST_LIST = 1_000_000
_MAX_BUDGET = 1_000_000
_RANGE = re.compile(r"([0-9]{1,19})(?:(?:-|\u2013|\.\.)([0-9]{1,19}))?")
_MEMORY = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,15})?) *(?:([kmgt])(i?))?b?")


def plain_name(name: str) -> str:
    """A name without the letter case and separators in which people differ."""
    return "".join(name.replace("-", "").replace("_", "").split()).lower()


def check_no_thousands_dot(text: str) -> None:
    """Much of the world writes twelve hundred chips as 1.200."""
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", text := text.strip()):
        fraction = f", or {text}0 for a fraction" if text.count(".") == 1 else ""
        raise InputError(
            f"the dot in {text} may mark thousands; write {text.replace('.', '')}{fraction}"
        )


def near_miss(name: str, known: Iterable[str]) -> str | None:
    by_plain_name = {plain_name(candidate): candidate for candidate in known}
    if not by_plain_name:
        return None
    from difflib import get_close_matches

    matches = get_close_matches(plain_name(name)[:100], by_plain_name, n=1, cutoff=0.7)
    return by_plain_name[matches[0]] if matches else None


def choose(kind: str, name: object, choices: Mapping[str, T]) -> T:
    """The choice that `name` names, however it is spelt."""
    if isinstance(name, str):
        wanted = plain_name(name)
        for candidate, choice in choices.items():
            if plain_name(candidate) == wanted:
                return choice
        longer = (known for known in choices if known.endswith(f"-{name}"))
        if guess := next(longer, None) or near_miss(name, choices):
            raise InputError(f"unknown {kind} {quoted(name)}; did you mean {guess}?")
    raise InputError(f"unknown {kind} {quoted(name)}; choose from {', '.join(choices)}")


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if hasattr(value, "__index__") and not isinstance(value, bool):
        try:
            if lowest <= (number := operator.index(value)) <= highest:
                return number
        except TypeError:  # An array has __index__, but only a scalar one may be asked.
            pass
    raise InputError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quoted(value)}"
    )


def read_seed(value: object) -> int:
    return whole_number("seed", value, 0, 2**64 - 1)


def read_budget(budget: object) -> float:
    if isinstance(budget, Real) and not isinstance(budget, bool):
        number: float = budget  # type: ignore[assignment]
        if 0 <= number <= _MAX_BUDGET:
            return float(number)
    raise InputError(f"budget must be a number from 0 to {_MAX_BUDGET:,}, not {quoted(budget)}")


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} is true or false, not {quoted(value)}")
    return value


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether looping over a value gives what was meant. A mapping would lose its values."""
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | bytearray | Mapping)
        and getattr(value, "shape", None) != ()
    )


def ranges(name: str, numbers: object) -> list[range]:
    """Reads `8`, `"5-13"`, `"5,7,8"` or a list of such, leaving long ranges unexpanded."""
    if isinstance(numbers, range) and numbers.step == 1:
        found = [numbers]
    elif isinstance(numbers, str):
        parts = re.split(r"[,\s]+", re.sub(r"\s*(-|\u2013|\.\.)\s*", r"\1", numbers).strip())
        found = [_range(name, part, numbers) for part in parts]
    elif is_list(numbers):
        items = list(islice(numbers, _LONGEST_LIST + 1))
        if len(items) > _LONGEST_LIST:
            raise InputError(f"{name} lists over {_LONGEST_LIST:,} numbers; list fewer")
        found = [part for item in items for part in ranges(name, item)]
    else:
        is_number = isinstance(numbers, SupportsIndex)
        is_huge = isinstance(numbers, int) and numbers.bit_length() > 64
        found = [_range(name, str(numbers) if is_number and not is_huge else "", numbers)]
    if not found or not all(found):
        raise InputError(f"{name} names no number; write one as 8, 5-13 or 5,7,8")
    return found


def _range(name: str, part: str, whole: object) -> range:
    match = _RANGE.fullmatch(part)
    if not match:
        raise InputError(f"{name} {quoted(whole)} is not understood; write it as 8, 5-13 or 5,7,8")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise InputError(f"{name} {part} runs backwards; write it as {last}-{first}")
    return range(first, last + 1)


def memory_bytes(amount: int | str) -> int:
    """Reads `500MB`, `4GB`, `2GiB` or a number of bytes."""
    if not isinstance(amount, str):
        return whole_number("max-memory", amount, 1, 2**63 - 1)
    match = _MEMORY.fullmatch(amount.strip().lower())
    if match:
        unit = (1024 if match[3] else 1000) ** " kmgt".index(match[2] or " ")
        if size := int(float(match[1]) * unit):
            return min(size, 2**63 - 1)
    raise InputError(f"max-memory {quoted(amount)} is not an amount such as 500MB or 4GB")


def memory_text(size: int) -> str:
    return f"{size / 1e6:,g} MB" if size >= 1e6 else counted(size, "byte")
