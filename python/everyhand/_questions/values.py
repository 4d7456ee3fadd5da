"""The kinds of value that an expression can have.

A value of one card is worked out at once for every form, and is a `Column`. A value of the draw is
an expression of the engine's program, and is `Measured`. The engine has only integers, so a draw's
number carries a denominator, and its text is coded as a number.
"""

import ast
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from everyhand._cards.card import Card

if TYPE_CHECKING:
    from everyhand._questions.reader import Value
    from everyhand._questions.text_columns import TextColumn

Type = Literal["bool", "number", "text", "strength"]

# Every number that a question names is smaller.
LARGEST = 10**30


class _Blank:
    """An empty cell of a sheet. It is 0 in `+` and `-`, and elsewhere a value that a card lacks."""

    def __bool__(self) -> bool:
        return False


BLANK = _Blank()


class Constant(NamedTuple):
    value: Any
    type: Type


class Column(NamedTuple):
    """A value of one card: a cell for each form, which is None where the card lacks the value."""

    cells: Sequence[Any]
    type: Type
    # Which attribute it is, if it is just that.
    attribute: str | None = None
    # For an attribute of text, what its cells hold.
    text: "TextColumn | None" = None
    # For a test of a tag or a word, how often each form mentions it.
    mentions: Sequence[int] | None = None
    # A cell such as `2 wood`, whose one mention may stand for several.
    numbered_cell: str | None = None
    # For a test of a tag or a word, the attribute in which it was found.
    word_of: str | None = None
    # For what `and` or `or` gave, an operand that had an amount, as it was written.
    lost_amount: str | None = None
    # For a test, the values that some attributes must have in any card that passes it.
    requires: Mapping[str, frozenset[Hashable]] = {}


class Beyond(NamedTuple):
    """The expressions that say where a value is above every number, or below. See `infinity`."""

    above: int
    below: int


class Measured(NamedTuple):
    """A value of the draw. `id` is its expression in the program."""

    id: int
    type: Type
    denominator: int = 1
    # "shape" or "best", where it is just that.
    measure: str | None = None
    # An expression above 0 that it is divided by too, after a division by a value of the draw.
    divisor: int | None = None
    # For what `min` or `max` gave: that name, and the values among which it chose.
    choice: tuple[str, tuple[Any, ...]] | None = None
    # For a strength: the tests of its `order=`, and its cards if it is that of a typed hand.
    order: tuple[int, ...] = ()
    typed_hand: tuple[Card, ...] = ()
    # For what may come of the lowest of no cards. Where it does, `id` means nothing.
    beyond: Beyond | None = None
    # For an answer with a divisor, the largest that its code allows for. See `quotients`.
    largest_divisor: int = 0
    # For a shape: the numbers of cards that it can have.
    sizes: range | None = None

    @property
    def is_whole(self) -> bool:
        return self.denominator == 1 and self.divisor is None


Typed = Constant | Column | Measured


class Word(NamedTuple):
    """Its meaning depends on what it stands beside."""

    text: str
    is_quoted: bool


class Range(NamedTuple):
    """Two plain numbers or ranks with a dash between them, which a comparison reads as a range."""

    low: Constant
    high: Constant
    # What it is anywhere else.
    difference: Typed


class Side(NamedTuple):
    """One operand of a comparison, and where it is written."""

    value: "Value"
    node: ast.expr
