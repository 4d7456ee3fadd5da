"""Reads each expression of a script as what its place needs: a test, a value, a count or cards."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from everyhand._base.errors import Field, InputError
from everyhand._base.values import plain_name
from everyhand._cards.job import Job
from everyhand._questions import showdown
from everyhand._questions.infinity import Infinities
from everyhand._questions.splitting import by_cases
from everyhand._questions.values import Column, Constant, Measured, Word
from everyhand._scripts.outline import SCRIPT, Outline, name_called
from everyhand._scripts.reader import NOWHERE, Guard, ScriptChecker
from everyhand._scripts.sizes import first_lines_with_cards, most_cards_dealt
from everyhand._scripts.variables import whole_divisor


class Expression(NamedTuple):
    value: Measured
    # For each of its measures, the parts that it reads.
    reads: list[frozenset[int]]
    guards: list[Guard]


class OptionText(NamedTuple):
    """An expression that comes from an option, and not from the script."""

    text: str
    field: Field


Place = ast.expr | OptionText


class ExpressionCompiler:
    def __init__(
        self, job: Job, outline: Outline, pays: Mapping[str, Fraction], options: Sequence[str]
    ) -> None:
        """`options` has the text of each expression that does not stand in the script."""
        self._outline, self._first_lines = outline, first_lines_with_cards(outline)
        dealt = most_cards_dealt(outline)
        if dealt is None or any("deck" in plain_name(text) for text in options):
            dealt = len(job.pile)
        most_cards = max(min(dealt, len(job.pile)), 1)
        parts = tuple((name, most_cards) for name in (*outline.parts, NOWHERE))
        job = replace(job, rules=replace(job.rules, deal=parts))
        self.checker = checker = ScriptChecker(job, most_cards)
        checker.name_categories()
        self.reader, self.program = checker.reader, checker.program
        self.reader.pays = pays
        self.reader.texts = _texts_of_variables(outline.nodes)
        names = (node for node in outline.nodes if isinstance(node, ast.Name))
        self.reader.assigned_names = {n.id.lower() for n in names if isinstance(n.ctx, ast.Store)}
        defined = {plain_name(name) for name in checker.definitions}
        if clashes := [part for part in outline.parts if plain_name(part) in defined]:
            raise InputError(f"{clashes[0]} names both a part and a definition; rename one")
        # An unrolled loop meets each expression again.
        self._known: dict[tuple[Place, ast.AST | None], Expression] = {}

    def start_again(self) -> None:
        self._known.clear()
        self.reader.readings = 0
        self.reader.forget_definitions()
        self.reader.variables.start_again()

    def _read(
        self, place: Place, read: Callable[[ast.expr], Measured], key: ast.AST | None = None
    ) -> Expression:
        if (place, key) in self._known:
            return self._known[place, key]
        if isinstance(place, OptionText):
            found = self._read_text(place, read)
        else:
            with self._outline.at(place):
                found = self._read_text(OptionText(self._outline.text_of(place), SCRIPT), read)
            self._refuse_empty_parts(place, found)
            placed = [
                Guard(test, self._outline.placed(error, place)) for test, error in found.guards
            ]
            found = found._replace(guards=placed)
        self._known[place, key] = found
        return found

    def _refuse_empty_parts(self, place: ast.expr, found: Expression) -> None:
        """A definition may ask about such a part, since it also serves later lines."""
        for parts in filter(None, found.reads):
            if any(self._first_lines[part] <= place.lineno for part in parts):
                continue
            for node in ast.walk(place):
                if isinstance(node, ast.Name) and self._outline.part_named(node.id) in parts:
                    problem = f"{node.id} has no cards yet; give it some on an earlier line"
                    self._outline.fail(node, problem)

    def _read_text(self, text: OptionText, read: Callable[[ast.expr], Measured]) -> Expression:
        source, _ = self.checker.parsed(*text)
        self.reader.guards = []
        with self.reader.reading(source, self.checker.definitions), self.reader.at(source.tree):
            value = self.reader.by_variables(lambda: read(source.tree))
        exprs = [value.id, *(value.beyond or ()), *(guard.test for guard in self.reader.guards)]
        if value.divisor is not None:
            exprs.append(value.divisor)
        return Expression(value, self.checker.parts_read(source, exprs), self.reader.guards)

    def test(self, place: Place) -> Expression:
        def read(tree: ast.expr) -> Measured:
            # As in `while 1:`.
            if isinstance(tree, ast.Constant) and isinstance(tree.value, int):
                return Measured(self.program.constant(bool(tree.value)), "bool")
            return Measured(self.reader.truth(tree), "bool")

        return self._read(place, read)

    def value(self, place: ast.expr) -> Expression:
        """What a variable can hold."""
        return self._read(place, self._value)

    def _value(self, tree: ast.expr) -> Measured:
        if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
            return self.reader.arithmetic.measured(Constant(tree.value, "text"))
        return self.reader.of_draw(tree, self.reader.typed)

    def changed(self, statement: ast.AugAssign, name: str, operator: str) -> Expression:
        """The new value of a variable, after such as `+=`."""

        def read(tree: ast.expr) -> Measured:
            reader = self.reader
            before = reader.variables.value(name)
            if before.type not in ("number", "bool"):
                raise InputError(f"{name} is no number; set it with =")
            after = reader.arithmetic.fold(operator, [before, reader.of_draw(tree, reader.number)])
            assert isinstance(after, Measured)
            return after

        return self._read(statement.value, read, statement)

    def result(self, place: ast.expr) -> Expression:
        found = self._read(place, lambda tree: self.reader.of_draw(tree, self.reader.number))
        return self._guarded(found, place, "the result", must_be_whole=False)

    def whole_number(self, place: ast.expr) -> Expression:
        found = self._read(place, lambda tree: self.reader.of_draw(tree, self.reader.number))
        found = self._guarded(found, place, "this", must_be_whole=True)
        if found.value.is_whole:
            return found
        divisor = whole_divisor(self.program, found.value)
        whole = self.program.apply("//", found.value.id, divisor)
        return found._replace(value=Measured(whole, "number"))

    def _guarded(
        self, found: Expression, place: ast.expr, what: str, *, must_be_whole: bool
    ) -> Expression:
        value, guards = found.value, list(found.guards)

        def guard(test: int, problem: str) -> None:
            guards.append(Guard(test, self._outline.placed(InputError(problem), place)))

        if value.beyond:
            guard(
                Infinities(self.program).is_no_number(value),
                f"in some games {what} is the lowest of no cards; test with count first",
            )
        if must_be_whole and not value.is_whole:
            guard(
                self.program.apply("%", value.id, whole_divisor(self.program, value)),
                "in some games this is not a whole number; round it down with //",
            )
        return found._replace(guards=guards)

    def cards(self, place: ast.expr) -> Expression:
        """The count of the cards that pass a test, by which the engine selects them."""
        reader = self.reader

        def count(tree: ast.expr) -> Measured:
            test = reader.condition(tree)
            if not isinstance(test, Column):
                reader.fail(tree, "this must say which cards, as hand or hand and land does")
            found = reader.measures.count(reader.forms.mask(reader.cells(test, tree)))
            reader.program.texts.setdefault(found.id, reader.source.of(tree))
            return found

        def read(tree: ast.expr) -> Measured:
            found = by_cases(reader, lambda: count(tree))
            assert isinstance(found, Measured)
            return found

        return self._read(place, read)

    def label(self, text: OptionText, key: ast.AST | None = None) -> Expression:
        """An answer by which a table is split."""
        found = self._read(text, self.reader.answer_value, key)
        return found._replace(value=self.reader.arithmetic.as_answer(found.value))

    def rule(
        self, text: OptionText, statement: ast.stmt, options: Sequence[Measured]
    ) -> Expression:
        """The index of the option that a rule gives, or their number if it gives none."""
        reader, name = self.reader, str(text.field.name).lower()

        def read(tree: ast.expr) -> Measured:
            if isinstance(tree, ast.Name) and reader.visit(tree) == Word(tree.id, is_quoted=True):
                tree = ast.Constant(tree.id)
            value = self._value(tree)
            if (value.type == "text") != (options[0].type == "text"):
                wanted = "text, in quotes" if options[0].type == "text" else "a number or a test"
                raise InputError(f"the rule must give {wanted}, as the options of {name} are")
            pairs = (showdown.comparable(reader, [value, option]) for option in options)
            tests = [reader.arithmetic.compare("==", *pair) for pair in pairs]
            ids = [test.id for test in tests if isinstance(test, Measured)]
            return Measured(reader.measures.first(ids), "number")

        reader.bare_texts = reader.texts.get(name, ())
        try:
            return self._read(text, read, statement)
        finally:
            reader.bare_texts = ()


def _texts_of_variables(nodes: Sequence[ast.AST]) -> dict[str, list[str]]:
    """For each variable that is only ever given texts that are written out, those texts."""
    leaves: dict[str, list[ast.expr]] = {}
    for node in nodes:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    leaves.setdefault(target.id.lower(), []).extend(_outcomes(node.value))
    texts = {name: [getattr(leaf, "value", None) for leaf in own] for name, own in leaves.items()}
    return {
        name: list(dict.fromkeys(map(str, own)))
        for name, own in texts.items()
        if all(isinstance(text, str) for text in own)
    }


def _outcomes(node: ast.expr) -> list[ast.expr]:
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.IfExp):
            waiting += [node.orelse, node.body]
        elif isinstance(node, ast.Call) and name_called(node) == "choose":
            waiting += reversed(node.args)
        else:
            found.append(node)
    return found
