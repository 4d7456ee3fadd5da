"""What to write instead of a faulty expression. No advice leads to a question that must be 0."""

import ast
from contextlib import suppress
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._cards.category import Category
from everyhand._questions.measures import SIGNATURES
from everyhand._questions.splitting import MixedError
from everyhand._questions.values import Column, Typed

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader

FOR_STRENGTH = "compare it with another strength, or ask for its category with best"


def for_unknown_word(reader: "Reader", word: str) -> str:
    if signature := SIGNATURES.get(plain_name(word)):
        return f"write {signature.usage}"
    known = [*reader.words.suggestions(), *reader.definitions]
    if any(reader.words.rank_labels):
        known += [*map(str, Category), "best"]
    if guess := near_miss(word, known):
        return f"did you mean {guess}?"
    return "name a rank, suit, tag or column, or define it"


def for_stray_cell(*values: Typed) -> str | None:
    """For a column that one cell of text keeps from being numbers."""
    for value in values:
        if isinstance(value, Column) and value.text and value.text.stray_cell:
            return f"make its cell {quoted(value.text.stray_cell)} a number, or leave that empty"
    return None


def for_number_as_test(reader: "Reader", number: object, text: str) -> str:
    if number in reader.words.rank.cells:
        return f"for a rank, write rank == {text}"
    return f"write the whole comparison, with == {text}"


def for_value_of_one_card(reader: "Reader", node: ast.expr, column: Column) -> str:
    """The measure that makes a fact about the draw of it."""
    of = reader.source.of
    if column.type != "bool":
        measure = "sum" if column.type == "number" else "distinct"
        return f"put it in a measure, such as {measure}({of(node)})"
    if isinstance(node, ast.Compare):
        left = _typed_if_plain(reader, node.left)
        if isinstance(left, Column) and left.type == "bool":
            return f"count the cards, as in {around_left('count', reader, node)}"
        if isinstance(left, Column) and left.type == "number" and not any(column.cells):
            return f"add the cards up, as in {around_left('sum', reader, node)}"
    if any(column.cells):
        return f"put it in a measure, such as count({of(node)})"
    if is_and(node):
        return f"for one card of each, write {one_of_each(reader, node)}"
    return "and no card of this deck passes it, so check the deck"


def _typed_if_plain(reader: "Reader", node: ast.expr) -> Typed | None:
    with suppress(InputError, MixedError):
        return reader.typed(node)
    return None


def for_missing_group(reader: "Reader", node: ast.expr) -> str:
    size, test_node = _size_and_test(node)
    test, text = reader.typed(test_node), reader.source.of(test_node)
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
    assert isinstance(node, ast.BoolOp)
    groups = (f"cards(1, {reader.source.of(test)})" for test in node.values)
    return f"has({', '.join(groups)})"


def around_left(measure: str, reader: "Reader", node: ast.Compare) -> str:
    """`land >= 3` becomes `count(land) >= 3`."""
    whole, left = reader.source.whole_of(node), reader.source.whole_of(node.left)
    return whole.replace(left, f"{measure}({left})", 1)
