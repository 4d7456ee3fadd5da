"""Reads a script's expressions: questions with variables, and with `pays`.

The engine knows only tests that depend on the card alone. So where a variable describes cards, as
in `count(hand and cost <= turn)`, the whole expression is read once for each value of the variable.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import either
from everyhand._cards.category import Category
from everyhand._cards.job import Job
from everyhand._questions import analysis
from everyhand._questions.checking import Checker
from everyhand._questions.infinity import Infinities
from everyhand._questions.measures import CATEGORIES
from everyhand._questions.reader import Definition, Reader, Value
from everyhand._questions.splitting import MOST_READINGS, picked
from everyhand._questions.syntax import Source
from everyhand._questions.values import Column, Constant, Measured, Range, Word
from everyhand._scripts.outline import name_called
from everyhand._scripts.variables import Variables

# The name of a part that no word can name. A measure that sees it has not said which cards.
NOWHERE = ""
STATEMENTS = ("deal", "move", "pick", "choose")


class _NeedsCasesError(Exception):
    """This variable describes cards, so it must be given each of its values in turn."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name


class Guard(NamedTuple):
    """A game is at fault if the test holds."""

    test: int
    error: InputError


class ScriptReader(Reader):
    def __init__(self, job: Job, most_cards: int) -> None:
        super().__init__(job, most_cards)
        self.matches.shows_pooling = False
        self.variables = Variables(self.program, most_cards)
        self.pays: Mapping[str, Fraction] = {}
        self.uses_pays = False
        self.definitions_used: set[str] = set()
        # For some variables, all the texts that the script gives them.
        self.texts: dict[str, list[str]] = {}
        # Names that the script sets somewhere, and words that stand for themselves.
        self.assigned_names: set[str] = set()
        self.bare_texts: Sequence[str] = ()
        # What the expressions that have been read need of their variables.
        self.guards: list[Guard] = []
        # For each usual category that is asked for by name, the parts of which it is asked.
        self.categories_asked: dict[Category, set[frozenset[int]]] = {}
        self._ranked: int | None = None
        self._fixed: dict[str, Value] = {}

    @property
    def sees_whole_draw(self) -> bool:
        """A part has no one size."""
        return False

    def forget_definitions(self) -> None:
        self._defined = {}

    def visit(self, node: ast.expr) -> Value:
        called = name_called(node)
        if isinstance(node, ast.Call) and called not in self.definitions:
            if called == "pays":
                return self._pays(node)
            if called == "strength":
                return self._strength(node)
            if called == "choose":
                self.fail(node, "choose stands alone; name it first, as in act = choose(1, 2)")
            if called in STATEMENTS:
                self.fail(node, f"{called} has no value; put it on a line of its own")
        if isinstance(node, ast.Compare):
            self._check_texts(node)
        value = super().visit(node)
        # In a program, `4 - 1` is a subtraction. Only `1 - 4` or `4-1` may be a range.
        is_spaced = isinstance(value, Range) and " - " in self.source.whole_of(node)
        if isinstance(value, Range) and is_spaced and value.low.value >= value.high.value:
            return value.difference if isinstance(value.difference, Constant) else value
        return value

    def _name(self, name: str) -> Value:
        variable = self.variables.all.get(name.lower())
        if variable and name.lower() in self.variables.visible:
            # A definition is not changed by a variable that happens to share a word with it.
            if self.definitions_open and self._has_other_meaning(name):
                return super()._name(name)
            if name != variable.name and self._has_other_meaning(name):
                raise InputError(
                    f"{name} could be the variable {variable.name}, or a word for cards; "
                    "rename the variable"
                )
            if name.lower() in self._fixed:
                return self._fixed[name.lower()]
            return self.variables.value(name.lower())
        if name in self.bare_texts and not self.definitions_open:
            return Word(name, is_quoted=True)
        if name.lower() in self.assigned_names and not self._has_other_meaning(name):
            raise InputError(f"{name} has no value yet; set it on an earlier line")
        return super()._name(name)

    def _has_other_meaning(self, name: str) -> bool:
        if name.lower() in self.definitions:
            return True
        with suppress(InputError), self.matches.aside():
            return self._meaning(Word(name, is_quoted=False)) is not None
        return False

    @property
    def _all_texts(self) -> list[str]:
        return [text for texts in self.texts.values() for text in texts]

    def defined(self, name: str) -> Value:
        self.definitions_used.add(name)
        definition = self.definitions[name]
        try:
            value = super().defined(name)
            if (
                isinstance(value, Word)
                and not value.is_quoted
                and value.text not in self._all_texts
            ):
                with self.in_definition(definition), self.matches.aside():
                    self.as_typed(value, definition.source.tree)
        except InputError as error:
            # It was most likely written for another deck.
            if (
                error.field == definition.source.field
                and error.field.option == "define"
                and not error.fixes
            ):
                error.fixes = (Fix("replace it with {}", "define", f'"{name}=..."'),)
            raise
        return value

    def _strength(self, call: ast.Call) -> Value:
        """Its order is asked of the parts that it names."""
        names = (n for arg in call.args for n in ast.walk(arg) if isinstance(n, ast.Name))
        words = {plain_name(name.id) for name in names}
        masks = (mask for part, mask in self.forms.parts.items() if plain_name(part) in words)
        outer, self._ranked = self._ranked, sum(masks)
        try:
            return super().visit(call)
        finally:
            self._ranked = outer

    def category(self, text: str) -> Measured:
        category = CATEGORIES.get(plain_name(text))
        scope = self.scope if self._ranked is None else self._ranked
        masks = (mask for part, mask in self.forms.parts.items() if part != NOWHERE)
        parts = frozenset(part for part, mask in enumerate(masks) if mask & scope)
        if category is not None and parts:
            self.categories_asked.setdefault(category, set()).add(parts)
        return super().category(text)

    def _pays(self, call: ast.Call) -> Measured:
        if len(call.args) != 1 or call.keywords:
            self.fail(call, "pays takes one test of a card, as in pays(hand or board)")
        names = [name for name, _ in self.forms.job.rules.categories]
        if not names:
            self.fail(call, "pays needs a pay table; give the file [[category]] tables with pays")
        self.uses_pays = True
        with self.within(self.whole_cards(call.args[0])):
            tests = [self.as_typed(self.defined(name.lower()), call) for name in names]
        pay: Constant | Column | Measured = Constant(0, "number")
        for name, test in reversed(list(zip(names, tests, strict=True))):
            pay = self.arithmetic.choose(test, Constant(self.pays.get(name, 0), "number"), pay)
        assert isinstance(pay, Measured)
        self.program.texts.setdefault(pay.id, self.source.of(call))
        return pay

    def _check_texts(self, node: ast.Compare) -> None:
        """A comparison with a text that the variable never holds is a slip."""
        sides = [node.left, *node.comparators]
        names = [side.id.lower() for side in sides if isinstance(side, ast.Name)]
        name = next((n for n in names if n in self.texts and n in self.variables.visible), None)
        if name is None or self.definitions_open:
            return
        for item in (item for side in sides for item in getattr(side, "elts", [side])):
            text = item.value if isinstance(item, ast.Constant) else None
            if isinstance(item, ast.Name) and item.id.lower() not in self.assigned_names:
                text = None if self._has_other_meaning(item.id) else item.id
            if isinstance(text, str) and text not in self.texts[name]:
                guess = near_miss(text, self.texts[name])
                options = either([f'"{each}"' for each in self.texts[name]])
                fix = f'did you mean "{guess}"?' if guess else f"it is {options}"
                self.fail(item, f"{name} is never {quoted(text)}; {fix}")

    def _refuse_variables(self, expr: int) -> None:
        if names := self.variables.within(expr):
            raise _NeedsCasesError(names[0])

    def _assumed(self, value: Measured, column: Column, node: ast.expr) -> Constant:
        self._refuse_variables(value.id)
        return super()._assumed(value, column, node)

    def as_size(self, value: Value, node: ast.expr) -> int:
        if isinstance(value, Measured):
            self._refuse_variables(value.id)
        return super().as_size(value, node)

    def of_chosen_cards(self, node: ast.expr) -> int:
        test = super().of_chosen_cards(node)
        self._refuse_variables(test)
        return test

    def by_variables(self, read: Callable[[], Measured]) -> Measured:
        """What `read` gives, for whatever values the variables that describe cards have."""
        try:
            return read()
        except _NeedsCasesError as needed:
            name = needed.name
        variable, spelling = self.variables.value(name), self.variables.all[name].name
        cases: list[tuple[int, Measured]] = []
        faults: dict[int, InputError] = {}
        for code in self.variables.possible_values(name):
            self.readings += 1
            if self.readings > MOST_READINGS:
                raise _too_many_values(spelling)
            try:
                with self._fixing(name, variable, code):
                    cases.append((code, self.by_variables(read)))
            except InputError as error:
                # The variable may never have this value.
                faults[code] = error
        if not cases:
            raise next(iter(faults.values()), _too_many_values(spelling))
        self._guard(variable, spelling, [code for code, _ in cases], faults)
        return picked(self, Measured(variable.id, "number"), cases)

    @contextmanager
    def _fixing(self, name: str, variable: Measured, code: int) -> Iterator[None]:
        outer, guards = self._defined, len(self.guards)
        self._defined = {}
        # A test that no card passes is then no slip, since it may pass for another value.
        self.assumed[variable.id] = code
        self._fixed[name] = Constant(code, variable.type)
        if variable.type == "text":
            self._fixed[name] = Word(str(self.arithmetic.decoded(variable, code)), is_quoted=True)
        try:
            # A word's cards differ from case to case.
            with self.matches.aside():
                yield
        finally:
            self._defined = outer
            del self._fixed[name], self.assumed[variable.id]
            is_so = self._is(variable, code)
            self.guards[guards:] = [
                Guard(self.program.all(is_so, test), error) for test, error in self.guards[guards:]
            ]

    def _is(self, variable: Measured, code: int) -> int:
        return self.program.apply("==", variable.id, self.program.constant(code))

    def _guard(
        self, variable: Measured, name: str, codes: list[int], faults: dict[int, InputError]
    ) -> None:
        if variable.beyond:
            problem = f"here {name} may be the lowest of no cards; ask only if there are some"
            self.guards.append(
                Guard(Infinities(self.program).is_no_number(variable), InputError(problem))
            )
        self.guards += [Guard(self._is(variable, code), error) for code, error in faults.items()]
        is_known = self.program.any(*(self._is(variable, code) for code in codes))
        self.guards.append(Guard(self.program.negated(is_known), _too_many_values(name)))


def _too_many_values(name: str) -> InputError:
    return InputError(
        f"{name} has too many values to describe cards; compare it with a number first"
    )


class ScriptChecker(Checker):
    """A definition may use variables, so it is read only where it is used, or else at the end."""

    reader: ScriptReader

    def _new_reader(self, job: Job, most_cards: int) -> Reader:
        return ScriptReader(job, most_cards)

    def _check_definition(self, name: str, definition: Definition) -> None:
        pass

    def unused_definitions(self) -> list[str]:
        """Each is read, so that a mistake in it is reported."""
        names = [name for name, _ in self.forms.job.rules.define]
        unused = [name for name in names if name.lower() not in self.reader.definitions_used]
        for name in unused:
            with suppress(_NeedsCasesError):
                super()._check_definition(name.lower(), self.definitions[name.lower()])
        return unused

    def parts_read(self, source: Source, exprs: Sequence[int]) -> list[frozenset[int]]:
        """For each measure in some expressions of this source, the parts that it reads."""
        *parts, nowhere = self.forms.parts.values()
        found = []
        for measure, forms in analysis.forms_seen(self.program, exprs).items():
            if forms & nowhere:
                raise self._which_cards(source, measure)
            found.append(frozenset(part for part, own in enumerate(parts) if forms & own))
        return list(dict.fromkeys(found))

    def _which_cards(self, source: Source, measure: int) -> InputError:
        deck, *own, _ = self.forms.parts
        texts = analysis.texts_within(self.program, [measure])
        nodes = (node for node in ast.walk(source.tree) if isinstance(node, ast.expr))
        node = next((node for node in nodes if source.of(node) in texts), None)
        if node is None:
            names = (n for n in ast.walk(source.tree) if isinstance(n, ast.Name))
            called = {n.func for n in ast.walk(source.tree) if isinstance(n, ast.Call)}
            bare = (n for n in names if n.id.lower() in self.definitions and n not in called)
            node = next(bare, source.tree)
        part = own[0] if own else deck
        example = f"count({part} and ...)"
        if isinstance(node, ast.Name):
            example = f"{node.id}({part})"
        return InputError(
            f"{source.of(node)} does not say which cards; name a part, as in {example}. "
            f"The parts are {either([*own, deck], 'and')}",
            field=source.field,
            span=source.span(node),
        )
