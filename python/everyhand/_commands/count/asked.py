"""Counts categories that are questions: a user's own, or the thirteen with a condition or deal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING

from everyhand._base.errors import Field, InputError
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._commands.count.table import CountRow, count_rows
from everyhand._questions.checking import category_field
from everyhand._questions.solving import Inquiry

if TYPE_CHECKING:
    from everyhand._commands.count.estimates import CountEstimateTable

_MOST_CATEGORIES = 100


class Categories:
    """The categories of one job, compiled."""

    def __init__(self, job: Job, sizes: Sequence[int]) -> None:
        rules = job.rules
        if len(rules.categories) > _MOST_CATEGORIES:
            raise InputError(f"there may be at most {_MOST_CATEGORIES} categories; merge some")
        if rules.categories and rules.order != rules.rule_set.order:
            raise InputError(
                "order ranks the usual categories; list your own strongest first instead",
                field=Field("order"),
            )
        self.inquiry = Inquiry(job, sizes)
        checker = self.inquiry.checker
        self.tests = {
            name: checker.test(text, category_field(name)) for name, text in rules.categories
        } or {str(category): checker.measures.contains(category) for category in rules.order}

    @property
    def notes(self) -> list[str]:
        return self.inquiry.notes(list(self.tests.values()))

    def rows(self, method: Method, run: Run) -> tuple[list[CountRow], str]:
        """With the method that was used."""
        inquiry, names = self.inquiry, list(self.tests)
        job, sizes, by_rarity = inquiry.job, inquiry.sizes, inquiry.job.rules.by_rarity
        queries = [[test] for test in self.tests.values()]
        if not by_rarity:
            queries.append([self._first_of(names)])
        found, used = inquiry.solve(queries, sizes, method, run.part(0, 0.5 if by_rarity else 1))
        rows: list[CountRow] = []
        for size, distributions in zip(sizes, found, strict=True):
            holding = (sum(count for [holds], count in each if holds) for each in distributions)
            contains = dict(zip(names, holding, strict=False))
            order, places = self._order(contains), distributions[-1]
            if by_rarity:
                query = [self._first_of(order)]
                [[places]], _ = inquiry.solve([query], [size], method, run.part(0.5, 1))
            best = {place: count for [place], count in places}
            rows += count_rows(job, size, self._entries(order, best, contains))
        return rows, used

    def estimate(self, seed: int, run: Run) -> "CountEstimateTable":
        from everyhand._commands.count.estimates import (
            CountEstimateRow,
            CountEstimateTable,
            estimate_rows,
        )

        inquiry, rows = self.inquiry, list[CountEstimateRow]()
        for number, size in enumerate(inquiry.sizes):
            part = run.equal_part(number, len(inquiry.sizes))
            sampled = inquiry.estimate(list(self.tests.values()), size, seed, 0, part)
            fitting = [set(compress(self.tests, each.answers)) for each in sampled]
            hits = [each.hits for each in sampled]
            contains = {
                name: sum(compress(hits, (name in names for names in fitting)))
                for name in self.tests
            }
            order, best = self._order(contains), Counter[int]()
            for names, deals in zip(fitting, hits, strict=True):
                best[min(map(order.index, names), default=len(order))] += deals
            rows += estimate_rows(inquiry.job, size, self._entries(order, best, contains), seed)
        notes = [*inquiry.job.deck.notes, *self.notes]
        return CountEstimateTable(rows, method="estimated", notes=notes)

    def _first_of(self, order: Sequence[str]) -> int:
        return self.inquiry.checker.measures.first([self.tests[name] for name in order])

    def _order(self, contains: Mapping[str, int]) -> list[str]:
        by_rarity = self.inquiry.job.rules.by_rarity
        return sorted(self.tests, key=contains.__getitem__) if by_rarity else list(self.tests)

    def _entries(
        self, order: Sequence[str], best: Mapping[int, int], contains: Mapping[str, int]
    ) -> list[tuple[str, int, int]]:
        """Each category with its two counts. `best` is by place; its last is for no category."""
        entries = [(name, best.get(at, 0), contains[name]) for at, name in enumerate(order)]
        if self.inquiry.job.rules.categories:
            others = best.get(len(order), 0)
            entries.append(("nothing", others, others))
        return entries
