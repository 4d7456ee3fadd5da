"""Compiles whole questions and definitions."""

from collections.abc import Callable

from everyhand._base.errors import Field, InputError, quoted
from everyhand._base.values import plain_name
from everyhand._cards.job import Job
from everyhand._cards.target import Target
from everyhand._questions import syntax
from everyhand._questions.reader import CATEGORIES, Definition, Reader, Value
from everyhand._questions.values import Measured

QUESTION = Field("question")
GIVEN = Field("given", label="given")


def category_field(name: str) -> Field:
    return Field("category", name, f"category {name}")


class Checker:
    """Compiles questions about one job into one program."""

    def __init__(self, job: Job, most_cards: int) -> None:
        self._job = job
        self._reader = reader = Reader(job, most_cards)
        self.forms, self.program, self.matches = reader.forms, reader.program, reader.matches
        self.arithmetic, self.measures = reader.arithmetic, reader.measures
        # The length and depth of each definition, with those that it uses written out.
        self._sizes: dict[str, syntax.Size] = {}
        for name, text in job.rules.define:
            self._sizes[name.lower()] = self._start(
                text, Field("define", name, f"definition {name}")
            )
            reader.definitions[name.lower()] = self._defined(
                lambda: reader.visit(reader.source.tree)
            )

    def question(self, text: str, field: Field = QUESTION) -> Measured:
        self._start(text, field)
        reader, tree = self._reader, self._reader.source.tree
        return self.arithmetic.as_answer(reader.of_draw(reader.typed(tree), tree))

    def test(self, text: str, field: Field) -> int:
        """A question that is true or false."""
        self._start(text, field)
        return self._reader.truth(self._reader.source.tree)

    def target(self, target: Target) -> int:
        """Whether a draw meets it. Unlike in a test, a number does not pass for true or false."""
        if target.categories:
            return self.program.fold("max", list(map(self.measures.contains, target.categories)))
        label = f"target {target.name}" if target.name else ""
        answer = self.question(target.question, Field("target", target.name, label))
        if answer.type == "bool":
            return answer.id
        if answer.type == "number":
            fault = f'gives a number; compare it, as in "{target.text} >= 1"'
        else:
            fault = "gives text; compare it, using == or in"
        raise InputError(f"a target is a yes-or-no question, but {target.text} {fault}")

    def name_categories(self) -> None:
        """Lets later questions use the job's own categories by name, as they do definitions."""
        reader, definitions, sizes = self._reader, {}, {}
        for name, text in self._job.rules.categories:
            sizes[name.lower()] = self._start(text, category_field(name))
            definitions[name.lower()] = self._defined(
                lambda: Measured(reader.truth(reader.source.tree), "bool")
            )
        reader.definitions |= definitions
        self._sizes |= sizes

    def _defined(self, read: Callable[[], Value]) -> Definition:
        """What its words match is kept aside, since no question may use it."""
        shown, self.matches.lines = self.matches.lines, {}
        definition = Definition(read(), self.matches.lines)
        self.matches.lines = shown
        return definition

    def _start(self, text: str, field: Field) -> syntax.Size:
        if not isinstance(text, str):
            raise InputError(f'a question is text, such as "count(A) >= 1", not {quoted(text)}')
        # As elsewhere, a category may be spelt `full-house`.
        is_category = not text.strip().isidentifier() and plain_name(text[:100]) in CATEGORIES
        self._reader.source = syntax.parse(plain_name(text) if is_category else text, field)
        return syntax.checked_size(self._reader.source, self._sizes)
