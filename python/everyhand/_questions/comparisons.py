"""Reads one comparison, in which a word takes its meaning from the other side."""

import ast
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._questions import advice, showdown, slips, text_comparisons
from everyhand._questions.ambiguities import is_amount
from everyhand._questions.arithmetic import shape_code
from everyhand._questions.operators import tested
from everyhand._questions.values import BLANK, Column, Constant, Measured, Range, Side, Typed, Word

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader

EMPTY = Word("", is_quoted=True)
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def compared(
    reader: "Reader", op: str, left: Side, right: Side, *, is_listed: bool = False
) -> Typed:
    if _clarity(reader, right) > _clarity(reader, left):
        left, right, op = right, left, _MIRRORED[op]
    first = own_meaning(reader, left) or reader.as_typed(*left)
    if isinstance(right.value, Range):
        slips.refuse_range(reader, op, first, left.node, right.value, right.node)
    if isinstance(first, Column) and first.attribute and right.value == EMPTY:
        return _is_blank(op, first)
    second = own_meaning(reader, right)
    if second is None and isinstance(right.value, Word):
        if isinstance(first, Column) and first.type == "text":
            with reader.at(right.node):
                if not is_listed:
                    text_comparisons.refuse_whole_or_word(
                        reader, op, first, [right.value], left.node
                    )
                return text_comparisons.has_value(reader, op, first, right.value)
        second = word_beside(reader, first, right.value, right.node)
    second = second or reader.as_typed(*right)
    slips.refuse_count_of_truth(reader, op, left, first, second)
    slips.refuse_part_as_value(reader, op, Side(first, left.node), Side(second, right.node))
    first, second = showdown.comparable(reader, [first, second])
    first, second = reader.alike([first, second], [left.node, right.node])
    _check_types(reader, op, Side(first, left.node), Side(second, right.node))
    if isinstance(first, Column) and isinstance(second, Constant) and not reader.assumed:
        slips.refuse_misreading(reader, op, Side(first, left.node), second, right.node)
    are_of_card = isinstance(first, Column) and isinstance(second, Column)
    # As in `wood > ore`, where a cell may mention each several times.
    compares_mentions = are_of_card and (is_amount(first) or is_amount(second))
    if compares_mentions or "number" in (first.type, second.type):
        first, second = reader.as_number(first, left.node), reader.as_number(second, right.node)
    return tested(reader, op, first, second)


def _is_blank(op: str, column: Column) -> Column:
    """`colors == ""`, or with `!=` the opposite."""
    if op not in ("==", "!="):
        raise InputError("a blank has no order; compare it with == or !=")
    are_blank = (cell is None or cell is BLANK for cell in column.cells)
    return Column([is_blank == (op == "==") for is_blank in are_blank], "bool")


def _clarity(reader: "Reader", side: Side) -> int:
    """The clearer side of a comparison says how to read the other."""
    if own_meaning(reader, side) is not None:
        return 2
    return 1 if isinstance(side.value, Word) else 0


def own_meaning(reader: "Reader", side: Side) -> Typed | None:
    """None for a side that is only a value of the other: a word, a range or a constant."""
    value, node = side
    if isinstance(value, Range | Constant):
        return None
    if not isinstance(value, Word):
        return reader.as_typed(value, node)
    return reader.attribute_named(value)


def word_beside(reader: "Reader", other: Typed, word: Word, node: ast.expr) -> Typed:
    plain = plain_name(word.text)
    if other.type == "bool" and plain in ("yes", "no"):
        return Constant(plain == "yes", "bool")
    if other.type == "number" and not isinstance(other, Constant):
        return reader.as_rank(word) or reader.as_typed(word, node)
    if other.type != "text":
        return reader.as_typed(word, node)
    measure = other.measure if isinstance(other, Measured) else None
    with reader.at(node):
        if measure == "best":
            return Constant(str(reader.measures.in_force(word.text)), "text")
        if measure == "shape" and shape_code(word.text) is None:
            raise InputError('a shape has its sizes largest first and no zeros, as in "5-4-4"')
    return Constant(word.text, "text")


def _check_types(reader: "Reader", op: str, left: Side, right: Side) -> None:
    first, second = left.value, right.value
    assert isinstance(first, Typed)
    assert isinstance(second, Typed)
    measures = [value.measure for value in (first, second) if isinstance(value, Measured)]
    if (first.type == "text") != (second.type == "text"):
        text, number = (left, right) if first.type == "text" else (right, left)
        fix = 'write a shape as "4-4-3-2"' if "shape" in measures else "put text in quotes"
        raise InputError(
            f"{reader.source.of(text.node)} is text, but {reader.source.of(number.node)} is a "
            f"number; {advice.for_stray_cell(first, second) or fix}"
        )
    if first.type == "text" and op not in ("==", "!=") and "best" not in measures:
        raise InputError("text has no order; compare it with == or in")
