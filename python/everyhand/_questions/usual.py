"""Counts the thirteen usual categories by their own kernels, which need no compiled question."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from everyhand import _core
from everyhand._base.errors import Fix, TooCostlyError
from everyhand._base.work import Run, hours_on, simd_path
from everyhand._cards.category import Category
from everyhand._cards.job import Job, JobSpec
from everyhand._questions.planning import MOST_HOURS, Work, most_draws_to_enumerate

# The draws that have each category as their best, and those that contain it.
Tally = tuple[list[int], list[int]]
# The categories that a draw contains, and those that it lacks.
Case = tuple[Sequence[Category], Sequence[Category]]

# Past this many orders, a compiled question is quicker than a count for each.
_MOST_ORDERS = 8
_MOST_CONTAINED = 4


class UsualWork(Work[list[Tally]]):
    """A tally for each draw size."""

    def __init__(self, job: Job, sizes: Sequence[int]) -> None:
        self._job, self._sizes = job, sizes
        self.draws = sum(map(job.total, sizes))

    def grouped(self, run: Run) -> list[Tally]:
        try:
            return _core.count_grouped(JobSpec.of(self._job), self._sizes, run)
        except MemoryError:
            fixes: list[str | Fix] = ["use fewer threads or a smaller draw"]
            if hours_on(run.threads, self.enumeration_seconds()) <= MOST_HOURS:
                fixes.append(Fix("use {}", "method", "enumerate"))
            raise run.memory_error("the count", *fixes) from None

    def enumerated(self, run: Run) -> list[Tally]:
        try:
            return _core.count_enumerated(JobSpec.of(self._job), self._sizes, simd_path(), run)
        except _core.TooCostly:
            fix = Fix("use {}", "method", "grouped")
            raise TooCostlyError("no machine could enumerate so many draws", fix) from None

    def enumeration_seconds(self) -> float:
        return _core.enumeration_seconds(JobSpec.of(self._job), self._sizes, simd_path())

    def quickest(self, run: Run) -> tuple[list[Tally], str]:
        if self.draws < most_draws_to_enumerate(self._job):
            return self.enumerated(run), "enumerate"
        return self.grouped(run), "grouped"

    def difference(self, grouped: list[Tally], enumerated: list[Tally]) -> str | None:
        for size, by_group, by_draw in zip(self._sizes, grouped, enumerated, strict=True):
            for category in self._job.rules.order:
                first = [counts[category] for counts in by_group]
                second = [counts[category] for counts in by_draw]
                if first != second:
                    return (
                        f"{category} in {size} cards: grouped gives {first} and enumerate "
                        f"{second} as best and contains"
                    )
        return None


def in_order(job: Job, order: Iterable[Category]) -> Job:
    """The job with these categories first."""
    whole = tuple(dict.fromkeys([*order, *job.rules.order]))
    return replace(job, rules=replace(job.rules, order=whole))


def count_cases(
    job: Job, sizes: Sequence[int], cases: Sequence[Case], run: Run
) -> list[list[int]] | None:
    """For each size, the draws in each case. None if that would take too many counts.

    A count in some order tells how many draws lack its first category, its first two, and so on.
    Inclusion and exclusion turns such figures into those of draws that also contain others.
    """
    if any(len(contained) > _MOST_CONTAINED for contained, _ in cases):
        return None
    terms = [_terms(contained, lacking) for contained, lacking in cases]
    orders = _orders_starting_with({lacking for each in terms for _, lacking in each})
    if len(orders) > _MOST_ORDERS:
        return None
    by_size: list[dict[frozenset[Category], int]] = [{frozenset(): job.total(n)} for n in sizes]
    for number, order in enumerate(orders):
        part = run.equal_part(number, len(orders))
        tallies, _ = UsualWork(in_order(job, order), sizes).quickest(part)
        for draws_lacking, (best, contains) in zip(by_size, tallies, strict=True):
            left = total = draws_lacking[frozenset()]
            for category in job.rules.order:
                draws_lacking[frozenset([category])] = total - contains[category]
            for length, category in enumerate(order, start=1):
                left -= best[category]
                draws_lacking[frozenset(order[:length])] = left
    return [
        [sum(sign * draws_lacking[lacking] for sign, lacking in each) for each in terms]
        for draws_lacking in by_size
    ]


def _terms(
    contained: Sequence[Category], lacking: Sequence[Category]
) -> list[tuple[int, frozenset[Category]]]:
    return [
        ((-1) ** size, frozenset([*lacking, *others]))
        for size in range(len(contained) + 1)
        for others in combinations(contained, size)
    ]


def _orders_starting_with(sets: Collection[frozenset[Category]]) -> list[list[Category]]:
    """Each set is the start of one of these orders. A lone category needs none of its own."""
    orders: list[list[Category]] = []
    for members in sorted(sets, key=lambda members: (len(members), sorted(members))):
        order = next((order for order in orders if members >= set(order)), None)
        if order is not None:
            order += sorted(members - set(order))
        elif len(members) > 1:
            orders.append(sorted(members))
    return orders or [[]]
