"""Refuses comparisons that were surely meant otherwise, such as those that can never hold."""

import ast
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.wording import counted
from everyhand._questions import advice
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
    if column.type == "bool" and most <= 1 and _is_above_one(op, number):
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


def refuse_chain_of_unequals(reader: "Reader", node: ast.Compare) -> None:
    """`a != b != c` would hold where `a` equals `c`."""
    if len(node.ops) > 1 and all(isinstance(op, ast.NotEq) for op in node.ops):
        first, last = reader.source.of(node.left), reader.source.of(node.comparators[-1])
        raise InputError(
            f"this never compares {first} with {last}; compare each pair that must differ, "
            "and join them with and"
        )


def refuse_range_of_names(reader: "Reader", left: Side, right: Side) -> None:
    """`in (least-most)` would be one number, their difference."""
    match right.node:
        case ast.BinOp(low, ast.Sub(), high) if not isinstance(right.value, Range):
            subject, text, start, end = map(reader.source.of, (left.node, right.node, low, high))
            reader.fail(
                right.node,
                f"{text} reads as a range or as a subtraction; write "
                f"{start} <= {subject} <= {end}, or {subject} == {text}",
            )


def refuse_count_of_truth(
    reader: "Reader", op: str, side: Side, value: Typed, other: Typed
) -> None:
    """`has(set(2)) >= 2` and `pair == 2` were meant to count."""
    # A script's variable is left alone, since it may hold a number later.
    if not isinstance(side.value, Word) and not isinstance(side.node, ast.Call):
        return
    if not isinstance(value, Measured) or value.type != "bool":
        return
    if isinstance(other, Constant) and other.type == "number" and _is_above_one(op, other.value):
        raise InputError(
            f"{reader.source.of(side.node)} is true or false, so it is never above 1; ask for "
            "several groups as in has(2 * GROUP), or count them with ways(GROUP)"
        )


def _is_above_one(op: str, number: float) -> bool:
    return number > 1 or (number == 1 and op in (">", "<="))


def refuse_part_as_value(reader: "Reader", op: str, left: Side, right: Side) -> None:
    """`me == A` would also pass every card that is neither."""
    tests = [v for v, _ in (left, right) if isinstance(v, Column) and v.type == "bool"]
    if op not in ("==", "!=") or len(tests) < 2 or sum(map(reader.is_part, tests)) != 1:
        return
    part, kind = (left, right) if reader.is_part(tests[0]) else (right, left)
    place, test = advice.operand(reader, part.node), advice.operand(reader, kind.node)
    wanted = test if op == "==" else f"not {test}"
    raise InputError(f"{place} picks cards, and has no value; write count({place} and {wanted})")
