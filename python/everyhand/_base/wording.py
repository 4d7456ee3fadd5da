"""Numbers and users' text as they are shown."""

import json
import math
from collections.abc import Iterable, Sequence


def percent(part: float, whole: float = 1) -> str:
    """Rounded, but never to a 0% or a 100% that is not exact."""
    if part == 0 or part == whole:
        return "100%" if part else "0%"
    value = 100 * part / whole
    if 99.99995 <= value < 100.00005:
        return ">99.9999%"
    if value < 1e-6:
        return f"{value:.1e}%"
    return f"{value:.{max(4, 1 - math.floor(math.log10(value)))}f}%"


def _rough_percent(share: float, places: int = 2) -> str:
    """An estimate, for text that says so in words. It is never rounded to a certainty."""
    step = 10 ** -(places + 2)
    if share < step / 2:
        return f"<{step:.{places}%}"
    if share >= 1 - step / 2:
        return f">{1 - step:.{places}%}"
    return f"{share:.{places}%}"


def marked(figure: str, *, exact: bool) -> str:
    """An estimate has a tilde before its digits, as in ~300 and >~99.9%."""
    if exact:
        return figure
    if figure.startswith(("<", ">")):
        return f"{figure[0]}~{figure[1:]}"
    return f"~{figure}"


def marked_percent(share: float, *, exact: bool, places: int = 2) -> str:
    """A chance. An estimate has a tilde, and only so many decimal `places`."""
    return percent(share) if exact else marked(_rough_percent(share, places), exact=False)


def percent_interval(low: float, high: float, places: int = 2) -> str:
    return f"{low:.{places}%} to {high:.{places}%}"


def places_for(margin: float) -> int:
    """Decimals of a percentage: two, or enough to reach the first digit of its `margin`."""
    return max(2, -math.floor(math.log10(100 * margin))) if margin else 2


def one_in(part: float, whole: float = 1) -> str:
    if part == 0:
        return "-"
    odds = whole / part
    return f"{odds:.2f}" if odds < 99.995 else f"{odds:,.0f}" if odds < 1e10 else f"{odds:.2e}"


def times(ratio: float | None, after: float) -> str:
    """A change as a factor, never rounded to 1. `ratio` is None where the odds were zero."""
    if ratio is None:
        return "new" if after else ""
    if ratio in (0, 1):
        return "same" if ratio else "gone"
    if not 0.001 <= ratio < 1e6:
        return f"x{ratio:.1e}"
    if ratio >= 100:
        return f"x{ratio:,.0f}"
    places = max(2 - math.floor(math.log10(ratio)), -math.floor(math.log10(abs(ratio - 1))))
    return f"x{ratio:.{places}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def harmless(text: str) -> str:
    """Users' text without the control codes that a terminal would obey."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def as_json(value: object) -> str:
    """With letters of any alphabet left as they are."""
    return json.dumps(value, ensure_ascii=False)


def spreadsheet_text(text: str) -> str:
    """With the apostrophe by which spreadsheets mark text that only looks like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def some(names: Iterable[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    listed = list(names)
    more = f" and {len(listed) - most:,} more" if listed[most:] else ""
    return ", ".join(listed[:most]) + more


def either(names: Sequence[str], word: str = "or") -> str:
    """`a, b or c`."""
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if names[1:] else names[0]
