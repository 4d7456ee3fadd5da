"""Gives each node of a question's tree its type and meaning, or says what is wrong with it."""

import ast
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._cards.category import Category
from everyhand._cards.job import Job
from everyhand._questions import advice, patterns, syntax
from everyhand._questions.arithmetic import Arithmetic, exact
from everyhand._questions.calls import call
from everyhand._questions.comparisons import comparison
from everyhand._questions.forms import Cells, Forms
from everyhand._questions.matches import Matches
from everyhand._questions.measures import Measures
from everyhand._questions.patterns import Patterns
from everyhand._questions.program import Program
from everyhand._questions.syntax import Source
from everyhand._questions.values import Column, Constant, Measured, Range, Typed, Word
from everyhand._questions.words import PART, Words

Value = Typed | Word | Range | Patterns | list["Value"]

CATEGORIES = {plain_name(str(category)): category for category in Category}

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_BUILT_IN_ATTRIBUTES = ("rank", "suit", "colour", "color", "name", "tags", "best")


class Definition(NamedTuple):
    value: Value
    # What its own words matched, which is shown if it is used.
    matched: dict[str, str]


class Reader:
    """`visit` gives a node its value, and the methods after it require one type or another."""

    source: Source

    def __init__(self, job: Job, most_cards: int) -> None:
        parts = [name for name, _ in job.rules.deal]
        self.most_cards = most_cards
        self.forms = forms = Forms(job, len(parts) or 1)
        self.words = Words(forms, parts)
        self.program = Program(forms)
        self.arithmetic = Arithmetic(self.program, len(forms.all), list(map(str, job.rules.order)))
        self.measures = Measures(forms, self.words, self.program, most_cards)
        self.matches = Matches(forms, parts)
        self.definitions: dict[str, Definition] = {}

    def fail(self, node: ast.expr | ast.keyword, message: str) -> NoReturn:
        raise InputError(message, field=self.source.field, span=self.source.span(node))

    @contextmanager
    def at(self, node: ast.expr) -> Iterator[None]:
        """Makes an error that is raised inside point at the node."""
        try:
            yield
        except InputError as error:
            if error.span is None:
                error.field, error.span = self.source.field, self.source.span(node)
            raise

    def visit(self, node: ast.expr) -> Value:
        with self.at(node):
            match node:
                case ast.Constant(value=str(text)):
                    return Word(text, is_quoted=True)
                case ast.Constant(value=bool(truth)):
                    return Constant(truth, "bool")
                case ast.Constant(value=int(number) | float(number)):
                    return Constant(exact(number), "number")
                case ast.Name(id=name):
                    return self._name(name)
                case ast.Tuple(elts=items) | ast.List(elts=items) | ast.Set(elts=items):
                    return [self.visit(item) for item in items]
                case ast.Call(func=ast.Name(id=name)):
                    return call(self, node, name.lower())
                case ast.BoolOp():
                    return self._logic(node)
                case ast.UnaryOp(op=ast.Not(), operand=operand):
                    return self.arithmetic.negated(self.condition(operand))
                case ast.UnaryOp(op=ast.USub(), operand=operand):
                    return self.arithmetic.negative(self.number(operand))
                case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                    return self.arithmetic.fold("*", [Constant(1, "number"), self.number(operand)])
                case ast.BinOp():
                    return self._range(node) or self._chain(node)
                case ast.Compare():
                    return comparison(self, node)
                case ast.IfExp():
                    return self._choice(node)
            raise InputError(
                "questions have no such syntax; use measures, arithmetic and comparisons"
            )

    def _name(self, name: str) -> Value:
        definition = self.definitions.get(name.lower())
        if definition is None:
            return Word(name, is_quoted=False)
        value = definition.value
        if isinstance(value, Column) and value.type == "bool" and not self.is_part(value):
            self.matches.add_test(name, value, "its definition")
        self.matches.lines |= definition.matched
        return value

    def is_part(self, test: Column) -> bool:
        """Whether the test says only which part of the deal a card is in."""
        in_parts = [self.forms.parts[part] for part in test.requires.get(PART, ())]  # type: ignore[call-overload]
        return bool(in_parts) and self.forms.mask(test.cells) == sum(in_parts)

    def typed(self, node: ast.expr) -> Typed:
        return self.as_typed(self.visit(node), node)

    def as_typed(self, value: Value, node: ast.expr) -> Typed:
        if isinstance(value, Patterns):
            text = self.source.of(node)
            self.fail(node, f"{text} is a group of cards, not a value; write has({text})")
        if isinstance(value, list):
            self.fail(node, "a list belongs after in, or as a key; to combine tests, use or")
        if isinstance(value, Range):
            return value.difference
        if not isinstance(value, Word):
            return value
        with self.at(node):
            meaning = self._meaning(value)
        if meaning is None:
            fix = advice.for_unknown_word(self, value.text)
            self.fail(node, f"unknown word {quoted(value.text)}; {fix}")
        return meaning

    def _meaning(self, word: Word) -> Typed | None:
        text, plain = word.text, plain_name(word.text)
        sense = self.words.own(text, is_quoted=word.is_quoted)
        if sense is None and plain in ("true", "false"):
            return Constant(plain == "true", "bool")
        is_of_draw = plain in CATEGORIES or plain == "best"
        if sense is None and not (is_of_draw and any(self.words.rank_labels)):
            sense = self.words.other(text, is_quoted=word.is_quoted)
        if sense is None:
            return self._category(text) if is_of_draw else None
        if sense.column.type != "bool":
            self.matches.add_attribute(text, sense.column)
        elif sense.source != "part":
            self.matches.add_test(text, sense.column, sense.source)
        return sense.column

    def _category(self, text: str) -> Measured:
        self.matches.add_measure(text, self.forms.every)
        category = CATEGORIES.get(plain_name(text))
        if category is None:
            return Measured(self.measures.best(), "text", measure="best")
        if category != Category.FLUSH or not any(self.words.suit.cells):
            self.words.require_ranks(text)
        return Measured(self.measures.contains(category), "bool")

    def attribute_named(self, word: Word) -> Typed | None:
        """What the word means, if that is an attribute or `best`, and not a test."""
        is_built_in = not word.is_quoted and plain_name(word.text) in _BUILT_IN_ATTRIBUTES
        column = self.words.heading(word.text)
        if column is None:
            return self._meaning(word) if is_built_in else None
        # In quotes it is a value, unless only quotes can write it.
        if word.is_quoted and word.text.isidentifier():
            return None
        self.matches.add_attribute(word.text, column)
        return column

    def number(self, node: ast.expr) -> Typed:
        return self.as_number(self.visit(node), node)

    def as_number(self, value: Value, node: ast.expr) -> Typed:
        """A tag or a word of a cell counts as often as it is mentioned."""
        number, text = self.as_typed(value, node), self.source.of(node)
        if number.type == "text":
            fix = advice.for_stray_cell(number) or "compare it with =="
            self.fail(node, f"{text} is text, not a number; {fix}")
        if not isinstance(number, Column) or number.mentions is None:
            return number
        if number.numbered_cell:
            self.fail(
                node,
                f"the cell {quoted(number.numbered_cell)} may mean one {text} or several; give "
                f"{text} a column of numbers, or write it in the cell as often as it counts",
            )
        return Column(number.mentions, "number")

    def condition(self, node: ast.expr) -> Typed:
        return self.as_condition(self.visit(node), node)

    def as_condition(self, value: Value, node: ast.expr) -> Typed:
        test, text = self.as_typed(value, node), self.source.of(node)
        if test.type == "text":
            self.fail(node, f"{text} is text, not a test; compare it with ==")
        if isinstance(test, Constant) and test.type == "number":
            fix = advice.for_number_as_test(self, test.value, text)
            self.fail(node, f"{text} is a number, not a test; {fix}")
        return test

    def of_draw(self, value: Typed, node: ast.expr) -> Measured:
        if isinstance(value, Column):
            self._fail_as_one_card(node, value)
        return self.arithmetic.measured(value)

    def truth(self, node: ast.expr) -> int:
        """The expression that says whether a question about the draw holds."""
        return self.of_draw(self.arithmetic.truth(self.condition(node)), node).id

    def _fail_as_one_card(self, node: ast.expr, column: Column) -> NoReturn:
        fix = advice.for_value_of_one_card(self, node, column)
        text = self.source.of(node)
        self.fail(node, f"{text} is about one card, but here the whole draw is meant; {fix}")

    def cells(self, value: Typed, node: ast.expr) -> Cells:
        if isinstance(value, Measured):
            self.fail(
                node,
                f"{self.source.of(node)} is about the whole draw, but here one card is meant; "
                "move it outside this measure",
            )
        return self.arithmetic.cells(value)

    def alike(self, values: Sequence[Typed], nodes: Sequence[ast.expr]) -> Sequence[Typed]:
        """Refuses a card's value beside the draw's."""
        if any(isinstance(value, Measured) for value in values):
            for value, node in zip(values, nodes, strict=True):
                if isinstance(value, Column):
                    self._fail_as_one_card(node, value)
        return values

    def as_group(self, value: Value, node: ast.expr) -> Patterns:
        if not isinstance(value, Patterns):
            fix = advice.for_missing_group(self, node)
            self.fail(node, f"{self.source.of(node)} is not a group; {fix}")
        return value

    def as_size(self, value: Value, node: ast.expr) -> int:
        if isinstance(value, Range) and value.low.value > value.high.value:
            value = value.difference
        if not isinstance(value, Constant) or value.type == "text":
            value = Constant(0, "number")
        if value.value < 1 or value.value % 1:
            self.fail(node, f"a whole number from 1 is needed here, not {self.source.of(node)}")
        return int(value.value)

    def as_rank(self, value: Value) -> Constant | None:
        rank = self.words.rank_value(value.text) if isinstance(value, Word) else None
        return None if rank is None else Constant(rank, "number")

    def with_ranks_as_numbers(self, values: Sequence[Value]) -> list[Value]:
        """Beside `rank` itself, `J` is 11. Elsewhere in arithmetic it is a test, as in `4 * A`."""
        for value in values:
            if isinstance(value, Word) and not value.is_quoted and value.text.lower() == "rank":
                return [self.as_rank(value) or value for value in values]
        return list(values)

    def _logic(self, node: ast.BoolOp) -> Value:
        values = [self.visit(operand) for operand in node.values]
        if any(isinstance(value, Patterns) for value in values):
            if advice.is_and(node):
                raise InputError("separate the groups of one has with commas, or put each in has()")
            return patterns.any_of(list(map(self.as_group, values, node.values)))
        tests = list(map(self.as_condition, values, node.values))
        if not advice.is_and(node):
            return self.any_of(tests, node.values)
        test = self.all_of(tests, node.values)
        if isinstance(test, Column) and not any(test.cells):
            self._refuse_contradiction(test, node)
            self.matches.add_test(self.source.of(node), test)
        return test

    def all_of(self, tests: Sequence[Typed], nodes: Sequence[ast.expr]) -> Typed:
        joined = self.arithmetic.all_of(self.alike(tests, nodes))
        if not isinstance(joined, Column):
            return joined
        requires: dict[str, frozenset[Hashable]] = {}
        for test in tests:
            for attribute, values in _requirements(test).items():
                requires[attribute] = requires.get(attribute, values) & values
        return joined._replace(requires=requires)

    def any_of(self, tests: Sequence[Typed], nodes: Sequence[ast.expr]) -> Typed:
        joined = self.arithmetic.any_of(self.alike(tests, nodes))
        if not isinstance(joined, Column):
            return joined
        each = [_requirements(test) for test in tests]
        shared = [attribute for attribute in each[0] if all(attribute in own for own in each)]
        requires = {name: frozenset().union(*(own[name] for own in each)) for name in shared}
        return joined._replace(requires=requires)

    def _refuse_contradiction(self, test: Column, node: ast.BoolOp) -> None:
        """A card that this deck merely lacks is no contradiction."""
        if all(test.requires.values()):
            return
        operands = [self.source.of(operand) for operand in node.values]
        fixes = [f"for any of them write {' or '.join(operands)}"]
        if all(any(self.cells(self.condition(each), each)) for each in node.values):
            fixes.append(f"for one card of each {advice.one_of_each(self, node)}")
        raise InputError(f"no card can be {' and '.join(operands)} at once; {', and '.join(fixes)}")

    def _range(self, node: ast.BinOp) -> Range | None:
        is_plain = all(isinstance(end, ast.Constant | ast.Name) for end in (node.left, node.right))
        if not isinstance(node.op, ast.Sub) or not is_plain:
            return None
        low, high = self._end_of_range(node.left), self._end_of_range(node.right)
        if low is None or high is None:
            return None
        # The ranks are tests only in the difference, which a comparison does not use.
        shown = dict(self.matches.lines)
        difference = self.as_typed(self._chain(node), node)
        self.matches.lines = shown
        return Range(low, high, difference)

    def _end_of_range(self, node: ast.expr) -> Constant | None:
        value = self.visit(node)
        if isinstance(node, ast.Constant) and isinstance(value, Constant):
            return value
        return self.as_rank(value) if any(self.words.rank_labels) else None

    def _chain(self, node: ast.BinOp) -> Value:
        """`a + b - c`, in a loop, since a long one would recurse too deep."""
        links = [node]
        while isinstance(links[-1].left, ast.BinOp):
            links.append(links[-1].left)
        value = self.visit(links[-1].left)
        # What has yet to be added to a value of the draw. Adding it all at once keeps the engine's
        # expression shallow.
        terms: list[Typed] = []
        depth = 0
        for link in reversed(links):
            op, right = self._operator(link), self.visit(link.right)
            if op == "*" and (isinstance(value, Patterns) or isinstance(right, Patterns)):
                value = self._repeated_group(link, value, right)
                continue
            sides = [value, right]
            if op in ("+", "-"):
                sides = self.with_ranks_as_numbers(sides)
            nodes = [link.left, link.right]
            value, operand = self.alike(list(map(self.as_number, sides, nodes)), nodes)
            if isinstance(value, Measured) and op in ("+", "-"):
                terms.append(operand if op == "+" else self.arithmetic.negative(operand))
                continue
            depth += 1
            if isinstance(value, Measured) and depth > syntax.MAX_DEPTH:
                self.fail(link, "too many operators in a row; simplify the question")
            if terms:
                value, terms = self.arithmetic.fold("+", [value, *terms]), []
            value = self.arithmetic.fold(op, [value, operand])
        return self.arithmetic.fold("+", [self.as_number(value, node), *terms]) if terms else value

    def _operator(self, node: ast.BinOp) -> str:
        if isinstance(node.op, ast.Div):
            self.fail(node, "questions lack this operator; write // to divide and round down")
        if type(node.op) not in _OPERATORS:
            self.fail(node, "questions lack this operator; use + - * // or %")
        return _OPERATORS[type(node.op)]

    def _repeated_group(self, node: ast.BinOp, left: Value, right: Value) -> Patterns:
        if isinstance(left, Patterns):
            times, group = self.as_size(right, node.right), left
        else:
            times, group = self.as_size(left, node.left), self.as_group(right, node.right)
        return patterns.all_of([(times, group)], self.most_cards)

    def _choice(self, node: ast.IfExp) -> Typed:
        condition, nodes = self.condition(node.test), [node.body, node.orelse]
        branches = [self.visit(branch) for branch in nodes]
        # Quoted text is a test, such as "Qh", only where the other branch is no text.
        is_text = all(
            _is_quoted(branch) or self.as_typed(branch, place).type == "text"
            for branch, place in zip(branches, nodes, strict=True)
        )
        values: list[Typed] = []
        for branch, place in zip(branches, nodes, strict=True):
            if is_text and isinstance(branch, Word) and branch.is_quoted:
                is_of_card = isinstance(condition, Column)
                values.append(
                    Constant(plain_name(branch.text) if is_of_card else branch.text, "text")
                )
            else:
                values.append(self.as_typed(branch, place))
        if not is_text and any(value.type == "text" for value in values):
            raise InputError("one branch is text and the other a number; make them alike")
        if any(value.type == "number" for value in values):
            values = list(map(self.as_number, values, nodes))
        return self.arithmetic.choose(*self.alike([condition, *values], [node.test, *nodes]))


def _requirements(test: Typed) -> dict[str, frozenset[Hashable]]:
    return dict(test.requires) if isinstance(test, Column) else {}


def _is_quoted(value: Value) -> bool:
    return isinstance(value, Word) and value.is_quoted
