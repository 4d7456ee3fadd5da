"""Solves a script for the chance of each result, or estimates that from seeded games."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from math import fsum
from typing import Literal, NamedTuple, TypeVar

from everyhand._base.errors import Field, Fix, InputError
from everyhand._base.notes import Note
from everyhand._base.work import Run
from everyhand._questions import analysis
from everyhand._questions.checking import Checker
from everyhand._questions.planning import QUESTION_STEPS_A_SECOND, UNLIMITED_STEPS
from everyhand._questions.solving import UNDEFINED_CODE, WILDS_AS_PRINTED
from everyhand._questions.values import Measured
from everyhand._scripts.compiling import Compiled
from everyhand._scripts.faults import worded_faults
from everyhand._scripts.outline import name_called
from everyhand._scripts.steps import Choose, Pick, expressions_of

Labels = tuple[int | float | bool | str | None, ...]
LabelType = Literal["bool", "int", "float", "text"]
# As the engine gives it: a numerator, a divisor, and the labels unless the game is left out.
Ending = tuple[int, int, list[int] | None]

MOST_STEPS = 60 * QUESTION_STEPS_A_SECOND
_N = TypeVar("_N", int, float)


class Outcome(NamedTuple):
    result: float
    labels: Labels
    probability: float


class Results(NamedTuple):
    outcomes: list[Outcome]
    # The chance that the given condition holds.
    share: float
    verified_games: int

    @property
    def mean(self) -> float:
        return fsum(each.result * each.probability for each in self.outcomes)


class Played(NamedTuple):
    result: float
    labels: Labels
    games: int


class Solver:
    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self.checker = compiled.checker
        self.choices, self.unused_definitions = compiled.choices, compiled.unused_definitions
        self.uses_pays = compiled.checker.reader.uses_pays
        self.label_types = list(map(_label_type, compiled.labels))
        self.has_open_choice = any(
            isinstance(step, Pick) or (isinstance(step, Choose) and step.rule is None)
            for step in self.compiled.steps
        )
        self.notes: list[Note] = [*compiled.checker.matches.notes, *map(Note, compiled.notes)]
        program = compiled.checker.program
        if analysis.takes_wilds_as_printed(program, program.texts):
            self.notes.append(Note(WILDS_AS_PRINTED))

    @property
    def subtracts_from_pays(self) -> bool:
        """Whether the script seems to take the stake off a pay, as in `pays(hand) - 1`."""
        sums = (node for node in self.compiled.outline.nodes if isinstance(node, ast.BinOp))
        minuends = (node.left for node in sums if isinstance(node.op, ast.Sub))
        return any(name_called(node) == "pays" for left in minuends for node in ast.walk(left))

    def worded(
        self, run: Run, *, force: bool, may_estimate: bool = False
    ) -> AbstractContextManager[None]:
        fixes = [] if force else [Fix("add {}", "force")]
        if may_estimate and not self.has_open_choice:
            fixes.insert(0, Fix("add {} for an answer from seeded games", "estimate"))
        return worded_faults(self.compiled, run, fixes)

    def read_of_cards(self) -> tuple[Checker, list[int]]:
        """Every expression through which the script tells cards apart, and what compiled them."""
        roots = (root for step in self.compiled.steps for root in expressions_of(step))
        return self.checker, analysis.free_of_variables(self.checker.program, roots)

    def results(
        self,
        run: Run,
        force: bool = False,
        verify_seed: int | None = None,
        most_steps: int | None = None,
    ) -> Results:
        limit = most_steps or step_limit(force)
        with self.worded(run, force=force, may_estimate=True):
            endings, _, played = self.compiled.engine.solve(limit, verify_seed, run)
        if verify_seed is not None:
            from everyhand._scripts.verifying import verify

            verify(_by_result(endings), _by_result(played))
        rows = self._kept(endings)
        if not rows:
            raise InputError("no game meets the given condition; loosen it", field=Field("given"))
        kept, whole = (fsum(chance for *_, chance in each) for each in (rows, endings))
        outcomes = [Outcome(result, labels, chance / kept) for result, labels, chance in rows]
        return Results(outcomes, kept / whole, sum(games for _, games in played))

    def estimate(self, seed: int, run: Run) -> list[Played]:
        if self.has_open_choice:
            raise InputError(
                "best play cannot be estimated", Fix("give each choice a rule with {}", "strategy")
            )
        with self.worded(run, force=True):
            rows = self._kept(self.compiled.engine.estimate(seed, run))
        if not rows:
            raise InputError("no seeded game met the given condition; loosen it")
        return [Played(*row) for row in rows]

    def _kept(self, endings: Iterable[tuple[Ending, _N]]) -> list[tuple[float, Labels, _N]]:
        """Those that meet the condition."""
        found: dict[tuple[tuple[int, ...], float], _N] = {}
        for (numerator, divisor, codes), weight in endings:
            if codes is not None:
                key = tuple(codes), numerator / divisor
                found[key] = found.get(key, 0) + weight
        return [
            (result, self.decoded(self.compiled.labels, codes), weight)
            for (codes, result), weight in sorted(found.items())
        ]

    def decoded(self, questions: Sequence[Measured], codes: Sequence[int]) -> Labels:
        return tuple(
            None if code == UNDEFINED_CODE else self.checker.arithmetic.decoded(question, code)
            for question, code in zip(questions, codes, strict=True)
        )


def step_limit(force: bool) -> int:
    return UNLIMITED_STEPS if force else MOST_STEPS


def _label_type(label: Measured) -> LabelType:
    if label.type == "bool":
        return "bool"
    if label.type == "text":
        return "text"
    return "int" if label.is_whole else "float"


def _by_result(endings: Iterable[tuple[Ending, _N]]) -> dict[float, _N]:
    """Labels are left out, since picks that tie may differ in them."""
    found: dict[float, _N] = {}
    for (numerator, divisor, _), weight in endings:
        found[numerator / divisor] = found.get(numerator / divisor, 0) + weight
    return found
