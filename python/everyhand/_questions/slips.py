"""Refuses comparisons that cannot hold as written, and were surely meant otherwise."""

import ast
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.wording import counted
from everyhand._questions.arithmetic import COMPARISONS, shape_code
from everyhand._questions.values import BLANK, Column, Constant, Measured, Range, Side, Typed, Word

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader


def refuse_shape_of_other_size(reader: "Reader", measure: Side, other: Side) -> None:
    possible = measure.value.sizes if isinstance(measure.value, Measured) else None
    # A file's definitions and categories serve draws of any size.
    if possible is None or not (reader.forms.parts or reader.source.field.option == "question"):
        return
    items = other.value if isinstance(other.value, list) else [other.value]
    shapes = [item.text for item in items if isinstance(item, Word) and shape_code(item.text)]
    sizes = {shape: sum(map(int, shape.split("-"))) for shape in shapes}
    # One slip makes two sizes. A list with more is written to serve several draws.
    if len(set(sizes.values())) > 2:
        return
    for shape, size in sizes.items():
        if size not in possible:
            limit = f"{'' if len(possible) == 1 else 'at most '}{possible[-1]}"
            reader.fail(
                other.node,
                f'"{shape}" has {counted(size, "card")}, but {reader.source.of(measure.node)} has '
                f"{limit}; correct its sizes",
            )


def refuse_range(
    reader: "Reader", op: str, other: Typed, other_node: ast.expr, ends: Range, node: ast.expr
) -> None:
    """Only `>= 60 - 7` and its like are plainly subtractions."""
    is_subtraction = isinstance(ends.difference, Constant) and ends.low.value >= ends.high.value
    if other.type == "text" or (is_subtraction and op not in ("==", "!=")):
        return
    low, high = sorted([ends.low.value, ends.high.value])
    subject = reader.source.of(other_node)
    reader.fail(
        node,
        f"{reader.source.of(node)} reads as a range or as a subtraction; write "
        f"{float(low):g} <= {subject} <= {float(high):g}, or the one number that you mean",
    )


def refuse_misreading(
    reader: "Reader", op: str, left: Side, constant: Constant, node: ast.expr
) -> None:
    """Comparisons that no card passes, and that were surely meant otherwise."""
    column, number = left.value, constant.value
    assert isinstance(column, Column)
    if constant.type != "number":
        return
    subject = reader.source.of(left.node)
    most = max(column.mentions or [1])
    if column.type == "bool" and most <= 1 and (number > 1 or (number == 1 and op in (">", "<="))):
        raise InputError(
            f"{subject} is a test of one card, so it is never above 1; to count the cards that "
            f"pass, write count({subject}) {op} {reader.source.of(node)}"
        )
    asks_for_zero = (op, number) in (("==", 0), ("<=", 0), ("<", 1))
    if asks_for_zero and BLANK in column.cells:
        holds = COMPARISONS[op]
        if not any(holds(c, number) for c in column.cells if c is not None and c is not BLANK):
            raise InputError(
                f"no card has 0 for {subject}, but some have a blank, which no comparison "
                f"passes; to count those, write not {subject}"
            )
    if column is reader.words.rank and (op, number) == ("==", 1):
        ace = reader.words.rank_value("ace")
        if ace and ace in column.cells and 1 not in reader.words.rank_values:
            raise InputError(f"no rank is 1, since an ace is {ace}; write A")
