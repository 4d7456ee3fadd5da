"""Operators on constants, on the values of cards, and on the values of the draw."""

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from everyhand._base.errors import InputError
from everyhand._questions.forms import Forms
from everyhand._questions.program import Program
from everyhand._questions.values import BLANK, LARGEST, Column, Constant, Measured, Type, Typed

# `lowest` gives this where there is no card. Whatever arithmetic makes of it stays past `_VAST`.
INFINITY = LARGEST
_VAST = 10**19
# A quotient is rounded to this many parts of 1, from which its exact value can be found again.
_QUOTIENT_SCALE = 2**64
TRUE, FALSE = Constant(True, "bool"), Constant(False, "bool")

FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "min": min,
    "max": max,
    "/": lambda a, b: Fraction(a) / b,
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

    def __init__(self, program: Program, forms: Forms) -> None:
        self._program, self._forms = program, len(forms.all)
        self._has_parts = len(forms.job.rules.drawn_parts) > 1
        # Text that is no shape has a negative code. The categories' are in order of strength.
        self._texts = [*map(str, forms.job.rules.order), "nothing"]

    def decoded(self, question: Measured, code: int) -> int | float | bool | str | None:
        """An answer of the engine's. None where it comes of the lowest of no cards."""
        if question.type == "text":
            return self._texts[-code - 1] if code < 0 else _shape_text(code)
        if question.type == "bool":
            return bool(code)
        if code == INFINITY:
            return None
        if question.measure == "quotient":
            return float(Fraction(code, question.denominator).limit_denominator(10**9))
        if not question.is_whole:
            return code / question.denominator
        if not -(2**63) <= code < 2**63:
            raise InputError("an answer has over 18 digits; divide it with //, or compare it")
        return code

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
        keeps_type = op in ("min", "max") and len({value.type for value in values}) == 1
        type: Type = values[0].type if keeps_type else "number"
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
        if op == "/":
            return self._product([values[0], self._reciprocal(values[1])])
        if op == "*":
            return self._product(values)
        ids, denominator, divisor = self._aligned(values)
        result = program.fold(op, ids)
        if op == "//":
            return Measured(result, type)
        if op == "%" and self.may_be_infinite(ids[0]):
            result = program.apply("if", self._is_vast(ids[0]), ids[0], result)
        choice = (op, tuple(ids)) if op in ("min", "max") else None
        order = values[0].order if type == "strength" else ()
        return Measured(result, type, denominator, divisor=divisor, choice=choice, order=order)

    def _product(self, factors: Sequence[Constant | Measured]) -> Measured:
        scale, ids, divisors = Fraction(1), [], []
        for factor in factors:
            if isinstance(factor, Constant):
                scale *= factor.value
                continue
            scale /= factor.denominator
            ids.append(factor.id)
            if factor.divisor is not None:
                divisors.append(factor.divisor)
        product = self._times(self._program.fold("*", ids), _checked(scale).numerator)
        divisor = self._program.fold("*", divisors) if divisors else None
        return Measured(product, "number", scale.denominator, divisor=divisor)

    def _reciprocal(self, value: Constant | Measured) -> Constant | Measured:
        if isinstance(value, Constant):
            if value.value == 0:
                raise InputError("this divides by zero; change the divisor")
            return Constant(1 / Fraction(value.value), "number")
        program = self._program
        size = program.apply("max", value.id, self._times(value.id, -1))
        # The sign is undefined at zero, and so is whatever is made of it.
        numerator = self._times(program.apply("//", value.id, size), value.denominator)
        if value.divisor is not None:
            numerator = program.apply("*", numerator, value.divisor)
        return Measured(numerator, "number", divisor=size)

    def negative(self, value: Typed) -> Typed:
        return self.fold("*", [Constant(-1, "number"), value])

    def compare(self, op: str, left: Typed, right: Typed) -> Typed:
        if not _has_draw([left, right]):
            holds = COMPARISONS[op]

            def of_one_card(a: Any, b: Any) -> bool:
                return _is_present(a) and _is_present(b) and holds(a, b)

            return self._for_each_card(of_one_card, "bool", left, right)
        # The engine has only `==` and `<`.
        first, second = (right, left) if op in (">", "<=") else (left, right)
        if op in ("==", "!="):
            result = Measured(self._program.apply("==", *self._aligned([left, right])[0]), "bool")
        else:
            result = self._less(first, second)
        return self.negated(result) if op in ("!=", "<=", ">=") else result

    def _less(self, left: Any, right: Any) -> Measured:
        """Among several hands, `a > max(b, c)` is `a > b and a > c`, which `b` alone may settle."""
        (low, high), _, _ = self._aligned([left, right])
        pairs, needs_all = [(low, high)], True
        if self._has_parts and isinstance(left, Measured) and left.choice and left.id == low:
            pairs, needs_all = [(each, high) for each in left.choice[1]], left.choice[0] == "max"
        elif self._has_parts and isinstance(right, Measured) and right.choice and right.id == high:
            pairs, needs_all = [(low, each) for each in right.choice[1]], right.choice[0] == "min"
        tests = [Measured(self._program.apply("<", *pair), "bool") for pair in pairs]
        result = self.all_of(tests) if needs_all else self.any_of(tests)
        assert isinstance(result, Measured)
        return result

    def choose(self, condition: Typed, then: Typed, otherwise: Typed) -> Typed:
        type: Type = then.type if then.type == otherwise.type else "number"
        if not _has_draw([condition, then, otherwise]):
            return self._for_each_card(
                lambda holds, a, b: a if holds else b, type, condition, then, otherwise
            )
        return self._choose_draws(type, condition, then, otherwise)

    def _choose_draws(self, type: Type, *values: Any) -> Measured:
        """Each branch keeps its own divisor, since the other's may be zero."""
        program = self._program
        test, *branches = map(self.measured, values)
        ids, denominator, _ = self._aligned([each._replace(divisor=None) for each in branches])
        divisor = None
        if any(each.divisor is not None for each in branches):
            own = (program.constant(1) if b.divisor is None else b.divisor for b in branches)
            divisor = program.apply("if", test.id, *own)
        chosen = program.apply("if", test.id, *ids)
        return Measured(chosen, type, denominator, divisor=divisor, order=branches[0].order)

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
        """With one code for each answer. What came of the lowest of no cards is `INFINITY`."""
        program, answer = self._program, value
        if value.divisor is not None:
            scaled = program.apply("//", self._times(value.id, _QUOTIENT_SCALE), value.divisor)
            answer = Measured(scaled, "number", value.denominator * _QUOTIENT_SCALE, "quotient")
        if value.type != "number" or not self.may_be_infinite(value.id):
            return answer
        settled = program.apply(
            "if", self._is_vast(value.id), program.constant(INFINITY), answer.id
        )
        return answer._replace(id=settled)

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

    def _aligned(self, values: Sequence[Any]) -> tuple[list[int], int, int | None]:
        """The values as numerators over one denominator and one divisor."""
        numbers = [self.measured(value) for value in values]
        common = _checked(lcm(*(number.denominator for number in numbers)))
        ids = [self._times(number.id, common // number.denominator) for number in numbers]
        divisors = list(dict.fromkeys(n.divisor for n in numbers if n.divisor is not None))
        if not divisors:
            return ids, common, None
        ids = [
            self._program.fold("*", [own, *(each for each in divisors if each != number.divisor)])
            for own, number in zip(ids, numbers, strict=True)
        ]
        return ids, common, self._program.fold("*", divisors)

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
        if op in ("/", "//", "%") and cell == 0:
            return None
        result = _checked(FUNCTIONS[op](result, cell))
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
