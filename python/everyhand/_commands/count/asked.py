"""Counts categories that are questions: a user's own, or the thirteen with a condition or deal."""

from collections.abc import Sequence

from everyhand._base.errors import Field, InputError
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._commands.count.table import CountRow, count_rows
from everyhand._questions.checking import category_field
from everyhand._questions.solving import Inquiry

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

    def rows(self, method: Method, run: Run) -> tuple[list[CountRow], str]:
        """With the method that was used."""
        inquiry, names = self.inquiry, list(self.tests)
        job, sizes, first = inquiry.job, inquiry.sizes, inquiry.checker.measures.first
        by_rarity = job.rules.by_rarity
        queries = [[test] for test in self.tests.values()]
        queries += [] if by_rarity else [[first(list(self.tests.values()))]]
        found, used = inquiry.solve(queries, sizes, method, run.part(0, 0.5 if by_rarity else 1))
        rows: list[CountRow] = []
        for size, distributions in zip(sizes, found, strict=True):
            holding = (sum(count for [holds], count in each if holds) for each in distributions)
            contains = dict(zip(names, holding, strict=False))
            order, places = names, distributions[-1]
            if by_rarity:
                order = sorted(names, key=contains.__getitem__)
                best = first([self.tests[name] for name in order])
                [[places]], _ = inquiry.solve([[best]], [size], method, run.part(0.5, 1))
            counts = {place: count for [place], count in places}
            entries = [(name, counts.get(at, 0), contains[name]) for at, name in enumerate(order)]
            if job.rules.categories:
                entries.append(("nothing", counts.get(len(order), 0), counts.get(len(order), 0)))
            rows += count_rows(job, size, entries)
        return rows, used
