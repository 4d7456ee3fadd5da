"""The language's measures and groups, in terms of the engine's four measures."""

from collections.abc import Sequence
from math import lcm
from typing import Any, NamedTuple

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._cards.category import Category, category_named
from everyhand._questions.arithmetic import LARGEST_SHAPE
from everyhand._questions.forms import Cells, Forms, members
from everyhand._questions.patterns import Group, Groups, Patterns, all_of, narrowed
from everyhand._questions.program import Program
from everyhand._questions.values import Beyond, Measured
from everyhand._questions.words import Words

# A thousand such values add up within 64 bits.
_LARGEST_VALUE = 10**15


class Signature(NamedTuple):
    usage: str
    least: int
    most: int
    options: tuple[str, ...] = ()


CATEGORIES = {plain_name(str(category)): category for category in Category}
_GROUP = ("same", "different", "where")
SIGNATURES = {
    "count": Signature("count(TEST)", 0, 2),
    "sum": Signature("sum(NUMBER, TEST, top=n)", 1, 2, ("top",)),
    "highest": Signature("highest(NUMBER, TEST)", 1, 2),
    "lowest": Signature("lowest(NUMBER, TEST)", 1, 2),
    "distinct": Signature("distinct(KEY, TEST)", 1, 2),
    "most": Signature("most(KEY, TEST)", 1, 2),
    "shape": Signature("shape(KEY, TEST)", 1, 2),
    "longest_run": Signature("longest_run(TEST, same=KEY, ace=)", 0, 1, ("same", "ace")),
    "has": Signature("has(GROUP, ..., same=KEY)", 1, 1_000, ("same",)),
    "ways": Signature("ways(GROUP)", 1, 1),
    "strength": Signature(
        "strength(TEST) or strength(GROUP, ..., order=(a, b))", 0, 16, ("order",)
    ),
    "cards": Signature("cards(n, TEST, same=KEY, different=KEY, where=QUESTION)", 0, 2, _GROUP),
    "set": Signature("set(n, TEST, same=KEY, different=KEY, where=QUESTION)", 1, 2, _GROUP),
    "run": Signature(
        "run(n, TEST, ace=, same=KEY, different=KEY, where=QUESTION)", 1, 2, (*_GROUP, "ace")
    ),
    "min": Signature("min(a, b), or lowest(NUMBER) over the cards", 2, 10_000),
    "max": Signature("max(a, b), or highest(NUMBER) over the cards", 2, 10_000),
    "abs": Signature("abs(a)", 1, 1),
}


class Measures:
    """A mask narrows the cards to some forms."""

    def __init__(self, forms: Forms, words: Words, program: Program, most_cards: int) -> None:
        self._forms, self._words, self._program = forms, words, program
        self._most_cards = most_cards
        self._groups = Groups(forms, words, most_cards)
        self._contains: dict[tuple[Category, int], int] = {}
        # The expressions that ask whether the whole draw contains a category.
        self.categories: dict[int, Category] = {}

    def count(self, mask: int) -> Measured:
        return self.total([1] * len(self._forms.all), mask, None)

    def total(self, cells: Sequence[Any], mask: int, top: int | None) -> Measured:
        """The sum of the `top` largest cells, or of them all."""
        values, denominator = _numerators(cells, mask)
        top = None if top is None else min(top, self._most_cards + 1)
        return Measured(self._program.total(values, top), "number", denominator)

    def lowest(self, cells: Sequence[Any], mask: int) -> Measured:
        """The lowest value is furthest below a ceiling. With no cards, that distance is 0."""
        program = self._program
        values, denominator = _numerators(cells, mask)
        ceiling = 1 + max((value for value in values if value is not None), default=0)
        distance = program.total([None if v is None else ceiling - v for v in values], top=1)
        lowest = program.apply("-", program.constant(ceiling), distance)
        has_none = program.apply("==", distance, program.constant(0))
        return Measured(lowest, "number", denominator, beyond=Beyond(has_none, program.constant(0)))

    def statistic(self, name: str, key: Cells, mask: int) -> Measured:
        """`distinct`, `most` or `shape`."""
        if name == "most" and self._forms.has_wilds:
            sizes = range(1, self._most_cards + 1)
            lists = [self.group("cards", size, mask, same=key) for size in sizes]
            return Measured(self._program.has([lists]), "number")
        if any(isinstance(cell, frozenset) for cell in key):
            return Measured(self._of_several_values(name, key, mask), "number")
        if name != "shape":
            return Measured(self._program.groups(name, key, mask), "number")
        if self._most_cards > LARGEST_SHAPE:
            raise InputError(f"shape takes at most {LARGEST_SHAPE} cards; draw fewer")
        return Measured(self._program.groups(name, key, mask), "text", measure="shape")

    def _of_several_values(self, name: str, key: Cells, mask: int) -> int:
        """`distinct` or `most`, where a card is in the group of each of its values."""
        program = self._program
        counts = [self.count(cards).id for cards in self._split(key, mask)] or [program.constant(0)]
        if name == "most":
            return program.fold("max", counts)
        return program.fold("+", [program.apply("min", n, program.constant(1)) for n in counts])

    def longest_run(self, mask: int, same: Cells | None, ace: str | None) -> int:
        sizes = range(1, min(self._most_cards, len(self._forms.job.ranks)) + 1)
        runs = [self._groups.runs(size, mask, ace) for size in sizes]
        keys = (self._words.rank_labels if same is None else same,)
        parts = [
            [Patterns((narrowed((run,), m),), keys) for run in runs]
            for m in self._split(same, mask)
        ]
        return self._program.has(parts)

    def has(self, groups: Sequence[Patterns], same: Cells | None) -> int:
        if any(group.is_open for group in groups):
            raise InputError("in has, cards needs its number of cards; write cards(2, ...)")
        whole = all_of([(1, group) for group in groups], self._most_cards)
        if same is None:
            return self._program.has([[whole._replace(options=(o,))] for o in whole.options])
        # Within one value of the key, the groups' own keys seldom matter.
        parts = (
            Patterns(tuple(narrowed(option, mask) for option in whole.options), (same,))
            for mask in self._split(same, self._forms.every)
        )
        return self._program.has([[part] for part in parts])

    def group(
        self,
        name: str,
        size: int | None,
        mask: int,
        *,
        same: Cells | None = None,
        different: Sequence[Cells] = (),
        where: int | None = None,
        ace: str | None = None,
    ) -> Patterns:
        """`cards`, `set` or `run`."""
        program, ranks = self._program, self._words.rank_labels
        condition = where
        for key in different:
            mask &= self._forms.mask(cell is not None for cell in key)
            most = program.groups("most", key, self._forms.every)
            apart = program.apply("<", most, program.constant(2))
            condition = (
                apart
                if condition is None
                else program.apply("if", apart, condition, program.constant(0))
            )

        def ways(within: int) -> Group:
            if name == "run" and size:
                found = self._groups.runs(size, within, ace)
            else:
                make = self._groups.sets if name == "set" else self._groups.cards
                sizes = [size] if size else range(1, self._most_cards + 1)
                found = tuple(way for cards in sizes for way in make(cards, within))
            return tuple(way._replace(condition=condition) for way in found)

        groups = list(map(ways, self._split(same, mask)))
        if name == "cards" and condition is None:
            groups = [tuple(way for group in groups for way in group)]
        keys: list[Cells] = [] if same is None else [same]
        if name == "set":
            keys = [ranks if same is None else list(zip(ranks, same, strict=True))]
        elif name == "run":
            keys = keys or [ranks]
        return Patterns(tuple((group,) for group in groups), tuple(keys), is_open=size is None)

    def _split(self, same: Cells | None, mask: int) -> list[int]:
        return [mask] if same is None else list(self._forms.masks(same, mask).values())

    def in_force(self, name: object) -> Category:
        category, rules = category_named(name), self._forms.job.rules
        if category not in rules.order:
            raise InputError(
                f"the {rules.rule_set.name} rules have no {category}; use the balatro rules"
            )
        return category

    def contains(self, category: Category, mask: int | None = None) -> int:
        """By default, among all the cards."""
        mask = self._forms.every if mask is None else mask
        if (self.in_force(category), mask) not in self._contains:
            parts = self._groups.category(category, mask)
            found = self._contains[category, mask] = self._program.has([[part] for part in parts])
            if mask == self._forms.every:
                self.categories[found] = category
        return self._contains[category, mask]

    def best(self, mask: int) -> int:
        """Minus the place of the best category, which is its code as text."""
        order = self._forms.job.rules.order
        places = self.first([self.contains(category, mask) for category in order])
        return self._program.apply("-", self._program.constant(-1), places)

    def category_of(self, strength: int) -> int:
        """As `best`. Cards that make no hand are one place below the last."""
        program = self._program
        level = program.apply("//", strength, program.constant(2**_core.STRENGTH_LEVEL_SHIFT))
        level = program.apply("max", level, program.constant(0))
        return program.apply("-", level, program.constant(len(self._forms.job.rules.order) + 1))

    def first(self, tests: Sequence[int]) -> int:
        """The index of the first test that holds, or their number if none does."""
        found = self._program.constant(len(tests))
        for index in reversed(range(len(tests))):
            found = self._program.apply("if", tests[index], self._program.constant(index), found)
        return found


def _numerators(cells: Sequence[Any], mask: int) -> tuple[list[int | None], int]:
    """The numbers of the forms in the mask, over one denominator."""
    present = {form: cells[form] for form in members(mask) if cells[form] is not None}
    denominator = lcm(*(cell.denominator for cell in present.values()))
    values = {form: int(cell * denominator) for form, cell in present.items()}
    if any(abs(value) >= _LARGEST_VALUE for value in values.values()):
        raise InputError("a card's number has over 15 digits; use smaller ones")
    return [values.get(form) for form in range(len(cells))], denominator
