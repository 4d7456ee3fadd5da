"""The steps of a compiled script. Rust reads them by their class names and attributes.

Every integer is an expression of the question's program, a part, a variable or another step.
"""

import ast
from dataclasses import dataclass, field

from everyhand._base.errors import InputError
from everyhand._questions.values import Measured

DECK = 0


@dataclass(eq=False, kw_only=True)
class Step:
    # The statement or expression that an error points at.
    node: ast.stmt | ast.expr
    next: list[int] = field(default_factory=list)
    # For each of its measures, the parts that it reads.
    reads: list[frozenset[int]] = field(default_factory=list)

    @property
    def parts_read(self) -> frozenset[int]:
        return frozenset().union(*self.reads)


@dataclass(eq=False)
class Assign(Step):
    # Each variable, with its new value.
    values: list[tuple[int, int]]
    is_fraction: bool = False


@dataclass(eq=False)
class Branch(Step):
    """Goes to the first of `next` if the test holds."""

    test: int


@dataclass(eq=False)
class Deal(Step):
    """Lays cards face down."""

    part: int
    count: int
    # Whether it starts a deal with `until`, whose cards may be shuffled back.
    may_shuffle: bool = False


@dataclass(eq=False)
class Reveal(Step):
    part: int


@dataclass(eq=False)
class Redeal(Step):
    """Ends a deal with `until`, and turns up those of its parts that the test reads."""

    parts: list[int]
    test: int


@dataclass(eq=False)
class Move(Step):
    cards: int
    to: int
    count: int | None
    sources: frozenset[int]


@dataclass(eq=False)
class Pick(Step):
    cards: int
    to: int
    count: int
    may_take_fewer: bool


@dataclass(eq=False)
class Choose(Step):
    """Each of `next` assigns one of the options."""

    name: str
    options: list[Measured]
    # It gives the index of an option.
    rule: int | None
    labels: list[Measured] | None

    @property
    def values(self) -> list[int]:
        return [option.id for option in self.options]

    @property
    def chart(self) -> list[int] | None:
        return None if self.labels is None else [label.id for label in self.labels]


@dataclass(eq=False)
class Return(Step):
    numerator: int
    divisor: int
    given: int = 0
    labels: list[int] = field(default_factory=list)


@dataclass(eq=False)
class Fail(Step):
    """The error is raised only if a game can get here."""

    error: InputError


def expressions_of(step: Step) -> list[int]:
    """Those that bear on a game's result."""
    found: list[int | None] = []
    match step:
        case Assign():
            found += (value for _, value in step.values)
        case Branch() | Redeal():
            found = [step.test]
        case Deal():
            found = [step.count]
        case Move() | Pick():
            found = [step.cards, step.count]
        case Choose():
            found = [*step.values, step.rule]
        case Return():
            found = [step.numerator, step.divisor, step.given]
    return [expression for expression in found if expression is not None]


def reachable(steps: list[Step]) -> list[Step]:
    """Without the steps that no path leads to, and numbered afresh."""
    numbers: dict[int, int] = {}
    waiting = [0]
    while waiting:
        index = waiting.pop()
        if index not in numbers:
            numbers[index] = len(numbers)
            waiting += reversed(steps[index].next)
    for index in numbers:
        steps[index].next = [numbers[following] for following in steps[index].next]
    return [steps[index] for index in numbers]


def option_text(value: object) -> str:
    """An option of a `Choose`, as a table names it."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
