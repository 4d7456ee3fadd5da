"""Reads `in`, and the chains of comparisons in which it may stand."""

import ast
from itertools import pairwise
from typing import TYPE_CHECKING, NoReturn

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._questions import advice, slips, text_comparisons
from everyhand._questions.comparisons import EMPTY, compared, own_meaning, word_beside
from everyhand._questions.operators import all_of, any_of, tested
from everyhand._questions.syntax import SIGNS, without_last_comparison
from everyhand._questions.values import Column, Constant, Measured, Range, Side, Typed, Word

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader, Value


def comparison(reader: "Reader", node: ast.Compare) -> Typed:
    sides = [Side(reader.visit(each), each) for each in (node.left, *node.comparators)]
    if any(type(op) not in SIGNS for op in node.ops):
        raise InputError("questions have no is; write == or !=")
    _refuse_uncounted_chain(reader, node, sides)
    slips.refuse_chain_of_unequals(reader, node)
    tests: list[Typed] = []
    follows_in = False
    for op, (left, right) in zip(node.ops, pairwise(sides), strict=True):
        # In `land in type in hand`, it is the whole of `land in type` that is in the hand.
        subject = Side(tests.pop(), node.left) if follows_in else left
        slips.refuse_shape_of_other_size(reader, left, right)
        slips.refuse_shape_of_other_size(reader, right, left)
        if not advice.is_in(op):
            if follows_in:
                _refuse_uncounted(reader, node)
            tests.append(compared(reader, SIGNS[type(op)], left, right))
            continue
        tests.append(_membership(reader, subject, right, is_negated=isinstance(op, ast.NotIn)))
        follows_in = isinstance(tests[-1], Column)
    test = tests[0] if len(tests) == 1 else all_of(reader, tests, node.comparators)
    if isinstance(test, Column):
        reader.add_match(reader.source.of(node), test)
    return test


def _refuse_uncounted_chain(reader: "Reader", node: ast.Compare, sides: list[Side]) -> None:
    """`spades in north >= 5` would compare `north` alone with 5."""
    if all(map(advice.is_in, node.ops)):
        return
    for op, (left, right) in zip(node.ops, pairwise(sides), strict=True):
        if advice.is_in(op) and _are_tests(reader, left, right):
            _refuse_comparison_in_part(reader, node, sides)
            _refuse_uncounted(reader, node)


def _refuse_comparison_in_part(reader: "Reader", node: ast.Compare, sides: list[Side]) -> None:
    """`cost > 2 in me` would ask whether 2 is in that part."""
    if advice.is_in(node.ops[-1]) and isinstance(sides[-2].value, Constant | Word):
        test = without_last_comparison(node)
        if advice.names_test(reader, test) and not advice.names_test(reader, node.left):
            fix = reader.source.with_other(node, test, f"({reader.source.of(test)})")
            raise InputError(f"in takes only the value before it; write {fix}")


def _refuse_uncounted(reader: "Reader", node: ast.Compare) -> NoReturn:
    fix = advice.around_tests("count", reader, node)
    raise InputError(f"in gives a test of one card; count the cards, as in {fix}")


def _membership(reader: "Reader", left: Side, right: Side, *, is_negated: bool) -> Typed:
    column = own_meaning(reader, right) if isinstance(right.value, Word) else None
    if isinstance(left.value, Word) and isinstance(column, Column) and column.type == "text":
        test = text_comparisons.word_in_column(reader, left.value.text, column, right.node)
        return reader.arithmetic.negated(test) if is_negated else test
    slips.refuse_range_of_names(reader, left, right)
    items = right.value if isinstance(right.value, list) else [right.value]
    if not items:
        reader.fail(right.node, "the list is empty; put values in it")
    # A definition may stand for the list.
    nodes = getattr(right.node, "elts", [right.node] * len(items))
    listed = list(map(Side, items, nodes))
    if any(_are_tests(reader, left, item) for item in listed):
        return _among(reader, left, listed, is_negated=is_negated)
    subject = own_meaning(reader, left)
    if isinstance(subject, Column) and subject.text is not None:
        words = [item.value for item in listed if isinstance(item.value, Word)]
        # A list is the way to ask for whole cells.
        words = [word for word in words if not word.is_quoted]
        text_comparisons.refuse_whole_or_word(
            reader, "!=" if is_negated else "==", subject, words, left.node
        )
    tests = []
    for item in listed:
        if isinstance(item.value, Range):
            tests.append(_within(reader, left, item.value, item.node, is_negated=is_negated))
        else:
            op = "!=" if is_negated else "=="
            tests.append(compared(reader, op, left, item, is_listed=True))
    return all_of(reader, tests, nodes) if is_negated else any_of(reader, tests, nodes)


def _are_tests(reader: "Reader", left: Side, item: Side) -> bool:
    """Whether `in` has a test after it, as in `A in me`, and not a value, as in `rank in (A, K)`.

    Anything but a test of a card on either side is then refused.
    """
    if isinstance(item.value, Range | Constant) or item.value == EMPTY:
        return False
    if _is_yes_or_no(left.value):
        return False
    meaning = own_meaning(reader, item)
    if meaning is None:
        assert isinstance(item.value, Word)
        subject = own_meaning(reader, left) or reader.as_typed(*left)
        if subject.type == "text":
            return False
        meaning = word_beside(reader, subject, item.value, item.node)
    if meaning.type != "bool" or isinstance(meaning, Constant):
        return False
    if isinstance(left.value, Constant) or not isinstance(meaning, Measured):
        return True
    return reader.as_typed(*left).type == "bool"


def _is_yes_or_no(value: "Value") -> bool:
    if isinstance(value, Word):
        return plain_name(value.text) in ("yes", "no", "true", "false")
    return isinstance(value, Constant) and value.type == "bool"


def _among(reader: "Reader", left: Side, items: list[Side], *, is_negated: bool) -> Column:
    """`A in (me, board)` is `A and (me or board)`."""
    nodes = [item.node for item in items]
    places = [reader.as_condition(*item) for item in items]
    for place, node in zip(places, nodes, strict=True):
        if not isinstance(place, Column):
            reader.fail(
                node,
                f"{reader.source.of(node)} is no test of one card, so nothing is in it; join two "
                "questions with and, or describe the cards with has",
            )
    subject = reader.as_typed(*left)
    if not isinstance(subject, Column) or subject.type != "bool":
        fix = advice.for_value_in_test(reader, subject, left.node, nodes, is_negated=is_negated)
        raise InputError(f"{reader.source.of(left.node)} is no test of one card; {fix}")
    place = any_of(reader, places, nodes)
    if is_negated:
        place = reader.arithmetic.negated(place)
    test = all_of(reader, [subject, place], [left.node, nodes[0]])
    assert isinstance(test, Column)
    if not any(test.cells) and not all(test.requires.values()) and not reader.assumed:
        both = reader.source.of(left.node), advice.any_of(reader, nodes)
        raise InputError(
            f"no card can be {both[0]} and {both[1]} at once; for any of them write "
            f"{both[0]} or {both[1]}"
        )
    if subject.mentions is None:
        return test
    pairs = zip(subject.mentions, test.cells, strict=True)
    mentions = [count if passes else 0 for count, passes in pairs]
    return test._replace(mentions=mentions, numbered_cell=subject.numbered_cell)


def _within(
    reader: "Reader", left: Side, ends: Range, node: ast.expr, *, is_negated: bool
) -> Typed:
    low, high = ends.low, ends.high
    if low.value > high.value:
        reader.fail(node, "this range runs backwards; put its lower end first, or list the values")
    if is_negated:
        is_above = compared(reader, ">", left, Side(high, node))
        is_below = tested(reader, "<", reader.as_number(*left), low)
        return any_of(reader, [is_below, is_above], [node, node])
    tests = [
        compared(reader, ">=", left, Side(low, node)),
        compared(reader, "<=", left, Side(high, node)),
    ]
    return all_of(reader, tests, [node, node])
