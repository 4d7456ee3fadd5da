"""Puts compiled questions to the engine, by either method or both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.work import Method, Run, estimated, hours_on
from everyhand._cards.job import Job
from everyhand._questions.arithmetic import INFINITY
from everyhand._questions.checking import GIVEN, Checker
from everyhand._questions.values import Measured

# What the engine gives for a division by zero or an overflow.
_UNDEFINED = -(2**127)
# Steps of the grouped method in about a second, and the most that it may take unless forced.
STEPS_A_SECOND = 8_000_000
_MOST_STEPS = 10 * STEPS_A_SECOND
_BRIEF_SECONDS = 0.002
_SIMPLIFY = "draw fewer cards, ask fewer things at once, or drop a where, ways or key"
UNDEFINED = (
    "for some draws the question divides by zero, or its numbers overflow; "
    "guard it, as in a // b if b else 0"
)

# The answers, and how many draws give them.
Distribution = list[tuple[list[int], int]]


class Inquiry:
    """Questions about one job, with its definitions, its condition and its deal."""

    def __init__(self, job: Job, sizes: Sequence[int]) -> None:
        self.job, self.sizes = job, sizes
        self.checker = checker = Checker(job, len(job.held) + max(sizes))
        given = job.rules.given
        self._given = checker.test(given, GIVEN) if given else checker.program.constant(1)

    def notes(self, roots: Sequence[int]) -> list[str]:
        """What the words matched, and any caution about the answers `roots`."""
        notes: list[str] = [*self.checker.matches.notes]
        if self.checker.program.takes_wilds_as_printed([self._given, *roots]):
            notes.append(
                "Wild cards and jokers adapt in has, ways, most, longest_run and the categories; "
                "in the other measures they count as printed."
            )
        return notes

    def answer(self, question: Measured, code: int) -> int | bool | str | None:
        """None where the answer comes of the lowest of no cards."""
        if question.type == "text":
            return self.checker.arithmetic.text_of(code)
        if code == INFINITY:
            return None
        code, fraction = divmod(code, question.denominator)
        if fraction:
            raise InputError(
                f"some answers are fractions; multiply the question by {question.denominator}, "
                "or round it down with // 1"
            )
        if not -(2**63) <= code < 2**63:
            raise InputError("an answer has over 18 digits; divide it with //, or compare it")
        return bool(code) if question.type == "bool" else code

    def solve(
        self, queries: Sequence[Sequence[int]], sizes: Sequence[int], method: Method, run: Run
    ) -> tuple[list[list[Distribution]], str]:
        """By size, the joint distribution of each query's answers; and the method that was used."""
        engine = self.compiled([answer for query in queries for answer in query])
        asked = [(self._given, query) for query in queries], list(map(self.job.parts, sizes))
        seconds = engine.enumeration_seconds(*asked)
        hours = hours_on(run.threads, seconds)
        can_enumerate = method.force or hours <= 1
        if (method.verify or method.name == "enumerate") and not can_enumerate:
            raise InputError(
                f"enumerating {sum(map(self.job.total, sizes)):,} draws would take "
                f"{estimated(hours)}; use the grouped method, or add --force"
            )
        used = "enumerate" if method.name == "auto" and seconds < _BRIEF_SECONDS else method.name
        steps = most_steps(method.force)
        with _within_limits(run, method.force):
            if method.verify:
                used, found = "verified", engine.grouped(*asked, steps, run.part(0, 0.1))
                if found != engine.enumerated(*asked, run.part(0.1, 1)):
                    raise Error("the methods disagree on this question; please report it")
            elif used == "auto" and hours <= 1:
                # Grouping is nearly always quicker, but its cost cannot be foreseen.
                steps = int(min(steps, seconds / run.threads * STEPS_A_SECOND + 100_000))
                try:
                    used, found = "grouped", engine.grouped(*asked, steps, run.part(0, 0.05))
                except (MemoryError, OverflowError):
                    used, found = "enumerate", engine.enumerated(*asked, run.part(0.05, 1))
            elif used == "enumerate":
                found = engine.enumerated(*asked, run)
            else:
                used, found = "grouped", engine.grouped(*asked, steps, run)
        for size, distributions in zip(sizes, found, strict=True):
            for distribution in distributions:
                self._check(distribution, size)
        return found, used

    def listing(
        self, answers: Sequence[int], size: int, run: Run, *, force: bool | None
    ) -> _core.Listing:
        """The draws themselves, by their answers. `force` is as in `Method`."""
        with _within_limits(run, force):
            engine, parts = self.compiled(answers), self.job.parts(size)
            listing = engine.listing((self._given, answers), parts, most_steps(force), run)
        self._check(listing.rows, size)
        return listing

    def compiled(self, roots: Sequence[int]) -> _core.Question:
        return self.checker.program.compiled([self._given, *roots])

    def _check(self, distribution: Distribution, size: int) -> None:
        if not distribution:
            raise InputError(
                f"no draw of {size} meets the given condition; loosen it, or change the draw"
            )
        if any(_UNDEFINED in answers for answers, _ in distribution):
            raise InputError(UNDEFINED)


def most_steps(force: bool | None) -> int:
    return 2**63 if force else _MOST_STEPS


@contextmanager
def _within_limits(run: Run, force: bool | None) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Error(f"the question needs {run.more_memory}, or {_SIMPLIFY}") from None
    except OverflowError:
        fix = _SIMPLIFY + ", or add --force" * (force is False)
        raise InputError(f"the question is too costly to count exactly; {fix}") from None
