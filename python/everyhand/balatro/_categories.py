"""The game's twelve categories, weakest first, and their levels."""

from collections.abc import Mapping
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list, plain_name, whole_number
from everyhand._cards.category import Category, category_named

ByCategory = Mapping[Category | str, int] | str | list[str] | tuple[str, ...]

_LARGEST = 1_000_000


class Level(NamedTuple):
    level: int
    chips: float
    mult: float
    chips_gain: float
    mult_gain: float

    def at(self, level: int) -> "Level":
        steps = level - self.level
        chips, mult = self.chips + steps * self.chips_gain, self.mult + steps * self.mult_gain
        return self._replace(level=level, chips=max(0, chips), mult=max(0, mult))


_FIRST_LEVELS = {
    "high_card": (5, 1, 10, 1),
    "pair": (10, 2, 15, 1),
    "two_pair": (20, 2, 20, 1),
    "three_of_a_kind": (30, 3, 20, 2),
    "straight": (30, 4, 30, 3),
    "flush": (35, 4, 15, 2),
    "full_house": (40, 4, 25, 2),
    "four_of_a_kind": (60, 7, 30, 3),
    "straight_flush": (100, 8, 40, 4),
    "five_of_a_kind": (120, 12, 35, 3),
    "flush_house": (140, 14, 40, 4),
    "flush_five": (160, 16, 50, 3),
}
NAMES = tuple(_FIRST_LEVELS)
FIRST_LEVELS = tuple(Level(1, *figures) for figures in _FIRST_LEVELS.values())
NONE_OF_EACH = (0,) * len(NAMES)
PLANETS = (
    *("Pluto", "Mercury", "Uranus", "Venus", "Saturn", "Jupiter"),
    *("Earth", "Mars", "Neptune", "Planet X", "Ceres", "Eris"),
)
_PLACES_BY_PLANET = {plain_name(name): place for place, name in enumerate(PLANETS)}


def place_of(name: object) -> int:
    """A royal flush is a straight flush, as in the game. A Planet stands for its category."""
    if isinstance(name, str) and plain_name(name) in _PLACES_BY_PLANET:
        return _PLACES_BY_PLANET[plain_name(name)]
    return NAMES.index(str(category_named(name)).replace("royal", "straight"))


def numbers_by_category(option: str, given: object, lowest: int = 0) -> dict[int, int]:
    """Reads `{"flush": 8}` or `["flush=8", "pair=2,straight=3"]`.

    Counts start at 0: a bare name means 1, and repeats add up. Levels, whose `lowest` is 1, do not.
    """
    found: dict[int, int] = {}
    for category, value in _pairs(option, given, needs_number=lowest > 0):
        place, number = place_of(category), whole_number(option, value, lowest, _LARGEST)
        if not lowest:
            found[place] = found.get(place, 0) + number
        elif found.setdefault(place, number) != number:
            raise InputError(f"{option} gives {NAMES[place]} two numbers; keep one")
    return found


def _pairs(option: str, given: object, *, needs_number: bool) -> list[tuple[object, object]]:
    """Each category and its number, unchecked."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        return list(given.items())
    pairs: list[tuple[object, object]] = []
    for text in given if is_list(given) else [given]:
        if not isinstance(text, str):
            raise InputError(f"{option} is text such as flush=8, not {quoted(text)}")
        for part in text.split(","):
            name, equals, number = (word.strip() for word in part.partition("="))
            if equals:
                is_whole = number.isascii() and number.isdigit() and len(number) < 20
                pairs.append((name, int(number) if is_whole else number))
            elif needs_number:
                raise InputError(f"{option} {quoted(part)} has no number; write it as flush=8")
            else:
                pairs.append((name, 1))
    return pairs
