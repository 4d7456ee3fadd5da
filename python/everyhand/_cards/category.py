"""The thirteen categories."""

from enum import IntEnum

from everyhand._base.values import choose


class Category(IntEnum):
    """A hand category. Values follow the usual order, so a higher one is stronger."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
    FIVE_OF_A_KIND = 10
    FLUSH_HOUSE = 11
    FLUSH_FIVE = 12

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


_BY_NAME = {str(category): category for category in reversed(Category)}


def category_named(name: object) -> Category:
    return name if isinstance(name, Category) else choose("category", name, _BY_NAME)


def title(category: str) -> str:
    """`three_of_a_kind` as people write it: Three of a Kind."""
    return category.replace("_", " ").title().replace(" Of A ", " of a ").replace(" Or ", " or ")
