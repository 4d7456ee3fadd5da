"""Operators on constants, on the values of cards, and on the values of the draw."""

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from everyhand._base.errors import InputError
from everyhand._questions.program import Program
from everyhand._questions.values import BLANK, LARGEST, Column, Constant, Measured, Type, Typed

# `lowest` gives this where there is no card. Whatever arithmetic makes of it stays past `_VAST`.
INFINITY = LARGEST
_VAST = 10**19
TRUE, FALSE = Constant(True, "bool"), Constant(False, "bool")

_FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "min": min,
    "max": max,
    "//": operator.floordiv,
    "%": operator.mod,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
LARGEST_SHAPE = 126


def shape_code(text: str) -> int | None:
    """As the engine codes a shape: each size is a one followed by zeros. None if it is no shape."""
    if not text:
        return 0
    if not re.fullmatch(r"[1-9][0-9]?(?:-[1-9][0-9]?)*", text):
        return None
    sizes = [int(size) for size in text.split("-")]
    if sizes != sorted(sizes, reverse=True) or sum(sizes) > LARGEST_SHAPE:
        return None
    return int("".join("1".ljust(size, "0") for size in sizes), 2)


def _shape_text(code: int) -> str:
    runs_of_zeros = f"{code:b}".split("1")[1:]
    return "-".join(str(len(zeros) + 1) for zeros in runs_of_zeros)


class Arithmetic:
    """Operands are constants together with either cards' values or the draw's, never both."""

    def __init__(self, program: Program, forms: int, categories: Sequence[str]) -> None:
        self._program, self._forms = program, forms
        # Text that is no shape has a negative code. The categories' are in order of strength.
        self._texts = list(categories)

    def text_of(self, code: int) -> str:
        return self._texts[-code - 1] if code < 0 else _shape_text(code)

    def measured(self, value: Constant | Measured) -> Measured:
        if isinstance(value, Measured):
            return value
        if value.type != "text":
            number = value.value
            numerator = self._program.constant(number.numerator)
            return Measured(numerator, value.type, number.denominator)
        code = shape_code(value.value)
        if code is None:
            if value.value not in self._texts:
                self._texts.append(value.value)
            code = -1 - self._texts.index(value.value)
        return Measured(self._program.constant(code), "text")

    def cells(self, value: Constant | Column) -> Sequence[Any]:
        """With None for a blank."""
        return [None if cell is BLANK else cell for cell in self._raw_cells(value)]

    def _raw_cells(self, value: Constant | Column) -> Sequence[Any]:
        return value.cells if isinstance(value, Column) else [value.value] * self._forms

    def fold(self, op: str, values: Sequence[Typed]) -> Typed:
        """Joins the values by `op`, which is associative unless there are just two."""
        is_bool = op in ("min", "max") and all(value.type == "bool" for value in values)
        type: Type = "bool" if is_bool else "number"
        if _has_draw(values):
            return self._fold_draws(op, values, type)
        # In `max(wood, ore)` a card needs only one of the two, but in `max(cost, 0)` a cost.
        skips_blanks = op == "max" and all(isinstance(value, Column) for value in values)

        def of_one_card(*cells: Any) -> Any:
            if op in ("+", "-"):
                return _fold_cells(op, [0 if cell is BLANK else cell for cell in cells])
            if skips_blanks:
                return _fold_cells(op, [cell for cell in cells if cell is not BLANK] or [BLANK])
            return _fold_cells(op, cells)

        return self._for_each_card(of_one_card, type, *values)

    def _fold_draws(self, op: str, values: Sequence[Any], type: Type) -> Measured:
        program = self._program
        if op == "*":
            factors = [self.measured(value) for value in values]
            denominator = 1
            for factor in factors:
                denominator = _checked(denominator * factor.denominator)
            return Measured(program.fold(op, [factor.id for factor in factors]), type, denominator)
        ids, denominator = self._aligned(values)
        result = program.fold(op, ids)
        if op == "%" and self.may_be_infinite(ids[0]):
            result = program.apply("if", self._is_vast(ids[0]), ids[0], result)
        return Measured(result, type, 1 if op == "//" else denominator)

    def negative(self, value: Typed) -> Typed:
        return self.fold("*", [Constant(-1, "number"), value])

    def compare(self, op: str, left: Typed, right: Typed) -> Typed:
        if not _has_draw([left, right]):
            holds = COMPARISONS[op]

            def of_one_card(a: Any, b: Any) -> bool:
                return _is_present(a) and _is_present(b) and holds(a, b)

            return self._for_each_card(of_one_card, "bool", left, right)
        # The engine has only `==` and `<`.
        ids, _ = self._aligned([right, left] if op in (">", "<=") else [left, right])
        result = Measured(self._program.apply("==" if op in ("==", "!=") else "<", *ids), "bool")
        return self.negated(result) if op in ("!=", "<=", ">=") else result

    def choose(self, condition: Typed, then: Typed, otherwise: Typed) -> Typed:
        type: Type = then.type if then.type == otherwise.type else "number"
        if not _has_draw([condition, then, otherwise]):
            return self._for_each_card(
                lambda holds, a, b: a if holds else b, type, condition, then, otherwise
            )
        [test], _ = self._aligned([condition])
        ids, denominator = self._aligned([then, otherwise])
        return Measured(self._program.apply("if", test, *ids), type, denominator)

    def negated(self, value: Typed) -> Typed:
        return self.choose(value, FALSE, TRUE)

    def truth(self, value: Typed) -> Typed:
        if value.type == "bool" and not isinstance(value, Column):
            return value
        return self.choose(value, TRUE, FALSE)

    def all_of(self, tests: Sequence[Typed]) -> Typed:
        """From left to right, so that a guard can keep a later test from dividing by zero."""
        if len(tests) == 1:
            return self.truth(tests[0])
        half = len(tests) // 2
        return self.choose(self.all_of(tests[:half]), self.all_of(tests[half:]), FALSE)

    def any_of(self, tests: Sequence[Typed]) -> Typed:
        """As `all_of`, for `or`."""
        if len(tests) == 1:
            return self.truth(tests[0])
        half = len(tests) // 2
        return self.choose(self.any_of(tests[:half]), TRUE, self.any_of(tests[half:]))

    def may_be_infinite(self, expr: int) -> bool:
        return self._program.has_constant(expr, INFINITY)

    def as_answer(self, value: Measured) -> Measured:
        """Whatever came of the lowest of no cards becomes `INFINITY` itself."""
        if value.type != "number" or not self.may_be_infinite(value.id):
            return value
        program = self._program
        settled = program.apply("if", self._is_vast(value.id), program.constant(INFINITY), value.id)
        return value._replace(id=settled)

    def _is_vast(self, expr: int) -> int:
        program = self._program
        size = program.apply("max", expr, self._times(expr, -1))
        return program.apply("<", program.constant(_VAST), size)

    def _for_each_card(
        self, function: Callable[..., Any], type: Type, *values: Any
    ) -> Constant | Column:
        if any(isinstance(value, Column) for value in values):
            return Column(list(map(function, *map(self._raw_cells, values))), type)
        result = function(*(value.value for value in values))
        if result is None:
            raise InputError("this divides by zero; change the divisor")
        return Constant(result, type)

    def _aligned(self, values: Sequence[Any]) -> tuple[list[int], int]:
        """The values as numerators over one denominator."""
        numbers = [self.measured(value) for value in values]
        common = _checked(lcm(*(number.denominator for number in numbers)))
        return [self._times(n.id, common // n.denominator) for n in numbers], common

    def _times(self, expr: int, factor: int) -> int:
        if factor == 1:
            return expr
        return self._program.apply("*", expr, self._program.constant(factor))


def _fold_cells(op: str, cells: Sequence[Any]) -> Any:
    if None in cells:
        return None
    if BLANK in cells:
        return BLANK
    result, *others = cells
    for cell in others:
        if op in ("//", "%") and cell == 0:
            return None
        result = _checked(_FUNCTIONS[op](result, cell))
    return result


def _is_present(cell: object) -> bool:
    return cell is not None and cell is not BLANK


def _has_draw(values: Sequence[Typed]) -> bool:
    return any(isinstance(value, Measured) for value in values)


def _checked(number: Any) -> Any:
    if abs(number.numerator) >= LARGEST or number.denominator >= LARGEST:
        raise InputError("this needs numbers of over 30 digits; use smaller ones")
    return number


def exact(number: int | float) -> int | Fraction:
    """A typed decimal is taken as it is written."""
    if not abs(number) < LARGEST:
        raise InputError("a number has at most 30 digits; use a smaller one")
    return Fraction(repr(number)) if isinstance(number, float) else number
