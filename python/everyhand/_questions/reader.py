"""Gives each node of a question's tree its type and meaning, or says what is wrong with it."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from everyhand._base.errors import Field, InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import either
from everyhand._cards.category import Category
from everyhand._cards.job import Job
from everyhand._questions import advice, ambiguities, operators, unknown
from everyhand._questions.arithmetic import Arithmetic, exact
from everyhand._questions.calls import call
from everyhand._questions.forms import Cells, Forms
from everyhand._questions.measures import CATEGORIES, Measures
from everyhand._questions.membership import comparison
from everyhand._questions.patterns import Patterns
from everyhand._questions.program import Program
from everyhand._questions.showdown import Order
from everyhand._questions.splitting import MixedError, assumed_value
from everyhand._questions.syntax import Source
from everyhand._questions.values import Column, Constant, Measured, Range, Typed, Word
from everyhand._questions.word_matches import WordMatches
from everyhand._questions.words import PART, Words

Value = Typed | Word | Range | Patterns | list["Value"]

_BUILT_IN_ATTRIBUTES = ("rank", "suit", "colour", "color", "name", "tags", "best")


@dataclass(frozen=True, eq=False)
class Definition:
    source: Source
    # The definitions that it may use.
    earlier: Mapping[str, "Definition"]
    # A category holds or does not, even where its question gives a number.
    is_category: bool = False


class Reader:
    """`visit` gives a node its value, and the methods after it require one type or another."""

    def __init__(self, job: Job, most_cards: int) -> None:
        self.most_cards = most_cards
        self.forms = forms = Forms(job)
        self.words, self.program, self.matches = Words(forms), Program(forms), WordMatches(forms)
        self.arithmetic = Arithmetic(self.program, forms, most_cards)
        self.measures = Measures(forms, self.words, self.program, most_cards)
        # The text that is being read, and the definitions that it may use.
        self.source = Source("", ast.Constant(0), Field("question"))
        self.definitions: Mapping[str, Definition] = {}
        # The forms that measures look at: in `flush(mine)`, only those of that part.
        self.scope = forms.every
        self._is_of_chosen_cards = False
        self.definitions_open = 0
        # The values that measures within a test of a card are taken to have, and how often that
        # has had a measure read again. See `splitting`.
        self.assumed: dict[int, int] = {}
        self.readings = 0
        # Each `order=` of a strength, by its tests.
        self.orders: dict[tuple[int, ...], Order] = {}
        # The value of a definition in a scope, and what its own words matched.
        self._defined: dict[tuple[Definition, int], tuple[Value, dict[str, str]]] = {}

    @contextmanager
    def reading(self, source: Source, definitions: Mapping[str, Definition]) -> Iterator[None]:
        outer = self.source, self.definitions
        self.source, self.definitions = source, definitions
        try:
            yield
        finally:
            self.source, self.definitions = outer

    @contextmanager
    def in_definition(self, definition: Definition) -> Iterator[None]:
        self.definitions_open += 1
        try:
            with self.reading(definition.source, definition.earlier):
                yield
        finally:
            self.definitions_open -= 1

    @contextmanager
    def within(self, scope: int) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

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
                    return operators.logic(self, node)
                case ast.UnaryOp(op=ast.Not(), operand=operand):
                    return operators.negation(self, operand)
                case ast.UnaryOp(op=ast.USub(), operand=operand):
                    return self.arithmetic.negative(self.number(operand))
                case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                    return self.arithmetic.fold("*", [Constant(1, "number"), self.number(operand)])
                case ast.BinOp():
                    return operators.as_range(self, node) or operators.chain(self, node)
                case ast.Compare():
                    return comparison(self, node)
                case ast.IfExp():
                    return operators.choice(self, node)
            raise InputError(f"questions have no such syntax; {unknown.for_syntax(self, node)}")

    def _name(self, name: str) -> Value:
        if name.lower() not in self.definitions:
            return Word(name, is_quoted=False)
        value = self.defined(name.lower())
        if isinstance(value, Column) and value.type == "bool" and not self.is_part(value):
            self.add_match(name, value, "its definition")
        return value

    def defined(self, name: str) -> Value:
        definition = self.definitions[name]
        known = self._defined.get((definition, self.scope))
        if known is None:
            with self.matches.aside() as lines, self.in_definition(definition):
                tree = definition.source.tree
                value = (
                    Measured(self.truth(tree), "bool")
                    if definition.is_category
                    else self.visit(tree)
                )
            known = value, lines
            if not self.assumed:
                self._defined[definition, self.scope] = known
        self.matches.lines |= known[1]
        return known[0]

    def add_match(self, text: str, test: Column, source: str = "") -> None:
        """For a test that is more than one word. Under an assumption, it has no one count."""
        if not self.assumed:
            self.matches.add_test(text, test, source)

    def is_part(self, test: Value | None) -> bool:
        """Whether the test says only which part of the deal a card is in."""
        if not isinstance(test, Column):
            return False
        in_parts = [self.forms.parts[str(part)] for part in test.requires.get(PART, ())]
        return bool(in_parts) and self.forms.mask(test.cells) == sum(in_parts)

    def typed(self, node: ast.expr) -> Typed:
        return self.as_typed(self.visit(node), node)

    def as_typed(self, value: Value, node: ast.expr) -> Typed:
        if isinstance(value, Patterns):
            text = self.source.of(node)
            fix = f"write has({text}), or for how many ways({text})"
            self.fail(node, f"{text} is a group of cards, not a value; {fix}")
        if isinstance(value, list):
            fix = advice.for_list(self.source.whole_of(node))
            self.fail(node, f"a list belongs after in, or as a key; {fix}")
        if isinstance(value, Range):
            return value.difference
        with self.at(node):
            meaning = self._meaning(value) if isinstance(value, Word) else value
        if self.definitions_open and isinstance(meaning, Column) and self.is_part(meaning):
            self._refuse_part_out_of_scope(meaning, node)
        if meaning is None:
            assert isinstance(value, Word)
            with self.at(node):
                raise unknown.word_error(self, value.text)
        return meaning

    def _refuse_part_out_of_scope(self, test: Column, node: ast.expr) -> None:
        """A definition that is asked of one part would see any other as empty."""
        asked = [name for name, forms in self.forms.parts.items() if forms & self.scope]
        unseen = [str(name) for name in test.requires[PART] if name not in asked]
        if asked and unseen:
            self.fail(
                node,
                f"this definition is asked of {either(asked, 'and')}, so it cannot see "
                f"{unseen[0]}; ask it of {' or '.join([*asked, unseen[0]])}",
            )

    def _meaning(self, word: Word) -> Typed | None:
        text, plain = word.text, plain_name(word.text)
        sense = self.words.own(text, is_quoted=word.is_quoted)
        if sense is None and plain in ("true", "false"):
            return Constant(plain == "true", "bool")
        is_of_draw = plain in CATEGORIES or plain == "best"
        if sense is None and not (is_of_draw and any(self.words.rank_labels)):
            sense = self.words.other(text, is_quoted=word.is_quoted)
        if sense is None:
            return self._bare_category(text) if is_of_draw else None
        if sense.column.type != "bool":
            self.matches.add_attribute(text, sense.column)
        elif sense.source != "part":
            self.matches.add_test(text, sense.column, sense.source)
        return sense.column

    def _bare_category(self, text: str) -> Measured:
        found = self.category(text)
        if self.scope == self.forms.every:
            self.matches.add_measure(text, self.scope)
            self.program.texts.setdefault(found.id, text)
        return found

    def category(self, text: str) -> Measured:
        """One of the usual ones, or `best`."""
        category = CATEGORIES.get(plain_name(text))
        if category is None:
            found = Measured(self.measures.best(self.scope), "text", measure="best")
        else:
            if category != Category.FLUSH or not any(self.words.suit.cells):
                self.words.require_ranks(text)
            found = Measured(self.measures.contains(category, self.scope), "bool")
        return found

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
        if number.type == "strength":
            self.fail(node, f"{text} is no number; {advice.FOR_STRENGTH}")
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
            fix = "compare it with =="
            if isinstance(test, Column) and test.attribute and None in test.cells:
                fix += f', as in {text} == "" for the cards that have none'
            self.fail(node, f"{text} is text, not a test; {fix}")
        if test.type == "strength":
            self.fail(node, f"{text} is no test; {advice.FOR_STRENGTH}")
        if isinstance(test, Constant) and test.type == "number":
            fix = advice.for_number_as_test(self, test.value, text)
            self.fail(node, f"{text} is a number, not a test; {fix}")
        ambiguities.refuse_difference_as_test(self, node, test)
        return test

    def answer(self, node: ast.expr) -> Measured:
        """The value of a question about the draw, with one code for each answer."""
        return self.arithmetic.as_answer(self.answer_value(node))

    def answer_value(self, node: ast.expr) -> Measured:
        value = self.of_draw(node, self.typed)
        if value.type == "strength":
            self.fail(node, f"a strength is no answer; {advice.FOR_STRENGTH}")
        return value

    def of_draw(self, node: ast.expr, read: Callable[[ast.expr], Typed]) -> Measured:
        """What `read` gives, which must not be about one card."""
        with self._of_whole_draw():
            value = read(node)
        if isinstance(value, Column):
            self._fail_as_one_card(node, value)
        return self.arithmetic.measured(value)

    def truth(self, node: ast.expr) -> int:
        """The expression that says whether a question about the draw holds."""
        return self.of_draw(node, lambda test: self.arithmetic.truth(self.condition(test))).id

    def of_chosen_cards(self, node: ast.expr) -> int:
        """As `truth`, for a `where` or an `order`, which sees only the cards that were chosen."""
        outer = self.matches.shows_pooling, self._is_of_chosen_cards
        self.matches.shows_pooling, self._is_of_chosen_cards = False, True
        try:
            with self.within(self.forms.every):
                return self.truth(node)
        finally:
            self.matches.shows_pooling, self._is_of_chosen_cards = outer

    @property
    def sees_whole_draw(self) -> bool:
        return self.scope == self.forms.every and not self._is_of_chosen_cards

    def whole_cards(self, test: ast.expr) -> int:
        """The cards in scope that pass a test as they are printed, whatever they then become."""
        passing = self.forms.mask(self.cells(self.condition(test), test))
        return self.scope & self.forms.with_choices(passing)

    @contextmanager
    def _of_whole_draw(self) -> Iterator[None]:
        """Here no measure stands around a card's value, to take a value of the draw beside it."""
        try:
            yield
        except MixedError as mixed:
            with self.reading(mixed.source, self.definitions):
                self._fail_as_one_card(mixed.node, mixed.column)

    def _fail_as_one_card(self, node: ast.expr, column: Column) -> NoReturn:
        fix = advice.for_value_of_one_card(self, node, column)
        text = self.source.of(node)
        self.fail(node, f"{text} is about one card, but here the whole draw is meant; {fix}")

    def cells(self, value: Typed, node: ast.expr) -> Cells:
        return self.arithmetic.cells(self.of_card(value, node))

    def of_card(self, value: Typed, node: ast.expr) -> Column | Constant:
        if isinstance(value, Measured):
            self.fail(
                node,
                f"{self.source.of(node)} is about the whole draw, but here one card is meant; "
                "move it outside this measure",
            )
        return value

    def alike(self, values: Sequence[Typed], nodes: Sequence[ast.expr]) -> Sequence[Typed]:
        """Beside a card's value, each value of the draw is what it is assumed to be."""
        pairs = zip(values, nodes, strict=True)
        of_card = next(((v, node) for v, node in pairs if isinstance(v, Column)), None)
        if of_card is None:
            return values
        return [self._assumed(v, *of_card) if isinstance(v, Measured) else v for v in values]

    def _assumed(self, value: Measured, column: Column, node: ast.expr) -> Constant:
        if value.type not in ("number", "bool"):
            self._fail_as_one_card(node, column)
        return assumed_value(value, self.assumed, column, node, self.source)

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
