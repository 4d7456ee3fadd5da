"""Operators on constants, on the values of cards, and on the values of the draw."""

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

from everyhand._base.errors import InputError
from everyhand._questions import infinity, quotients
from everyhand._questions.forms import Forms
from everyhand._questions.infinity import UNORDERED, Infinities, is_infinite
from everyhand._questions.program import Program
from everyhand._questions.values import BLANK, LARGEST, Column, Constant, Measured, Type, Typed

# The code of an answer that comes of the lowest of no cards. It is the largest, so it comes last.
_NO_NUMBER = 2**127 - 1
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

    def __init__(self, program: Program, forms: Forms, most_cards: int) -> None:
        self._most_cards, self._infinities = most_cards, Infinities(program)
        # The code that each float stands for, by the expression of its question.
        self._floats: dict[tuple[int, int, float], int] = {}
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
        if code == _NO_NUMBER:
            return None
        if not question.is_whole:
            return self._as_float(question, code)
        if not -(2**63) <= code < 2**63:
            raise InputError("an answer has over 18 digits; divide it with //, or compare it")
        return code

    def place_of(self, text: str) -> int:
        """For sorting an answer: shapes by their codes, and other text as it was first met."""
        return shape_code(text) or self._texts.index(text) if text else 0

    def _as_float(self, question: Measured, code: int) -> float:
        largest = question.largest_divisor
        number = float(
            (quotients.decoded(code, largest) if largest else code) / question.denominator
        )
        if self._floats.setdefault((question.id, question.denominator, number), code) != code:
            raise InputError(
                "two answers differ only past their 15th digit; round them with //, or compare them"
            )
        return number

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
        if op in ("/", "//", "%") and isinstance(values[1], Measured):
            values = [values[0], self._infinities.as_divisor(values[1])]
        result = self._fold_numbers(op, values, type)
        if not _may_be_infinite(values):
            return result
        beyond = self._infinities.after(op, list(map(self.measured, values)))
        return result._replace(beyond=beyond)

    def _fold_numbers(self, op: str, values: Sequence[Any], type: Type) -> Measured:
        if op == "/":
            return self._product([values[0], self._reciprocal(values[1])])
        if op == "*":
            return self._product(values)
        ids, denominator, divisor = self._aligned(values)
        if op in ("min", "max") and _may_be_infinite(values):
            result = self._infinities.extreme(op, list(map(self.measured, values)), ids)
        else:
            result = self._program.fold(op, ids)
        if op == "//":
            return Measured(result, type)
        choice = (op, tuple(map(self.measured, values))) if op in ("min", "max") else None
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
        return self._compare_draws(op, left, right)

    def _compare_draws(self, op: str, *sides: Any) -> Typed:
        left, right = map(self.measured, sides)
        # The engine has only `==` and `<`.
        first, second = (right, left) if op in (">", "<=") else (left, right)
        result = self._test("==", left, right) if op in ("==", "!=") else self._less(first, second)
        if op in ("!=", "<=", ">="):
            result = self._choose_draws("bool", result, FALSE, TRUE)
        if _may_be_infinite(sides):
            return Measured(self._infinities.if_ordered(left, right, result.id), "bool")
        return result

    def _less(self, left: Measured, right: Measured) -> Measured:
        """Among several hands, `a > max(b, c)` is `a > b and a > c`, which `b` alone may settle."""
        pairs, needs_all = [(left, right)], True
        if self._has_parts and left.choice:
            pairs, needs_all = [(each, right) for each in left.choice[1]], left.choice[0] == "max"
        elif self._has_parts and right.choice:
            pairs, needs_all = [(left, each) for each in right.choice[1]], right.choice[0] == "min"
        tests = [self._test("<", *pair) for pair in pairs]
        result = self.all_of(tests) if needs_all else self.any_of(tests)
        assert isinstance(result, Measured)
        return result

    def _test(self, op: str, left: Measured, right: Measured) -> Measured:
        test = self._program.apply(op, *self._aligned([left, right])[0])
        if _may_be_infinite([left, right]):
            test = self._infinities.compared(op, left, right, test)
        return Measured(test, "bool")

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
        condition, *branches = map(self.measured, values)
        test = self._infinities.holds(condition)
        ids, denominator, _ = self._aligned([each._replace(divisor=None) for each in branches])
        divisor = None
        if any(each.divisor is not None for each in branches):
            own = (program.constant(1) if b.divisor is None else b.divisor for b in branches)
            divisor = program.apply("if", test, *own)
        chosen = program.apply("if", test, *ids)
        beyond = self._infinities.chosen(test, *branches)
        return Measured(
            chosen, type, denominator, divisor=divisor, order=branches[0].order, beyond=beyond
        )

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

    def as_answer(self, value: Measured) -> Measured:
        """With one code for each answer, in ascending order."""
        program, code, largest = self._program, value.id, 0
        if value.divisor is not None:
            code, largest = quotients.coded(program, code, value.divisor, self._most_cards)
        if value.beyond is not None:
            lacks = self._infinities.is_no_number(value)
            code = program.apply("if", lacks, program.constant(_NO_NUMBER), code)
        return value._replace(id=code, beyond=None, largest_divisor=largest)

    def _for_each_card(
        self, function: Callable[..., Any], type: Type, *values: Any
    ) -> Constant | Column:
        if any(isinstance(value, Column) for value in values):
            # Most forms share their cells with others.
            once_each = lru_cache(maxsize=None, typed=True)(function)
            return Column(list(map(once_each, *map(self._raw_cells, values))), type)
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
        if is_infinite(result) or is_infinite(cell):
            result = infinity.of_cells(op, FUNCTIONS[op], result, cell)
        else:
            result = _checked(FUNCTIONS[op](result, cell))
    return result


def _is_present(cell: object) -> bool:
    return cell is not None and cell is not BLANK and cell is not UNORDERED


def _has_draw(values: Sequence[Typed]) -> bool:
    return any(isinstance(value, Measured) for value in values)


def _may_be_infinite(values: Sequence[Typed]) -> bool:
    return any(isinstance(value, Measured) and value.beyond for value in values)


def _checked(number: Any) -> Any:
    if abs(number.numerator) >= LARGEST or number.denominator >= LARGEST:
        raise InputError("this needs numbers of over 30 digits; use smaller ones")
    return number


def exact(number: int | float) -> int | Fraction:
    """A typed decimal is taken as it is written."""
    if not abs(number) < LARGEST:
        raise InputError("a number has at most 30 digits; use a smaller one")
    return Fraction(repr(number)) if isinstance(number, float) else number
