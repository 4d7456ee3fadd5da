"""What to write instead of a faulty expression. No advice leads to a question that must be 0."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError, quoted
from everyhand._questions.splitting import MixedError
from everyhand._questions.syntax import SIGNS
from everyhand._questions.values import Column, Constant, Typed

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader

FOR_STRENGTH = "compare it with another strength, or ask for its category with best"


def for_list(text: str) -> str:
    if number := re.search(r"\b[0-9]{1,3}(?:,[0-9]{3})+\b", text):
        return f"write a number without commas, as {number[0].replace(',', '')}"
    return "to combine tests, use or"


def for_stray_cell(*values: Typed) -> str | None:
    """For a column that one cell of text keeps from being numbers."""
    for value in values:
        if isinstance(value, Column) and value.text and value.text.stray_cell:
            return f"make its cell {quoted(value.text.stray_cell)} a number, or leave that empty"
    return None


def for_number_as_test(reader: "Reader", number: object, text: str) -> str:
    if number in reader.words.rank.cells:
        return f"for a rank, write rank == {text}"
    if reader.words.names_with(text) == [text]:
        return f'for the card of that name, write "{text}"'
    return f"write the whole comparison, with == {text}"


def for_value_of_one_card(reader: "Reader", node: ast.expr, column: Column) -> str:
    """The measure that makes a fact about the draw of it."""
    of = reader.source.of
    if column.type != "bool":
        measure = "sum" if column.type == "number" else "distinct"
        return f"put it in a measure, such as {measure}({of(node)})"
    if isinstance(node, ast.Compare):
        left = _typed_if_plain(reader, node.left)
        if _is_test(left) and _picks_cards(node.ops[0], node.comparators[0]):
            return f"count the cards, as in count({of(node)}) >= 1"
        if _is_test(left):
            return _for_compared_tests(reader, node)
        if isinstance(left, Column) and left.type == "number" and not any(column.cells):
            return f"add the cards up, as in {around_left('sum', reader, node)}"
    if any(column.cells):
        return f"put it in a measure, such as count({of(node)})"
    if is_and(node):
        return f"for one card of each, write {one_of_each(reader, node)}"
    return "and no card of this deck passes it, so check the deck"


def _for_compared_tests(reader: "Reader", node: ast.Compare) -> str:
    sides = (node.left, *node.comparators)
    if not all(is_part(reader, side) for side in sides):
        return f"count the cards, as in {around_tests('count', reader, node)}"
    if not any(reader.words.rank_labels):
        return f"measure each part, as in count(TEST in {reader.source.of(node.left)})"
    return (
        f"compare the hands, as in {around_tests('strength', reader, node)}, and add any shared "
        "part with or"
    )


def for_value_in_test(
    reader: "Reader", value: Typed, node: ast.expr, tests: Sequence[ast.expr], *, is_negated: bool
) -> str:
    """For `points in north`, `flush in north` and `7 in north`."""
    text, test = reader.source.of(node), any_of(reader, tests)
    if len(tests) > 1:
        test = f"({test})"
    if is_negated:
        test = f"not {test}"
    if isinstance(value, Column):
        measure = "sum" if value.type == "number" else "distinct"
        return f"give a measure the test, as in {measure}({text}, {test})"
    if isinstance(value, Constant):
        attribute = "rank" if value.value in reader.words.rank.cells else "NUMBER"
        return f"join the tests with and, as in {attribute} == {text} and {test}"
    if isinstance(node, ast.Name):
        return f"to ask it of those cards, write {text}({test})"
    return f"put the test inside the measure, as in count(TEST and {test})"


def for_test_as_value(reader: "Reader", measure: str, args: Sequence[ast.expr]) -> str:
    """`highest(me)` and `highest(me, rank)` become `highest(rank, me)`."""
    second = _typed_if_plain(reader, args[-1])
    if len(args) > 1 and not _is_test(second):
        return f"{measure}({reader.source.of(args[1])}, {reader.source.of(args[0])})"
    is_of_numbers = measure in ("sum", "highest", "lowest")
    if measure == "shape" and any(reader.words.suit.cells):
        value = "suit"
    elif measure != "sum" and any(reader.words.rank_labels):
        value = "rank"
    else:
        value = "NUMBER" if is_of_numbers else "name"
    return f"{measure}({value}, {all_of(reader, args)})"


def _is_test(value: Typed | None) -> bool:
    return isinstance(value, Column) and value.type == "bool"


def names_test(reader: "Reader", node: ast.expr) -> bool:
    return _is_test(_typed_if_plain(reader, node))


def is_part(reader: "Reader", node: ast.expr) -> bool:
    return bool(reader.forms.parts) and reader.is_part(_typed_if_plain(reader, node))


def is_in(op: ast.cmpop) -> bool:
    return isinstance(op, ast.In | ast.NotIn)


def _picks_cards(op: ast.cmpop, right: ast.expr) -> bool:
    """After a test, `in me` picks cards, but `in (0, 1)` was meant to count them."""
    first = next(iter(getattr(right, "elts", [])), right)
    is_number = isinstance(first, ast.Constant) and not isinstance(first.value, str)
    return is_in(op) and not is_number and not isinstance(first, ast.BinOp)


def any_of(reader: "Reader", tests: Sequence[ast.expr]) -> str:
    return " or ".join(dict.fromkeys(operand(reader, test) for test in tests))


def all_of(reader: "Reader", nodes: Sequence[ast.expr]) -> str:
    """Of those that are tests."""
    tests = [node for node in nodes if names_test(reader, node)]
    if len(tests) == 1:
        return reader.source.of(tests[0])
    return " and ".join(operand(reader, test) for test in tests)


def operand(reader: "Reader", node: ast.expr) -> str:
    """As it must stand beside `and` or `or`."""
    text = reader.source.of(node)
    return f"({text})" if isinstance(node, ast.BoolOp | ast.IfExp) else text


def _typed_if_plain(reader: "Reader", node: ast.expr) -> Typed | None:
    with suppress(InputError, MixedError):
        return reader.typed(node)
    return None


def as_one_test(reader: "Reader", nodes: Sequence[ast.expr]) -> str | None:
    """`hearts, me, board` becomes `hearts and (me or board)`. None unless a part is among tests."""
    parts, others = parts_and_others(reader, nodes)
    if not parts or not all(names_test(reader, node) for node in others):
        return None
    if not others:
        return any_of(reader, parts)
    return " and ".join(
        any_of(reader, tests) if len(tests) == 1 else f"({any_of(reader, tests)})"
        for tests in (others, parts)
    )


def parts_and_others(
    reader: "Reader", nodes: Sequence[ast.expr]
) -> tuple[list[ast.expr], list[ast.expr]]:
    parts = [node for node in nodes if is_part(reader, node)]
    return parts, [node for node in nodes if node not in parts]


def for_missing_group(reader: "Reader", node: ast.expr) -> str:
    size, test_node = _size_and_test(node)
    test, text = reader.typed(test_node), reader.source.of(test_node)
    if test_node is node and reader.is_part(test):
        return (
            f"for n of its cards write cards(n, {text}), or for some kind cards(n, TEST and {text})"
        )
    if not isinstance(test, Column) or test.type != "bool":
        return "use it outside has, or write a group such as cards(2, TEST)"
    cards = reader.matches.cards_passing(test)
    if cards >= size:
        return f"write cards({size}, {text})"
    if is_and(test_node):
        return f"for one card of each, write {one_of_each(reader, test_node)}"
    return f"a group is cards(n, TEST), but {text} fits {cards or 'none'} of this deck's cards"


def _size_and_test(node: ast.expr) -> tuple[int, ast.expr]:
    match node:
        case ast.BinOp(ast.Constant(int(size)), ast.Mult(), test):
            return size, test
        case ast.BinOp(test, ast.Mult(), ast.Constant(int(size))):
            return size, test
    return 1, node


def is_and(node: ast.expr) -> bool:
    return isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)


def one_of_each(reader: "Reader", node: ast.expr) -> str:
    """`A and K` becomes `has(cards(1, A), cards(1, K))`."""
    groups = (f"cards(1, {test})" for test in separate_cards(reader, node))
    return f"has({', '.join(groups)})"


def separate_cards(reader: "Reader", node: ast.expr) -> list[str]:
    """A test for each card that an `and` names. In `A and me and K`, both are in that part."""
    assert isinstance(node, ast.BoolOp)
    parts, others = parts_and_others(reader, node.values)
    if len(node.values) == 2 or not parts or not others:
        return [reader.source.of(test) for test in node.values]
    if len(parts) == len(others):
        pairs = list(zip(others, parts, strict=True))
    else:
        pairs = list(product(others, parts))
    return [" and ".join(operand(reader, test) for test in pair) for pair in pairs]


def around_tests(measure: str, reader: "Reader", node: ast.Compare) -> str:
    """`A in me > K` becomes `count(A in me) > count(K)`."""
    terms, signs = [(reader.source.of(node.left), names_test(reader, node.left))], [""]
    picked = term(reader, node.left)
    for op, right in zip(node.ops, node.comparators, strict=True):
        if _picks_cards(op, right):
            picked += f" {SIGNS[type(op)]} {term(reader, right)}"
            terms[-1] = picked, True
        else:
            picked = term(reader, right)
            terms.append((reader.source.of(right), names_test(reader, right)))
            signs.append(f" {SIGNS[type(op)]} ")
    texts = (f"{measure}({text})" if is_test else text for text, is_test in terms)
    return "".join(sign + text for sign, text in zip(signs, texts, strict=True))


def term(reader: "Reader", node: ast.expr) -> str:
    """As it must stand beside `in` or `+`."""
    is_loose = isinstance(node, ast.Compare | ast.UnaryOp)
    return f"({reader.source.of(node)})" if is_loose else operand(reader, node)


def around_left(measure: str, reader: "Reader", node: ast.Compare) -> str:
    """`cost >= 9` becomes `sum(cost) >= 9`."""
    whole, left = reader.source.whole_of(node), reader.source.whole_of(node.left)
    return whole.replace(left, f"{measure}({left})", 1)
