"""Counts a compiled question exactly, by whichever of the engine's ways costs least.

`grouped` has three. Judging each different hand has a cost that is known beforehand. The kernels of
`count` serve where only the usual categories are read. Decision diagrams are usually quickest, but
their cost cannot be foreseen, so they are tried within a limit.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from everyhand import _core
from everyhand._base.work import HOUR, Method, Run, hours_on
from everyhand._cards.job import Job
from everyhand._questions import analysis
from everyhand._questions.checking import Checker
from everyhand._questions.planning import (
    LONGEST_SHOWDOWN_SECONDS,
    MOST_HOURS,
    QUESTION_STEPS_A_SECOND,
    UNLIMITED_STEPS,
    Work,
)

# The answers, and how many draws give them.
Distribution = list[tuple[list[int], int]]
# By draw size, a distribution for each query.
Distributions = list[list[Distribution]]

# The most that may be spent on a way that can still fail.
_MOST_STEPS = 30_000_000
# So brief that nothing else is worth trying.
_BRIEF_STEPS = 5_000
_MOST_CASES = 64


def most_steps(method: Method) -> int:
    if method.force:
        return UNLIMITED_STEPS
    if method.most_steps is not None:
        return min(method.most_steps, _MOST_STEPS)
    # An estimate is wanted soon.
    return _MOST_STEPS // 4 if method.estimate else _MOST_STEPS


class QuestionWork(Work[Distributions]):
    """Raises `_core.TooCostly` and `MemoryError`, which the caller words."""

    def __init__(
        self,
        checker: Checker,
        given: int,
        queries: Sequence[Sequence[int]],
        sizes: Sequence[int],
        method: Method,
    ) -> None:
        self._checker, self._sizes, self._method = checker, sizes, method
        self._job: Job = checker.forms.job
        self._queries = [(given, query) for query in queries]
        self._answers = list(dict.fromkeys(answer for query in queries for answer in query))
        # One query with every answer, from which the others follow.
        self._joint = given, self._answers
        self._deals = [self._job.parts(size) for size in sizes]
        self._engine = checker.program.compiled([given, *self._answers])
        self._has_strength = analysis.has_strength(checker.program, [given, *self._answers])
        self._steps = most_steps(method)
        self._lacked_memory = False
        self.draws = sum(map(self._job.total, sizes))

    def grouped(self, run: Run) -> Distributions:
        return self._cheapest(run, may_enumerate=False)[0]

    def enumerated(self, run: Run) -> Distributions:
        return self._engine.enumerated(self._queries, self._deals, run)

    def enumeration_seconds(self) -> float:
        return self._engine.enumeration_seconds(self._queries, self._deals)

    def quickest(self, run: Run) -> tuple[Distributions, str]:
        return self._cheapest(run, may_enumerate=True)

    @cached_property
    def _forecast(self) -> tuple[int, float]:
        """The parts that must be dealt apart, and the steps to judge the hands of the first."""
        forecasts = [self._engine.hands_forecast(self._joint, deal) for deal in self._deals]
        return forecasts[0][0], sum(steps for _, steps in forecasts)

    def _cheapest(self, run: Run, *, may_enumerate: bool) -> tuple[Distributions, str]:
        parts, first_steps = self._forecast
        if parts == 1 and first_steps <= _BRIEF_STEPS:
            return self.by_hands(run), "grouped"
        # The kernels may enumerate. `verify` must check them, as they give the default's answer.
        if (may_enumerate or self._method.verify) and (found := self._by_kernels(run)):
            return found, "grouped"
        found, hands_steps = (None, first_steps) if parts == 1 else self._part_by_part(run)
        if found:
            return found, "grouped"
        # These two are sure to finish, so the diagrams need not be tried for longer.
        enumeration_steps = float("inf")
        if may_enumerate and hands_steps > QUESTION_STEPS_A_SECOND // 10:
            enumeration_steps = self.enumeration_seconds() * QUESTION_STEPS_A_SECOND
        sure_steps = min(hands_steps, enumeration_steps)
        can_wait = self._can_wait_for(sure_steps, run)
        try:
            steps = int(min(self._steps, sure_steps)) if can_wait else self._steps
            return self.by_diagrams(run.part(0, 0.05 if can_wait else 1), steps), "grouped"
        except (_core.TooCostly, MemoryError):
            if can_wait and enumeration_steps < hands_steps:
                return self.enumerated(run.part(0.05, 1)), "enumerate"
            if can_wait:
                return self.by_hands(run.part(0.05, 1)), "grouped"
            if self._lacked_memory:
                raise MemoryError from None
            raise

    def _part_by_part(self, run: Run) -> tuple[Distributions | None, float]:
        """The counts if they come quickly, or else the steps that going hand by hand would take."""
        with suppress(_core.TooCostly, MemoryError):
            return self.by_diagrams(run.part(0, 0), self._steps // 100), 0
        [deal] = self._deals
        # No other way can count a showdown, so it gets the whole allowance.
        steps = self._steps if self._has_strength else self._steps // 2
        try:
            found = self._engine.by_hands(self._joint, deal, (steps, 2 * steps), run.part(0, 0.5))
        except (_core.TooCostly, MemoryError) as error:
            self._lacked_memory = isinstance(error, MemoryError)
            return None, float("inf")
        return (None, found) if isinstance(found, int) else ([self._separated(found)], 0)

    def _can_wait_for(self, steps: float, run: Run) -> bool:
        if self._method.force:
            return steps < float("inf")
        if self._method.most_steps is not None:
            return steps <= self._method.most_steps
        if self._method.estimate:
            return steps <= 2 * self._steps
        most_hours = LONGEST_SHOWDOWN_SECONDS / HOUR if self._has_strength else MOST_HOURS
        return hours_on(run.threads, steps / QUESTION_STEPS_A_SECOND) <= most_hours

    def by_diagrams(self, run: Run, steps: int = UNLIMITED_STEPS) -> Distributions:
        # A strength's diagram keeps every card, so it is never smaller than the list of hands.
        if self._has_strength and steps < UNLIMITED_STEPS:
            raise _core.TooCostly(None)
        return self._engine.grouped(self._queries, self._deals, steps, run)

    def by_hands(self, run: Run) -> Distributions:
        found = []
        for number, deal in enumerate(self._deals):
            part = run.equal_part(number, len(self._deals))
            joint = self._engine.by_hands(
                self._joint, deal, (UNLIMITED_STEPS, UNLIMITED_STEPS), part
            )
            assert not isinstance(joint, int)
            found.append(self._separated(joint))
        return found

    def _separated(self, joint: Distribution) -> list[Distribution]:
        found = []
        for _, query in self._queries:
            if list(query) == self._answers:
                found.append(joint)
                continue
            places = [self._answers.index(answer) for answer in query]
            draws = _added(([answers[at] for at in places], count) for answers, count in joint)
            found.append(draws)
        return found

    def _by_kernels(self, run: Run) -> Distributions | None:
        """None unless the usual categories of one draw settle every query."""
        categories = self._checker.measures.categories
        if self._job.rules.deal or not categories:
            return None
        by_query = [self._engine.cases(q, list(categories), _MOST_CASES) for q in self._queries]
        if None in by_query:
            return None
        # Imported here, since most questions never get this far.
        from everyhand._questions.usual import count_cases

        cases = [
            ([categories[test] for test in holding], [categories[test] for test in failing])
            for each in by_query
            for holding, failing, _ in each or ()
        ]
        by_size = count_cases(self._job, self._sizes, cases, run)
        if by_size is None:
            return None
        return [_by_query(by_query, counts) for counts in by_size]


def _by_query(cases: Sequence[Any], counts: Sequence[int]) -> list[Distribution]:
    """`counts` has those of each query's cases, one query after another."""
    found, start = [], 0
    for own in cases:
        answers = [case[2] for case in own]
        found.append(_added(zip(answers, counts[start : start + len(own)], strict=True)))
        start += len(own)
    return found


def _added(rows: Iterable[tuple[Sequence[int], int]]) -> Distribution:
    """Each list of answers once, in ascending order, if some draw gives it."""
    draws: Counter[tuple[int, ...]] = Counter()
    for answers, count in rows:
        draws[tuple(answers)] += count
    return [(list(answers), count) for answers, count in sorted(draws.items()) if count]
