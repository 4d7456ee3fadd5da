"""The lowest of no cards, which is above every number, and what arithmetic makes of it.

No integer could stand for it, since a division or a difference would bring it back among the
numbers. So a value of the draw carries two tests, of whether it is above every number and whether
it is below. Both hold where it is neither large nor small, as for the difference of two of them.
A card's value, which is worked out in Python, is an infinite float or `UNORDERED`.
"""

from collections.abc import Callable, Sequence
from math import inf, isnan
from typing import TYPE_CHECKING, Any

from everyhand._questions.program import Program
from everyhand._questions.values import Beyond, Measured

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader


class _Unordered(float):
    """Like a value that a card lacks, it passes no test."""

    def __bool__(self) -> bool:
        return False


UNORDERED = _Unordered("nan")
# By whether it is above every number, and whether it is below.
INFINITE_CELLS: dict[tuple[int, ...], float] = {(1, 0): inf, (0, 1): -inf, (1, 1): UNORDERED}


def is_infinite(cell: object) -> bool:
    return isinstance(cell, float)


def of_cells(op: str, function: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """An operator on two cells, of which at least one is infinite."""
    is_division = op in ("/", "//")
    if UNORDERED in (left, right) or op == "%" or (is_division and is_infinite(right)):
        return UNORDERED
    result = left * right if is_division else function(left, right)
    return UNORDERED if isnan(result) else result


class Infinities:
    """Builds those tests. Every integer here is an expression of the program."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def of(self, value: Measured) -> Beyond:
        return value.beyond or Beyond(self._program.constant(0), self._program.constant(0))

    def _if_possible(self, above: int, below: int) -> Beyond | None:
        program = self._program
        is_never = program.is_always(program.any(above, below), truth=False)
        return None if is_never else Beyond(above, below)

    def is_no_number(self, value: Measured) -> int:
        return self._program.any(*self.of(value))

    def is_unordered(self, value: Measured) -> int:
        return self._program.all(*self.of(value))

    def holds(self, test: Measured) -> int:
        """As a condition."""
        program = self._program
        if test.beyond is None:
            return test.id
        return program.pick(
            self.is_no_number(test), program.negated(self.is_unordered(test)), test.id
        )

    def as_divisor(self, value: Measured) -> Measured:
        """Nothing comes of dividing by what is no number, not even an error."""
        program = self._program
        if value.beyond is None:
            return value
        lacks = self.is_no_number(value)
        nonzero = program.pick(lacks, program.constant(1), value.id)
        return value._replace(id=nonzero, beyond=Beyond(lacks, lacks))

    def after(self, op: str, values: Sequence[Measured]) -> Beyond | None:
        """Where the result of an operator is beyond the numbers. A divisor is `as_divisor`."""
        program = self._program
        aboves, belows = zip(*map(self.of, values), strict=True)
        if op == "+":
            return Beyond(program.any(*aboves), program.any(*belows))
        if op == "-":
            return Beyond(program.any(aboves[0], belows[1]), program.any(belows[0], aboves[1]))
        if op in ("min", "max"):
            unordered = program.any(*map(self.is_unordered, values))
            if op == "min":
                return self._if_possible(
                    program.any(program.all(*aboves), unordered), program.any(*belows)
                )
            return self._if_possible(
                program.any(*aboves), program.any(program.all(*belows), unordered)
            )
        lacks = program.any(*aboves, *belows)
        if op == "%":
            return Beyond(lacks, lacks)
        (plus, minus), (other_plus, other_minus) = map(self._signs, values)
        positive = program.any(program.all(plus, other_plus), program.all(minus, other_minus))
        negative = program.any(program.all(plus, other_minus), program.all(minus, other_plus))
        return Beyond(program.all(lacks, positive), program.all(lacks, negative))

    def _signs(self, value: Measured) -> tuple[int, int]:
        """Whether it is positive, and whether negative. Zero is both, as what is unordered is."""
        program, zero = self._program, self._program.constant(0)
        number = program.value_of(value.id)
        if number is not None:
            plus, minus = program.constant(number >= 0), program.constant(number <= 0)
        else:
            plus = program.negated(program.apply("<", value.id, zero))
            minus = program.negated(program.apply("<", zero, value.id))
        lacks, (above, below) = self.is_no_number(value), self.of(value)
        return program.pick(lacks, above, plus), program.pick(lacks, below, minus)

    def extreme(self, op: str, values: Sequence[Measured], ids: Sequence[int]) -> int:
        """`min` or `max` of the numerators `ids`, among the values that are numbers."""
        program = self._program
        if len(ids) == 1:
            return ids[0]
        half = len(ids) // 2
        left = self.extreme(op, values[:half], ids[:half])
        right = self.extreme(op, values[half:], ids[half:])
        left_lacks = program.all(*map(self.is_no_number, values[:half]))
        right_lacks = program.all(*map(self.is_no_number, values[half:]))
        both = program.apply(op, left, right)
        return program.pick(left_lacks, right, program.pick(right_lacks, left, both))

    def chosen(self, test: int, then: Measured, otherwise: Measured) -> Beyond | None:
        if not (then.beyond or otherwise.beyond):
            return None
        pairs = zip(self.of(then), self.of(otherwise), strict=True)
        return Beyond(*(self._program.pick(test, *pair) for pair in pairs))

    def compared(self, op: str, left: Measured, right: Measured, of_numbers: int) -> int:
        """`==` or `<`, of values that are not unordered. `of_numbers` is that test of numbers."""
        program = self._program
        (above, below), (other_above, other_below) = self.of(left), self.of(right)
        if op == "==":
            holds = program.any(program.all(above, other_above), program.all(below, other_below))
        else:
            holds = program.any(
                program.all(below, program.negated(other_below)),
                program.all(other_above, program.negated(above)),
            )
        return program.pick(program.any(above, below, other_above, other_below), holds, of_numbers)

    def if_ordered(self, left: Measured, right: Measured, comparison: int) -> int:
        program = self._program
        unordered = program.any(self.is_unordered(left), self.is_unordered(right))
        return program.pick(unordered, program.constant(0), comparison)


def total(
    reader: "Reader", name: str, cells: Sequence[Any], mask: int, top: int | None
) -> Measured:
    """`lowest`, or the sum of the `top` largest cells, of which some may be infinite."""
    measures, program = reader.measures, reader.program

    def cards(test: Callable[[Any], bool]) -> int:
        return mask & reader.forms.mask(map(test, cells))

    def at_least(least: int, among: int) -> int:
        if not among:
            return program.constant(0)
        return program.apply("<", program.constant(least - 1), measures.count(among).id)

    finite = mask & ~cards(is_infinite)
    found = (
        measures.lowest(cells, finite) if name == "lowest" else measures.total(cells, finite, top)
    )
    if finite == mask:
        return found
    unordered = at_least(1, cards(lambda cell: cell is UNORDERED))
    above = at_least(1, cards(lambda cell: cell == inf))
    below = at_least(1, cards(lambda cell: cell == -inf))
    if name == "lowest":
        above = program.all(Infinities(program).is_no_number(found), program.negated(below))
    elif top is not None:
        larger = cards(lambda cell: cell is not None and cell != -inf)
        below = program.all(below, program.negated(at_least(top, larger)))
    return found._replace(
        beyond=Beyond(program.any(above, unordered), program.any(below, unordered))
    )
