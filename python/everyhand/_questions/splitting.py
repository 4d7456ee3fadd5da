"""Lets a measure of the draw stand in a test of one card, as in `count(cost <= count(land))`.

The engine knows only tests that depend on the card alone. So the outer measure is read again for
each value that the inner one can have, and the draw picks among the results:

    count(cost <= 0) if count(land) <= 0 else count(cost <= 1) if count(land) <= 1 else ...
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import InputError
from everyhand._questions.arithmetic import FUNCTIONS
from everyhand._questions.infinity import INFINITE_CELLS
from everyhand._questions.program import Program
from everyhand._questions.syntax import Source
from everyhand._questions.values import Column, Constant, Measured

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader, Value

_MOST_VALUES = 400
MOST_READINGS = 2_000


class MixedError(Exception):
    """A value of the draw stands beside a value of one card. The measure around them catches it."""

    def __init__(self, expr: int, column: Column, node: ast.expr, source: Source) -> None:
        super().__init__()
        # The first is of the draw. The others say which value of a card it was, for an error.
        self.expr, self.column, self.node, self.source = expr, column, node, source


def assumed_value(
    value: Measured, assumed: Mapping[int, int], column: Column, node: ast.expr, source: Source
) -> Constant:
    """What a value of the draw is in the case that is being read."""

    def known(expr: int) -> int:
        if expr not in assumed:
            raise MixedError(expr, column, node, source)
        return assumed[expr]

    beyond = tuple(map(known, value.beyond or ()))
    if any(beyond):
        return Constant(INFINITE_CELLS[beyond], "number")
    numerator = known(value.id)
    # With a divisor of 0 the value is undefined, and so is whatever is picked by it.
    divisor = 1 if value.divisor is None else known(value.divisor) or 1
    number = Fraction(numerator, value.denominator * divisor)
    return Constant(number.numerator if number.denominator == 1 else number, value.type)


def by_cases(reader: "Reader", read: Callable[[], "Value"]) -> "Value":
    """What `read` gives, for whatever values the measures within it have."""
    try:
        return read()
    except MixedError as mixed:
        expr = mixed.expr
    values = sorted(possible_values(reader.program, expr, reader.most_cards)) or [0]
    reader.readings += len(values)
    if reader.readings > MOST_READINGS:
        raise _too_many_values()
    cases: list[tuple[int, Any]] = []
    for value in values:
        reader.assumed[expr] = value
        try:
            cases.append((value, by_cases(reader, read)))
        finally:
            del reader.assumed[expr]
    if not isinstance(cases[0][1], Measured):
        raise InputError("this group depends on a measure of the draw; define its has instead")
    return picked(reader, Measured(expr, "number"), cases)


def picked(reader: "Reader", inner: Measured, cases: Sequence[tuple[int, Measured]]) -> Measured:
    """The result of the case that `inner` has. The cases are in ascending order."""
    # Of values in a row that give one result, only the last need be told from the next.
    runs = [list(run)[-1] for _, run in groupby(cases, key=lambda case: case[1])]
    return _picked(reader, inner, runs)


def _picked(reader: "Reader", inner: Measured, cases: Sequence[tuple[int, Measured]]) -> Measured:
    if len(cases) == 1:
        return cases[0][1]
    arithmetic, half = reader.arithmetic, len(cases) // 2
    is_low = arithmetic.compare("<=", inner, Constant(cases[half - 1][0], "number"))
    low, high = _picked(reader, inner, cases[:half]), _picked(reader, inner, cases[half:])
    either = arithmetic.choose(is_low, low, high)
    assert isinstance(either, Measured)
    return either._replace(measure=low.measure)


def possible_values(
    program: Program, root: int, most_cards: int, given: Mapping[int, set[int]] | None = None
) -> set[int]:
    """All that the expression can give, and perhaps some more. Those of some are `given`."""
    known = dict(given or {})

    def values(expr: int) -> set[int]:
        if expr not in known:
            known[expr] = worked_out(*program.exprs[expr])
            if len(known[expr]) > _MOST_VALUES:
                raise _too_many_values()
        return known[expr]

    def worked_out(op: str, first: object, second: object = None) -> set[int]:
        match op, first, second:
            case "constant", int(value), _:
                return {value}
            case "==" | "<", _, _:
                return {0, 1}
            case "if", (_, int(then), int(otherwise)), _:
                return values(then) | values(otherwise)
            case "sum", tuple(cells), int(top):
                return _sums({cell or 0 for cell in cells}, min(top, most_cards))
            case "distinct" | "most", _, _:
                return set(range(most_cards + 1))
            case "has", tuple(lists), _:
                return set(range(len(lists) + 1))
            case "ways", _, _ if 2**most_cards <= _MOST_VALUES:
                return set(range(2**most_cards))
            case _, (int(left), int(right)), _ if op in FUNCTIONS:
                divisors = values(right) - {0} if op in ("//", "%") else values(right)
                return {FUNCTIONS[op](a, b) for a in values(left) for b in divisors}
        raise _too_many_values()

    return values(root)


def _sums(values: set[int], cards: int) -> set[int]:
    """Of up to so many cards."""
    sums = {0}
    for _ in range(cards):
        sums |= {total + value for total in sums for value in values}
        if len(sums) > _MOST_VALUES:
            raise _too_many_values()
    return sums


def _too_many_values() -> InputError:
    return InputError(
        "a measure of the draw within this one can have too many values; compare it with a "
        "number first, or use count, highest or lowest there"
    )
