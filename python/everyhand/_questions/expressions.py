"""Gives each node of a question's tree its type and meaning, or says what is wrong with it."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise
from typing import NoReturn

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._cards.category import Category
from everyhand._questions import patterns, syntax
from everyhand._questions.forms import Cells
from everyhand._questions.measures import SIGNATURES, Measures
from everyhand._questions.patterns import Patterns
from everyhand._questions.syntax import Source
from everyhand._questions.values import (
    LARGEST,
    Arithmetic,
    Constant,
    Measured,
    Typed,
    Word,
    shape_code,
)
from everyhand._questions.words import Column, Words

Value = Typed | Word | Patterns | list["Value"]

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_MOST_LISTED = 8
CATEGORIES = {plain_name(str(category)): category for category in Category}


class _PlacedError(InputError):
    """It already points at its place."""


class Expressions(ABC):
    """`_visit` gives a node its value, and the methods after it require one type or another."""

    words: Words
    arithmetic: Arithmetic
    measures: Measures
    _source: Source
    _definitions: dict[str, Value]
    _most_cards: int

    @abstractmethod
    def _call(self, node: ast.Call, name: str) -> Value: ...

    def _fail(self, node: ast.expr | ast.keyword, message: str) -> NoReturn:
        raise _PlacedError(self._source.pointing(node, message))

    @contextmanager
    def _at(self, node: ast.expr) -> Iterator[None]:
        try:
            yield
        except _PlacedError:
            raise
        except InputError as error:
            self._fail(node, str(error))

    def _visit(self, node: ast.expr) -> Value:
        with self._at(node):
            match node:
                case ast.Constant(value=str(text)):
                    return Word(text, is_quoted=True)
                case ast.Constant(value=int(number) | float(number)):
                    if not abs(number) < LARGEST:
                        raise InputError("a number has at most 30 digits; use a smaller one")
                    exact = Fraction(repr(number)) if isinstance(number, float) else number
                    return Constant(exact, "bool" if isinstance(number, bool) else "number")
                case ast.Name(id=name):
                    return self._definitions.get(name.lower(), Word(name, is_quoted=False))
                case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Set(elts=items):
                    return list(map(self._visit, items))
                case ast.Call(func=ast.Name(id=name)):
                    return self._call(node, name.lower())
                case ast.BoolOp():
                    return self._logic(node)
                case ast.UnaryOp(op=ast.Not(), operand=operand):
                    return self.arithmetic.negated(self._condition(self._visit(operand), operand))
                case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
                    sign = Constant(-1 if isinstance(node.op, ast.USub) else 1, "number")
                    return self.arithmetic.fold(
                        "*", [sign, self._number(self._visit(operand), operand)]
                    )
                case ast.BinOp():
                    return self._chain(node)
                case ast.Compare():
                    return self._comparison(node)
                case ast.IfExp():
                    return self._choice(node)
            raise InputError(
                "questions have no such syntax; use measures, arithmetic and comparisons"
            )

    def _typed(self, value: Value, node: ast.expr) -> Typed:
        if isinstance(value, Patterns):
            text = self._source.of(node)
            self._fail(node, f"{text} is a group of cards, not a value; write has({text})")
        if isinstance(value, list):
            self._fail(node, "a list belongs after in, or as a key; to combine tests, use or")
        if not isinstance(value, Word):
            return value
        with self._at(node):
            found = self._meaning(value)
        if found is None:
            known = [*self.words.known(), *map(str, Category), "best", *self._definitions]
            guess = near_miss(value.text, known)
            if plain_name(value.text) in SIGNATURES:
                fix = f"write {SIGNATURES[plain_name(value.text)].usage}"
            else:
                fix = (
                    f"did you mean {guess}?"
                    if guess
                    else "name a rank, suit, tag or column, or define it"
                )
            self._fail(node, f"unknown word {quoted(value.text)}; {fix}")
        return found

    def _meaning(self, word: Word) -> Typed | None:
        text, plain, words = word.text, plain_name(word.text), self.words
        if column := words.column(text, is_quoted=word.is_quoted):
            return column
        if plain in ("true", "false"):
            return Constant(plain == "true", "bool")
        if plain in CATEGORIES:
            return Measured(self.measures.contains(CATEGORIES[plain]), "bool")
        if plain == "best":
            return Measured(self.measures.best(), "text", measure="best")
        found = words.built_in(text, is_quoted=word.is_quoted) or words.cell_test(text)
        # Quotes are the natural way to write a heading with a space.
        return found or words.column(text, is_quoted=False)

    def _number(self, value: Value, node: ast.expr) -> Typed:
        if (typed := self._typed(value, node)).type == "text":
            fix = self._mending(typed) or "compare it with =="
            self._fail(node, f"{self._source.of(node)} is text, not a number; {fix}")
        return typed

    def _mending(self, *values: Typed) -> str | None:
        """Advice for a column that a stray cell keeps from being numbers."""
        strays = (self.words.stray_cell(v) for v in values if isinstance(v, Column))
        cell = next(filter(None, strays), None)
        return cell and f"make its cell {quoted(cell)} a number, or leave that empty"

    def _condition(self, value: Value, node: ast.expr) -> Typed:
        typed, text = self._typed(value, node), self._source.of(node)
        if typed.type == "text":
            self._fail(node, f"{text} is text, not a test; compare it with ==")
        if isinstance(typed, Constant) and typed.type == "number":
            self._fail(node, f"{text} is a number, not a test; for a rank, write rank == {text}")
        return typed

    def _of_draw(self, node: ast.expr, value: Typed | None = None) -> Measured:
        value = self._typed(self._visit(node), node) if value is None else value
        if isinstance(value, Column):
            self._needs_measure(node, value)
        return self.arithmetic.measured(value)

    def _truth(self, node: ast.expr) -> int:
        return self._of_draw(
            node, self.arithmetic.truth(self._condition(self._visit(node), node))
        ).id

    def _needs_measure(self, node: ast.expr, column: Column) -> NoReturn:
        text = self._source.of(node)
        measure = {"bool": "count", "number": "sum", "text": "most"}[column.type]
        self._fail(
            node,
            f"{text} is about one card, but here the whole draw is meant; "
            f"put it in a measure, such as {measure}({text})",
        )

    def _cells(self, value: Typed, node: ast.expr) -> Cells:
        if isinstance(value, Measured):
            self._fail(
                node,
                f"{self._source.of(node)} is about the whole draw, but here one card is meant; "
                "move it outside this measure",
            )
        return self.arithmetic.cells(value)

    def _alike(self, values: Sequence[Typed], nodes: Sequence[ast.expr]) -> Sequence[Typed]:
        """Refuses a card's value beside the draw's."""
        if any(isinstance(value, Measured) for value in values):
            for value, node in zip(values, nodes, strict=True):
                if isinstance(value, Column):
                    self._needs_measure(node, value)
        return values

    def _group(self, value: Value, node: ast.expr) -> Patterns:
        if not isinstance(value, Patterns):
            typed, text = self._typed(value, node), self._source.of(node)
            match node:
                case ast.BinOp(ast.Constant(int(size)), ast.Mult(), test) | ast.BinOp(
                    test, ast.Mult(), ast.Constant(int(size))
                ):
                    typed = self._typed(self._visit(test), test)
                case _:
                    size, test = 1, node
            fix = (
                f"write cards({size}, {self._source.of(test)})"
                if isinstance(typed, Column) and typed.type == "bool"
                else "use it outside has, or write a group such as set(2) or cards(2, hearts)"
            )
            self._fail(node, f"{text} is not a group; {fix}")
        return value

    def _size(self, value: Value, node: ast.expr) -> int:
        if not isinstance(value, Constant) or value.value < 1 or value.value % 1:
            self._fail(node, f"a whole number from 1 is needed here, not {self._source.of(node)}")
        return int(value.value)

    def _logic(self, node: ast.BoolOp) -> Value:
        values, is_and = list(map(self._visit, node.values)), isinstance(node.op, ast.And)
        if any(isinstance(value, Patterns) for value in values):
            if is_and:
                self._fail(node, "separate the groups of one has with commas, or put each in has()")
            return patterns.any_of(list(map(self._group, values, node.values)))
        tests = list(map(self._condition, values, node.values))
        return self.arithmetic.logic(self._alike(tests, node.values), is_and=is_and)

    def _chain(self, node: ast.BinOp) -> Value:
        """`a + b - c`, in a loop. A sum's terms are gathered, so that its tree stays shallow."""
        links: list[ast.BinOp] = [node]
        while isinstance(links[-1].left, ast.BinOp):
            links.append(links[-1].left)
        value, terms, steps = self._visit(links[-1].left), [], 0
        for link in reversed(links):
            if (op := _OPERATORS.get(type(link.op))) is None:
                fix = (
                    "write // to divide and round down"
                    if isinstance(link.op, ast.Div)
                    else "use + - * // or %"
                )
                self._fail(link, f"questions lack this operator; {fix}")
            right, nodes = self._visit(link.right), [link.left, link.right]
            if op == "*" and (isinstance(value, Patterns) or isinstance(right, Patterns)):
                pairs = [(value, link.left), (right, link.right)]
                times, group = pairs[::-1] if isinstance(value, Patterns) else pairs
                value = patterns.all_of(
                    [(self._size(*times), self._group(*group))], self._most_cards
                )
                continue
            sides = self._ranks_as_values([value, right], nodes) if op in "+-" else [value, right]
            left, last = self._alike(list(map(self._number, sides, nodes)), nodes)
            if op in "+-" and isinstance(left, Measured):
                terms.append(
                    last if op == "+" else self.arithmetic.fold("*", [Constant(-1, "number"), last])
                )
                value = left
                continue
            if (steps := steps + 1) > syntax.MAX_DEPTH and isinstance(left, Measured):
                self._fail(link, "too many operators in a row; simplify the question")
            left, terms = self.arithmetic.fold("+", [left, *terms]) if terms else left, []
            value = self.arithmetic.fold(op, [left, last])
        return self.arithmetic.fold("+", [self._number(value, node), *terms]) if terms else value

    def _ranks_as_values(self, values: Sequence[Value], nodes: Sequence[ast.expr]) -> list[Value]:
        """Beside `rank` itself, `J` is 11. Elsewhere in arithmetic it is a test, as in `4 * A`."""
        if not any(
            isinstance(v, Word) and v == (v.text, False) and v.text.lower() == "rank"
            for v in values
        ):
            return list(values)
        return [self._as_rank(value) or value for value in values]

    def _as_rank(self, value: Value) -> Constant | None:
        rank = self.words.rank_value(value.text) if isinstance(value, Word) else None
        return None if rank is None else Constant(rank, "number")

    def _comparison(self, node: ast.Compare) -> Typed:
        nodes = [node.left, *node.comparators]
        sides = pairwise(zip(map(self._visit, nodes), nodes, strict=True))
        tests = []
        for op, (left, (right, place)) in zip(node.ops, sides, strict=True):
            if isinstance(op, ast.In | ast.NotIn):
                sign, items = (
                    "==" if isinstance(op, ast.In) else "!=",
                    right if isinstance(right, list) else [right],
                )
                self._refuse_search(left[0], right, place)
                if not items:
                    self._fail(place, "the list is empty; put values in it")
                each = [self._compared(sign, left, (item, place)) for item in items]
                tests.append(
                    self.arithmetic.logic(
                        self._alike(each, [place] * len(each)), is_and=sign == "!="
                    )
                )
            elif type(op) in _COMPARISONS:
                tests.append(self._compared(_COMPARISONS[type(op)], left, (right, place)))
            else:
                self._fail(node, "questions have no is; write == or !=")
        return self.arithmetic.logic(self._alike(tests, nodes[1:]), is_and=True)

    def _refuse_search(self, word: Value, within: Value, node: ast.expr) -> None:
        """In Python, `"Land" in type` would look inside the text."""
        column = self._anchor(within, node) if isinstance(within, Word) else None
        if isinstance(word, Word) and isinstance(column, Column) and column.type == "text":
            plain, cells = plain_name(word.text), self.words.spellings(column)
            found = [cell for key, cell in cells.items() if plain in key] or [word.text]
            listed = ", ".join(f'"{cell}"' for cell in found[:_MOST_LISTED])
            raise InputError(
                f"in does not look inside text; list whole values, as in "
                f"{self._source.of(node)} in ({listed}{', ...' * bool(found[_MOST_LISTED:])})"
            )

    def _compared(self, op: str, *sides: tuple[Value, ast.expr]) -> Typed:
        nodes = [node for _, node in sides]
        anchors = [self._anchor(value, node) for value, node in sides]
        values = [
            anchor or self._beside(other, *side)
            for anchor, other, side in zip(anchors, anchors[::-1], sides, strict=True)
        ]
        left, right = self._alike(values, nodes)
        if (left.type == "text") != (right.type == "text"):
            texts = list(map(self._source.of, nodes if left.type == "text" else nodes[::-1]))
            is_shape = any(isinstance(v, Measured) and v.measure == "shape" for v in values)
            fix = 'write a shape as "4-4-3-2"' if is_shape else "put text in quotes"
            fix = self._mending(left, right) or fix
            raise InputError(f"{texts[0]} is text, but {texts[1]} is a number; {fix}")
        is_best = any(isinstance(value, Measured) and value.measure == "best" for value in values)
        if left.type == "text" and op not in ("==", "!=") and not is_best:
            raise InputError("text has no order; compare it with == or in")
        return self.arithmetic.compare(op, left, right)

    def _anchor(self, value: Value, node: ast.expr) -> Typed | None:
        """The side of a comparison that has a meaning of its own."""
        if not isinstance(value, Word):
            return self._typed(value, node)
        if value.is_quoted:
            return None
        try:
            meaning = self._meaning(value)
        except InputError:
            return None
        is_attribute = isinstance(meaning, Column) and meaning.attribute
        return meaning if meaning and (is_attribute or meaning.type == "text") else None

    def _beside(self, other: Typed | None, word: Value, node: ast.expr) -> Typed:
        """A word beside an attribute is a value of it."""
        if not isinstance(word, Word) or other is None:
            return self._typed(word, node)
        if other.type == "bool" and plain_name(word.text) in ("yes", "no"):
            return Constant(plain_name(word.text) == "yes", "bool")
        if other.type != "text":
            is_ranked = other.type == "number" and not isinstance(other, Constant)
            return (is_ranked and self._as_rank(word)) or self._typed(word, node)
        with self._at(node):
            if isinstance(other, Column):
                return Constant(self.words.value(other, word.text), "text")
            measure = other.measure if isinstance(other, Measured) else None
            if measure == "best":
                return Constant(str(self.measures.in_force(word.text)), "text")
            if measure == "shape" and shape_code(word.text) is None:
                raise InputError('a shape has its sizes largest first and no zeros, as in "5-4-4"')
        return Constant(word.text, "text")

    def _choice(self, node: ast.IfExp) -> Typed:
        nodes = [node.test, node.body, node.orelse]
        test, *branches = map(self._visit, nodes)
        is_quoted = [isinstance(branch, Word) and branch.is_quoted for branch in branches]
        typed = [
            None if is_text else self._typed(branch, place)
            for is_text, branch, place in zip(is_quoted, branches, nodes[1:], strict=True)
        ]
        is_text = all(value is None or value.type == "text" for value in typed)
        condition = self._condition(test, node.test)
        values = [condition]
        for value, branch, place in zip(typed, branches, nodes[1:], strict=True):
            if value is None and is_text and isinstance(branch, Word):
                value = Constant(
                    plain_name(branch.text) if isinstance(condition, Column) else branch.text,
                    "text",
                )
            values.append(value or self._typed(branch, place))
        if not is_text and any(value.type == "text" for value in values):
            raise InputError("one branch is text and the other a number; make them alike")
        return self.arithmetic.choose(*self._alike(values, nodes))
