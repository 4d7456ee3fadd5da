"""Builds the engine's program: a list of expressions over measures, each stored once."""

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from typing import Any

from everyhand import _core
from everyhand._cards.job import JobSpec
from everyhand._questions.forms import Cells, Forms, members
from everyhand._questions.patterns import Group, Pattern, Patterns

OPERATORS = {"+", "-", "*", "//", "%", "min", "max", "==", "<", "if"}
OF_CELLS = ("sum", "distinct", "most", "shape")
_ALL = 2**31
# Past this many, separate measures cost more than they save.
_MOST_PARTS = 16

# An operator or a measure, then its operands.
Expr = tuple[Any, ...]


class Program:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self._ids: dict[Expr, int] = {}
        self.exprs: list[Expr] = []
        self.group_numbers: dict[Group, int] = {}
        self._keys: dict[int, Sequence[Cells]] = {}
        self._conditions: dict[int, set[int]] = {}
        # How the user wrote some of the expressions, for naming one that costs too much.
        self.texts: dict[int, str] = {}

    def _add(self, expr: Expr, keys: Sequence[Cells] = ()) -> int:
        if expr not in self._ids:
            self._keys[len(self.exprs)] = keys
            self._ids[expr] = len(self.exprs)
            self.exprs.append(expr)
        return self._ids[expr]

    def constant(self, value: int) -> int:
        return self._add(("constant", int(value)))

    def variable(self, number: int) -> int:
        """A script's. It is 0 to the engine's questions, and the script's solver replaces it."""
        return self._add(("variable", number))

    def value_of(self, expr: int) -> int | None:
        """None unless it is a constant."""
        op, value, *_ = self.exprs[expr]
        return int(value) if op == "constant" else None

    def apply(self, op: str, *operands: int) -> int:
        return self._add((op, operands))

    def fold(self, op: str, operands: Sequence[int]) -> int:
        """As a balanced tree, since the engine recurses."""
        if len(operands) <= 8:
            return reduce(lambda left, right: self.apply(op, left, right), operands)
        half = len(operands) // 2
        return self.apply(op, self.fold(op, operands[:half]), self.fold(op, operands[half:]))

    def is_always(self, test: int, *, truth: bool) -> bool:
        return self.value_of(test) == truth

    def any(self, *tests: int) -> int:
        return self._joined("max", tests, settled_by=True)

    def all(self, *tests: int) -> int:
        return self._joined("min", tests, settled_by=False)

    def _joined(self, op: str, tests: Sequence[int], *, settled_by: bool) -> int:
        if any(self.is_always(test, truth=settled_by) for test in tests):
            return self.constant(settled_by)
        open_tests = [
            test for test in dict.fromkeys(tests) if not self.is_always(test, truth=not settled_by)
        ]
        return self.fold(op, open_tests or [self.constant(not settled_by)])

    def negated(self, test: int) -> int:
        return self.pick(test, self.constant(0), self.constant(1))

    def pick(self, test: int, then: int, otherwise: int) -> int:
        if then == otherwise or self.is_always(test, truth=True):
            return then
        if self.is_always(test, truth=False):
            return otherwise
        return self.apply("if", test, then, otherwise)

    def total(self, values: Iterable[int | None], top: int | None = None) -> int:
        # Without `top` a zero adds nothing, and a card that is skipped can merge with others.
        cells = tuple(value or None if top is None else value for value in values)
        return self._add(("sum", cells, _ALL if top is None else top))

    def groups(self, statistic: str, key: Cells, mask: int) -> int:
        numbers: dict[Hashable, int] = {}
        cells = (
            numbers.setdefault(cell, len(numbers))
            if cell is not None and mask >> form & 1
            else None
            for form, cell in enumerate(key)
        )
        return self._add((statistic, tuple(cells)), [key])

    def has(self, parts: Sequence[Sequence[Patterns]]) -> int:
        """The number, from 1, of the last list of patterns that can be made in any of the parts.

        Each part becomes a measure of its own. One that sees a single suit is far cheaper to
        enumerate than one that sees them all.
        """
        if len(parts) > _MOST_PARTS:
            parts = [
                [
                    Patterns(sum((p.options for p in same), ()), same[0].keys)
                    for same in zip(*parts, strict=True)
                ]
            ]
        measures = [self._patterns("has", lists) for lists in parts]
        return self.fold("max", measures) if measures else self.constant(0)

    def ways(self, patterns: Patterns) -> int:
        return self._patterns("ways", [patterns])

    def strength(self, among: int | Patterns, order: tuple[int, ...]) -> int:
        """Of the best five cards of a mask, or of the best way to make some groups."""
        if isinstance(among, int):
            found = self._add(("best five", among, order))
        else:
            found = self._patterns("best groups", [among], order)
        self._conditions.setdefault(found, set()).update(order)
        return found

    def _patterns(
        self, measure: str, lists: Sequence[Patterns], order: tuple[int, ...] = ()
    ) -> int:
        def numbered(pattern: Pattern) -> tuple[int, ...]:
            return tuple(
                self.group_numbers.setdefault(group, len(self.group_numbers)) for group in pattern
            )

        options = tuple(tuple(numbered(p) for p in each.options if all(p)) for each in lists)
        found = self._add((measure, options, order), [key for each in lists for key in each.keys])
        ways = (
            way for each in lists for pattern in each.options for group in pattern for way in group
        )
        self._conditions[found] = {way.condition for way in ways if way.condition is not None}
        return found

    def needed(self, roots: Iterable[int], *, with_conditions: bool) -> set[int]:
        needed = set(roots)
        for at in reversed(range(len(self.exprs))):
            op, operands, *_ = self.exprs[at]
            if at in needed and op in OPERATORS:
                needed.update(operands)
            elif at in needed and with_conditions:
                needed.update(self._conditions.get(at, ()))
        return needed

    def order(self, roots: Iterable[int]) -> list[int]:
        """The forms in the order in which the engine numbers them."""
        needed = self.needed(roots, with_conditions=True)
        keys = {tuple(key): None for at in sorted(needed) for key in self._keys[at]}
        return self.forms.order(list(keys))

    def compiled(self, roots: Iterable[int]) -> _core.Question:
        order = self.order(roots)
        place = {form: at for at, form in enumerate(order)}
        classes: dict[int, int] = {}

        def number(mask: int) -> int:
            return classes.setdefault(mask, len(classes))

        def expr(op: str, first: Any, second: Any = None) -> Expr:
            if op == "variable":
                return "constant", 0, None
            if op in OF_CELLS:
                first = [first[form] for form in order]
            return op, number(first) if op == "best five" else first, second

        exprs = [expr(*each) for each in self.exprs]
        groups = [
            [
                ([(n, number(mask)) for n, mask in takes], rank and number(rank), condition)
                for takes, rank, condition in group
            ]
            for group in self.group_numbers
        ]
        kinds = [(k.positions, [place[f] for f in k.forms], k.is_held) for k in self.forms.kinds]
        return _core.Question(
            exprs,
            groups,
            [sorted(place[form] for form in members(mask)) for mask in classes],
            [[place[choice] for choice in self.forms.choices[form]] for form in order],
            sorted(kinds, key=lambda kind: kind[1]),
            JobSpec.for_cards(self.forms.job, [self.forms.all[form].card for form in order]),
        )
