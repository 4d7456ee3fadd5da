"""Compiles a job's questions, to find their mistakes and the tables that they will give."""

from collections.abc import Sequence
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._cards.job import Job
from everyhand._commands.count.asked import Categories
from everyhand._commands.odds.answering import Questions
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.plan import SweepPlan


class JobTables(NamedTuple):
    layout: Layout
    # The `job` column of each size.
    fingerprints: tuple[str, ...]
    notes: Sequence[str] = ()


def compiled(
    job: Job, sizes: Sequence[int], questions: Sequence[tuple[str | None, str]], plan: SweepPlan
) -> JobTables:
    """Raises for a mistake in any question, with its line."""
    try:
        if questions:
            asked = Questions(job, sizes, questions)
            types = (value.type if value.is_whole else "fraction" for value in asked.values)
            layout = Layout(tuple(zip(asked.texts, types, strict=True)))
            notes = asked.inquiry.notes(asked.ids)
            return JobTables(layout, tuple(map(asked.fingerprint, sizes)), notes)
        notes = []
        if job.rules.has_questions:
            notes = Categories(job, sizes).notes
        return JobTables(Layout(), tuple(map(job.fingerprint, sizes)), notes)
    except InputError as error:
        own = "question" if questions else "category" if job.rules.categories else "deal"
        key = error.field.option if error.field else own
        excerpt = "".join(error.span.excerpt()).strip(". ") if error.span else ""
        raise error.found_in(plan.place_of(key, excerpt)) from None
