"""The kinds of value that an expression can have, and the arithmetic on each.

A card's value is worked out at once for every form. A draw's value is an expression of the engine's
program. The engine has only integers, so a draw's number carries a denominator, and text is coded.
"""

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from everyhand._base.errors import InputError
from everyhand._questions.program import Program
from everyhand._questions.words import Column, Type

LARGEST = 10**30

_SHAPE = re.compile(r"[1-9][0-9]?(?:-[1-9][0-9]?)*")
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


class Constant(NamedTuple):
    value: Any
    type: Type


class Word(NamedTuple):
    """Its meaning depends on what it stands beside."""

    text: str
    is_quoted: bool


class Measured(NamedTuple):
    """A value of the draw."""

    id: int
    type: Type
    denominator: int = 1
    # "shape" or "best", where it is just that.
    measure: str | None = None


Typed = Constant | Column | Measured


def shape_code(text: str) -> int | None:
    """As the engine codes a shape: each size is a one followed by zeros."""
    sizes = list(map(int, text.split("-"))) if _SHAPE.fullmatch(text) else []
    if (text and not sizes) or sizes != sorted(sizes, reverse=True) or sum(sizes) > 126:
        return None
    return int("".join("1".ljust(size, "0") for size in sizes) or "0", 2)


class Arithmetic:
    """Operands are constants together with either cards' values or the draw's, never both."""

    def __init__(self, program: Program, forms: int, categories: Sequence[str]) -> None:
        self._program, self._forms = program, forms
        # Text that is no shape has a negative code. The categories' are in order of strength.
        self._texts = list(categories)

    def text_of(self, code: int) -> str:
        if code < 0:
            return self._texts[-code - 1]
        return "-".join(str(len(size)) for size in re.findall("10*", f"{code:b}"))

    def measured(self, value: Constant | Measured) -> Measured:
        if isinstance(value, Measured):
            return value
        if value.type != "text":
            number = Fraction(value.value)
            return Measured(
                self._program.constant(number.numerator), value.type, number.denominator
            )
        if (code := shape_code(value.value)) is None:
            if value.value not in self._texts:
                self._texts.append(value.value)
            code = -1 - self._texts.index(value.value)
        return Measured(self._program.constant(code), "text")

    def cells(self, value: Constant | Column) -> Sequence[Any]:
        return value.cells if isinstance(value, Column) else [value.value] * self._forms

    def _of_cards(
        self, function: Callable[..., Any], type: Type, *values: Any
    ) -> Constant | Column:
        if all(isinstance(value, Constant) for value in values):
            if (result := function(*(value.value for value in values))) is None:
                raise InputError("this divides by zero; change the divisor")
            return Constant(result, type)
        return Column(list(map(function, *map(self.cells, values))), type)

    def _aligned(self, values: Sequence[Any]) -> tuple[list[int], int]:
        """The values as numerators over one denominator."""
        numbers = list(map(self.measured, values))
        common = _checked(lcm(*(number.denominator for number in numbers)))
        return [
            n.id if n.denominator == common else self._times(n.id, common // n.denominator)
            for n in numbers
        ], common

    def _times(self, expr: int, factor: int) -> int:
        return self._program.apply("*", expr, self._program.constant(factor))

    def fold(self, op: str, values: Sequence[Typed]) -> Typed:
        """`op` is associative, or there are two values."""
        is_bool = op in ("min", "max") and all(value.type == "bool" for value in values)
        type: Type = "bool" if is_bool else "number"
        if not _has_draw(values):

            def function(*cells: Any) -> Any:
                result, *rest = cells
                for cell in rest:
                    if result is None or cell is None or (op in ("//", "%") and not cell):
                        return None
                    result = _checked(_FUNCTIONS[op](result, cell))
                return result

            return self._of_cards(function, type, *values)
        if op == "*":
            numbers = [self.measured(value) for value in values if not isinstance(value, Column)]
            denominator = 1
            for number in numbers:
                denominator = _checked(denominator * number.denominator)
            return Measured(self._program.fold(op, [n.id for n in numbers]), type, denominator)
        ids, denominator = self._aligned(values)
        return Measured(self._program.fold(op, ids), type, 1 if op == "//" else denominator)

    def compare(self, op: str, left: Typed, right: Typed) -> Typed:
        if not _has_draw([left, right]):
            holds = COMPARISONS[op]
            return self._of_cards(
                lambda a, b: None not in (a, b) and holds(a, b), "bool", left, right
            )
        ids, _ = self._aligned([right, left] if op in (">", "<=") else [left, right])
        result = Measured(self._program.apply("==" if op in ("==", "!=") else "<", *ids), "bool")
        return self.negated(result) if op in ("!=", "<=", ">=") else result

    def choose(self, condition: Typed, then: Typed, otherwise: Typed) -> Typed:
        type: Type = then.type if then.type == otherwise.type else "number"
        if not _has_draw([condition, then, otherwise]):
            return self._of_cards(lambda c, a, b: a if c else b, type, condition, then, otherwise)
        [test], _ = self._aligned([condition])
        ids, denominator = self._aligned([then, otherwise])
        return Measured(self._program.apply("if", test, *ids), type, denominator)

    def negated(self, value: Typed) -> Typed:
        return self.choose(value, Constant(False, "bool"), Constant(True, "bool"))

    def truth(self, value: Typed) -> Typed:
        is_plain = value.type == "bool" and not isinstance(value, Column)
        return (
            value
            if is_plain
            else self.choose(value, Constant(True, "bool"), Constant(False, "bool"))
        )

    def logic(self, values: Sequence[Typed], *, is_and: bool) -> Typed:
        """From left to right, so that a guard can keep a later operand from dividing by zero."""
        if len(values) == 1:
            return self.truth(values[0])
        half = len(values) // 2
        first, rest = (self.logic(part, is_and=is_and) for part in (values[:half], values[half:]))
        settled = Constant(not is_and, "bool")
        return self.choose(first, rest, settled) if is_and else self.choose(first, settled, rest)


def _has_draw(values: Sequence[Typed]) -> bool:
    return any(isinstance(value, Measured) for value in values)


def _checked(number: Any) -> Any:
    if abs(number.numerator) >= LARGEST or number.denominator >= LARGEST:
        raise InputError("this needs numbers of over 30 digits; use smaller ones")
    return number
