"""Puts compiled questions to the engine, and words what goes wrong."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from everyhand import _core
from everyhand._base.errors import Fix, InputError, TooCostlyError
from everyhand._base.wording import either
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._questions import analysis
from everyhand._questions.checking import GIVEN, Checker
from everyhand._questions.exact import Distribution, Distributions, QuestionWork, most_steps
from everyhand._questions.planning import count_by_method

# What the engine gives for a division by zero or an overflow.
UNDEFINED_CODE = -(2**127)
UNDEFINED = (
    "for some draws the question divides by zero, or its numbers overflow; "
    "guard it, as in a / b if b else 0"
)
WILDS_AS_PRINTED = (
    "Wild cards and jokers adapt in has, ways, most, longest_run, strength and the "
    "categories; in the other measures they count as printed."
)
_SIMPLIFY = "simplify the question or draw fewer cards"
_MOST_BLAMED = 3

# With so many deals, a 95% interval reaches at most 0.1 points to either side.
TRIALS = 1_000_000
_FEWEST_TRIALS = 256
# The forecast is for a judge that remembers nothing, so the real time is usually far less.
_SAMPLING_SECONDS = 10
# A condition that few deals meet gets this many times as many.
_MOST_ROUNDS = 20


class Sampled(NamedTuple):
    """Some answers, how many random deals gave them, and the positions of a few of those."""

    answers: list[int]
    hits: int
    examples: list[list[int]]


class Inquiry:
    """Questions about one job, with its definitions, its condition and its deal."""

    def __init__(self, job: Job, sizes: Sequence[int]) -> None:
        self.job, self.sizes = job, sizes
        self.checker = checker = Checker(job, len(job.placed) + max(sizes))
        given = job.rules.given
        self.given = checker.test(given, GIVEN) if given else checker.program.constant(1)

    def notes(self, roots: Sequence[int]) -> list[str]:
        """What the words matched, and any caution about the answers `roots`."""
        notes: list[str] = [*self.checker.matches.notes]
        if analysis.takes_wilds_as_printed(self.checker.program, [self.given, *roots]):
            notes.append(WILDS_AS_PRINTED)
        return notes

    def solve(
        self, queries: Sequence[Sequence[int]], sizes: Sequence[int], method: Method, run: Run
    ) -> tuple[Distributions, str]:
        """By size, the joint distribution of each query's answers; and the method that was used."""
        work = QuestionWork(self.checker, self.given, queries, sizes, method)
        with self._refusals([answer for query in queries for answer in query], method, run):
            found, used = count_by_method(work, method, run)
        for size, distributions in zip(sizes, found, strict=True):
            for distribution in distributions:
                self._check([answers for answers, _ in distribution], size)
        return found, used

    def listing(self, answers: Sequence[int], size: int, method: Method, run: Run) -> _core.Listing:
        """The draws themselves, by their answers."""
        # No estimate can list them.
        method = method._replace(estimate=None)
        with self._refusals(answers, method, run):
            engine, parts = self.compiled(answers), self.job.parts(size)
            listing = engine.listing((self.given, answers), parts, most_steps(method), run)
        rows: Distribution = listing.rows
        self._check([codes for codes, _ in rows], size)
        return listing

    def sample(
        self, answers: Sequence[int], size: int, seed: int, examples: int, run: Run
    ) -> list[Sampled]:
        """The answers of random deals that meet the condition: `TRIALS`, unless they are slow."""
        engine, query, parts = self.compiled(answers), (self.given, answers), self.job.parts(size)
        seconds = engine.judging_seconds(query, parts)
        affordable = max(_FEWEST_TRIALS, int(_SAMPLING_SECONDS / max(seconds, 1e-9)))
        deals = min(TRIALS, affordable)
        with self._refusals(answers, Method(force=None), run):
            found = engine.sample(query, parts, (seed, deals, examples), run.part(0, 0.3))
            met = sum(hits for _, hits, _ in found)
            wanted = min(affordable, _MOST_ROUNDS * TRIALS, deals * TRIALS // max(met, 1))
            # The first deals come again, so they only say how many are needed.
            if wanted > 1.1 * deals:
                found = engine.sample(query, parts, (seed, wanted, examples), run.part(0.3, 1))
        if any(UNDEFINED_CODE in codes for codes, _, _ in found):
            raise InputError(UNDEFINED)
        return [Sampled(*outcome) for outcome in found]

    def estimate(
        self, answers: Sequence[int], size: int, seed: int, examples: int, run: Run
    ) -> list[Sampled]:
        """As `sample`, but some deal must meet the condition."""
        if sampled := self.sample(answers, size, seed, examples, run):
            return sampled
        raise InputError(
            "the given condition is too rare to estimate, as no random deal met it; loosen it, "
            'or give known cards as a part of the deal, as in "mine=Ah Kh"'
        )

    def compiled(self, roots: Sequence[int]) -> _core.Question:
        return self.checker.program.compiled([self.given, *roots])

    def _check(self, outcomes: Sequence[Sequence[int]], size: int) -> None:
        if not outcomes:
            raise InputError(
                f"no draw of {size} meets the given condition; loosen it, or change the draw"
            )
        if any(UNDEFINED_CODE in answers for answers in outcomes):
            raise InputError(UNDEFINED)

    @contextmanager
    def _refusals(self, roots: Iterable[int], method: Method, run: Run) -> Iterator[None]:
        fixes: list[str | Fix] = [_SIMPLIFY]
        if method.estimate is False:
            fixes.insert(0, Fix("add {} for an answer from random deals", "estimate"))
        try:
            yield
        except MemoryError:
            error = run.memory_error("the question", *fixes)
            if method.estimate:
                raise TooCostlyError(error.problem, *error.fixes) from None
            raise error from None
        except _core.TooCostly as refusal:
            [costliest] = refusal.args
            if method.force is False:
                fixes.append(Fix("add {}", "force"))
            blamed = self._blamed([self.given, *roots] if costliest is None else [costliest])
            problem = f"the question is too costly to count exactly{blamed}"
            raise TooCostlyError(problem, *fixes) from None

    def _blamed(self, roots: Sequence[int]) -> str:
        texts = analysis.texts_within(self.checker.program, roots)
        if len(texts) > _MOST_BLAMED:
            return f", above all {', '.join(texts[:_MOST_BLAMED])} and the rest together"
        if len(texts) > 1:
            return f", above all {either(texts, 'and')} together"
        return f", above all {texts[0]}" if texts else ""
