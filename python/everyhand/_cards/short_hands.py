"""Straights and flushes in games, such as Three Card Poker, that deal too few cards for them."""

from everyhand._cards.category import Category
from everyhand._cards.rules import SettledRules

_FORMS = {
    Category.STRAIGHT: "has(run({}))",
    Category.FLUSH: "most(suit) == {}",
    Category.STRAIGHT_FLUSH: "has(run({}, same=suit))",
}


def usual_length(rules: SettledRules) -> int:
    return 4 if rules.four_fingers else 5


def shorter_form(category: Category, size: int, rules: SettledRules) -> str | None:
    """The question that people mean by a category of which this many cards fall short."""
    if category in _FORMS and 2 <= size < usual_length(rules):
        return _FORMS[category].format(size)
    return None
