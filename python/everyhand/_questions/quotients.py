"""Codes a division by a value of the draw as one integer, from which it can be found again.

Fractions whose denominators are at most `d` lie at least `1 / d**2` apart. So a quotient that is
rounded to half of that keeps its place in the order, and is the nearest such fraction to its code.
"""

from fractions import Fraction
from functools import cache

from everyhand._base.errors import InputError
from everyhand._questions.program import Program

# The engine has 127 bits, for the square of this and a numerator.
_LARGEST_DIVISOR = 2**40
_TOO_FINE = 2**127 - 2


def coded(program: Program, numerator: int, divisor: int, most_cards: int) -> tuple[int, int]:
    """The expression of the code, and the largest divisor that it allows for."""
    bound = max(1, _bound(program, divisor, most_cards))
    largest = min(bound, _LARGEST_DIVISOR)
    scaled = program.apply("*", numerator, program.constant(_scale(largest)))
    code = program.apply("//", scaled, divisor)
    if bound > largest:
        is_too_fine = program.apply("<", program.constant(largest), divisor)
        code = program.apply("if", is_too_fine, program.constant(_TOO_FINE), code)
    return code, largest


def decoded(code: int, largest_divisor: int) -> Fraction:
    if code == _TOO_FINE:
        raise InputError(
            "an answer needs a divisor of over 12 digits, so it cannot be exact; "
            "round it with //, or compare it"
        )
    return Fraction(code, _scale(largest_divisor)).limit_denominator(largest_divisor)


def _scale(largest_divisor: int) -> int:
    return 2 * largest_divisor**2


def _bound(program: Program, root: int, most_cards: int) -> int:
    """No value of the expression is further from 0. Past `_LARGEST_DIVISOR` it may be anything."""
    unknown = _LARGEST_DIVISOR + 1

    @cache
    def bound(expr: int) -> int:
        return min(worked_out(*program.exprs[expr]), unknown)

    def worked_out(op: str, first: object, second: object = None) -> int:
        match op, first, second:
            case "constant", int(value), _:
                return abs(value)
            case "==" | "<", _, _:
                return 1
            case "+" | "-", (int(left), int(right)), _:
                return bound(left) + bound(right)
            case "*", (int(left), int(right)), _:
                return bound(left) * bound(right)
            case "min" | "max" | "//" | "%" | "if", (*_, int(left), int(right)), _:
                return max(bound(left), bound(right))
            case "sum", tuple(cells), int(top):
                return max((abs(cell or 0) for cell in cells), default=0) * min(top, most_cards)
            case "distinct" | "most", _, _:
                return most_cards
            case "has", tuple(lists), _:
                return len(lists)
            case "ways", _, _:
                return 1 << most_cards
        return unknown

    # Operands come first, so in this order nothing recurses deeply.
    for expr in sorted(program.needed([root], with_conditions=False)):
        bound(expr)
    return bound(root)
