"""Compiles whole questions and definitions, and the calls of measures in them."""

import ast

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._cards.job import Job
from everyhand._cards.target import Target
from everyhand._questions import syntax
from everyhand._questions.expressions import CATEGORIES, Expressions, Value
from everyhand._questions.forms import Cells, Forms
from everyhand._questions.measures import SIGNATURES, Measures
from everyhand._questions.patterns import ACES
from everyhand._questions.program import Program
from everyhand._questions.values import (
    Arithmetic,
    Constant,
    Measured,
    Word,
)
from everyhand._questions.words import Words


class Checker(Expressions):
    """Compiles questions about one job into one program."""

    def __init__(self, job: Job, most_cards: int) -> None:
        parts = [name for name, _ in job.rules.deal]
        forms = Forms(job, len(parts) or 1)
        self._job, self._forms, self._most_cards = job, forms, most_cards
        self.words, self.program = Words(forms, parts), Program(forms)
        self.arithmetic = Arithmetic(self.program, len(forms.all), list(map(str, job.rules.order)))
        self.measures = Measures(forms, self.words, self.program, most_cards)
        self._definitions = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        for name, text in job.rules.define:
            size = self._start(text, f"definition {name}: ")
            self._definitions[name.lower()], self._sizes[name.lower()] = (
                self._visit(self._source.tree),
                size,
            )

    def question(self, text: str, label: str = "") -> Measured:
        self._start(text, label)
        return self._of_draw(self._source.tree)

    def test(self, text: str, label: str) -> int:
        """A question that is true or false."""
        self._start(text, label)
        return self._truth(self._source.tree)

    def target(self, target: Target) -> int:
        """Whether a draw meets it. Unlike in a test, a number does not pass for true or false."""
        if target.categories:
            return self.program.fold("max", list(map(self.measures.contains, target.categories)))
        answer = self.question(target.question, f"target {target.name}: " if target.name else "")
        if answer.type != "bool":
            gives, fix = (
                ("a number", f'as in "{target.text} >= 2"')
                if answer.type == "number"
                else ("text", "using == or in")
            )
            raise InputError(
                f"a target is a yes-or-no question, but {target.text} gives {gives}; "
                f"compare it, {fix}"
            )
        return answer.id

    def name_categories(self) -> None:
        """Lets later questions use the job's own categories by name, as they do definitions."""
        tests, sizes = {}, {}
        for name, text in self._job.rules.categories:
            sizes[name.lower()] = self._start(text, f"category {name}: ")
            tests[name.lower()] = Measured(self._truth(self._source.tree), "bool")
        self._definitions |= tests
        self._sizes |= sizes

    def _start(self, text: str, label: str) -> tuple[int, int]:
        if not isinstance(text, str):
            raise InputError(f'a question is text, such as "count(A) >= 1", not {quoted(text)}')
        # As elsewhere, a category may be spelt `full-house`.
        is_category = not text.strip().isidentifier() and plain_name(text[:100]) in CATEGORIES
        self._source = syntax.parse(plain_name(text) if is_category else text, label)
        return syntax.measured(self._source, self._sizes)

    def _call(self, node: ast.Call, name: str) -> Value:
        if name not in SIGNATURES:
            guess = near_miss(name, SIGNATURES)
            fix = (
                f"did you mean {guess}?" if guess else f"the functions are {', '.join(SIGNATURES)}"
            )
            self._fail(node.func, f"unknown function {quoted(name)}; {fix}")
        signature, args = SIGNATURES[name], list(node.args)
        options: dict[str, ast.expr] = {}
        for keyword in node.keywords:
            option = (keyword.arg or "**").lower()
            if option not in signature.options or option in options:
                self._fail(
                    keyword,
                    f"{name} takes no such option, or takes it once; write {signature.usage}",
                )
            options[option] = keyword.value
        if not signature.least <= len(args) <= signature.most:
            self._fail(node, f"{name} has the wrong number of arguments; write {signature.usage}")
        values = list(
            map(self._visit, args if name not in ("distinct", "most", "shape") else args[1:])
        )
        if name in ("min", "max", "abs"):
            numbers = self._alike(
                list(map(self._number, self._ranks_as_values(values, args), args)), args
            )
            if name == "abs":
                numbers = [*numbers, self.arithmetic.fold("*", [Constant(-1, "number"), *numbers])]
            return self.arithmetic.fold("min" if name == "min" else "max", numbers)
        same = _joined(self._key(options["same"])) if "same" in options else None
        if name in ("has", "ways"):
            groups = list(map(self._group, values, args))
            if name == "ways":
                return Measured(self.program.ways(groups[0]), "number")
            return Measured(self.measures.has(groups, same), "bool")
        has_first = name not in ("count", "longest_run") and bool(args)
        if name == "cards" and len(args) == 1 and not isinstance(values[0], Constant):
            has_first = False
        mask = self._forms.every
        if args[has_first:]:
            if args[has_first + 1 :]:
                self._fail(node, f"{name} takes one test; join several with and")
            mask = self._forms.mask(self._cells(self._condition(values[-1], args[-1]), args[-1]))
        ace = self._ace(options["ace"]) if "ace" in options else None
        if name == "count":
            return self.measures.count(mask)
        if name == "longest_run":
            return Measured(self.measures.longest_run(mask, same, ace), "number")
        if name in ("distinct", "most", "shape"):
            return self.measures.statistic(name, _joined(self._key(args[0])), mask)
        if name in ("sum", "highest", "lowest"):
            top = (
                self._size(self._visit(options["top"]), options["top"])
                if "top" in options
                else None
            )
            return self.measures.total(
                name, self._cells(self._number(values[0], args[0]), args[0]), mask, top
            )
        return self.measures.group(
            name,
            self._size(values[0], args[0]) if has_first else None,
            mask,
            same=same,
            different=self._key(options["different"]) if "different" in options else [],
            where=self._truth(options["where"]) if "where" in options else None,
            ace=ace,
        )

    def _ace(self, node: ast.expr) -> str:
        value = self._visit(node)
        if not isinstance(value, Word) or value.text.lower() not in ACES:
            self._fail(node, 'ace is "both", "high", "low" or "wrap"')
        return value.text.lower()

    def _key(self, node: ast.expr) -> list[Cells]:
        """Each member of the key."""
        value = self._visit(node)
        items = value if isinstance(value, list) and value else [value]
        return [self._cells(self._typed(item, node), node) for item in items]


def _joined(key: list[Cells]) -> Cells:
    """Several keys as one, which a card lacks if it lacks any."""
    if len(key) == 1:
        return key[0]
    return [None if None in cells else cells for cells in zip(*key, strict=True)]
