"""Compares a column of text with a word, which may be a whole cell or a word in one."""

import ast
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import some
from everyhand._questions import advice
from everyhand._questions.operators import tested
from everyhand._questions.text_columns import is_symbols
from everyhand._questions.values import Column, Constant, Typed, Word
from everyhand._questions.words import in_quotes, typed

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader

_MOST_LISTED = 8


def word_in_column(reader: "Reader", word: str, column: Column, node: ast.expr) -> Typed:
    heading = reader.source.of(node)
    if column.text is not None:
        test = reader.words.word_in(column, word)
        if not any(test.cells):
            raise _no_such_value(reader, column, word)
        return test
    value = reader.words.whole_value(column, word)
    wider = [
        cell for cell in reader.words.spellings(column) if plain_name(word) in plain_name(cell)
    ]
    if value is not None and (column.attribute != "name" or len(wider) <= 1):
        return tested(reader, "==", column, Constant(value, "text"))
    if not wider:
        raise _no_such_value(reader, column, word)
    listed = [in_quotes(cell) for cell in wider[:_MOST_LISTED]]
    if len(wider) > _MOST_LISTED:
        listed.append("...")
    raise InputError(
        f"a {column.attribute or 'value'} matches only whole; "
        f"list them, as in {heading} in ({', '.join(listed)})"
    )


def has_value(reader: "Reader", op: str, column: Column, word: Word) -> Typed:
    """`type == creature`, which may mean the whole cell or one of its words."""
    if op not in ("==", "!="):
        fix = advice.for_stray_cell(column) or "compare it with == or in"
        raise InputError(f"text has no order; {fix}")
    value = reader.words.whole_value(column, word.text)
    if column.text is None or is_symbols(word.text) or (word.is_quoted and value is not None):
        if value is None:
            raise _no_such_value(reader, column, word.text)
        return tested(reader, op, column, Constant(value, "text"))
    test = reader.words.word_in(column, word.text)
    if not any(test.cells):
        raise _no_such_value(reader, column, word.text)
    if op == "==":
        return test
    pairs = zip(column.cells, test.cells, strict=True)
    return Column([cell is not None and not passes for cell, passes in pairs], "bool")


def refuse_whole_or_word(
    reader: "Reader", op: str, column: Column, words: list[Word], node: ast.expr
) -> None:
    """A word that is one card's whole cell, and only a part of another's, has two meanings."""
    if column.text is None or op not in ("==", "!="):
        return
    unclear = next((word for word in words if _is_whole_and_part(reader, column, word)), None)
    if unclear is None:
        return
    heading = reader.source.of(node)
    among, joiner = ("in", " or ") if op == "==" else ("not in", " and ")
    by_word = joiner.join(f"{typed(word.text)} {among} {heading}" for word in words)
    cells = ", ".join(in_quotes(word.text) for word in words)
    raise InputError(
        f"some cells of {heading} hold {unclear.text} and more; for those too, write {by_word}, "
        f"and for the whole cell {heading} {among} [{cells}]"
    )


def _is_whole_and_part(reader: "Reader", column: Column, word: Word) -> bool:
    value = None if is_symbols(word.text) else reader.words.whole_value(column, word.text)
    if value is None:
        return False
    return [cell == value for cell in column.cells] != reader.words.word_in(column, word.text).cells


def _no_such_value(reader: "Reader", column: Column, word: str) -> InputError:
    values = reader.words.spellings(column)
    guess = near_miss(word, [*values, *column.text.words] if column.text else values)
    fix = f"did you mean {typed(guess)}?" if guess else f"choose from {some(values, _MOST_LISTED)}"
    if not values:
        fix = "give the cards some"
    return InputError(f"no card has the {column.attribute or 'value'} {quoted(word)}; {fix}")
