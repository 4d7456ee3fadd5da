"""Puts a question to the engine, and makes rows of its answers."""

from dataclasses import replace

from everyhand import _core
from everyhand._cards import printed
from everyhand._category import Category
from everyhand._discards.outcomes import chances
from everyhand._discards.position import Position
from everyhand._discards.question import Question
from everyhand._engine import JobSpec, Run
from everyhand._errors import Error, InputError
from everyhand._intervals import wilson_interval
from everyhand._job import Job
from everyhand._tables.discards import DiscardRow, DiscardTable
from everyhand._values import memory_text


def advise(position: Position, question: Question, run: Run) -> DiscardTable:
    job = position.job
    targets = _targets(job, question.targets)
    asked = [
        (t, discards) for discards in question.discards or [position.discards] for t in targets
    ]
    deal = 0 if job.held else position.hand_size
    try:
        answers = _core.advise(
            JobSpec.of(job), deal, asked, question.top, question.budget, question.seed, run
        )
    except MemoryError:
        raise Error(
            f"the search needs more than {memory_text(run.max_memory)} of memory; "
            "raise --max-memory, or lower --budget to simulate sooner"
        ) from None
    hand, pile = printed(job.held), printed(job.pile)
    rows = []
    for (target, discards), choices in zip(asked, answers, strict=True):
        for choice, (thrown, probability, trials) in enumerate(choices, start=1):
            low, high = (None, None) if trials is None else wilson_interval(probability, trials)
            row = DiscardRow(
                target=str(target),
                discards=discards,
                choice=choice,
                discard=printed(job.held[index] for index in thrown),
                probability=probability,
                exact=trials is None,
                low=low,
                high=high,
                deck=job.deck.name,
                hand=hand,
                hand_size=position.hand_size,
                pile=pile,
                rules=job.rules.text,
            )
            rows.append(row)
    methods = {"exact" if row.exact else "simulated" for row in rows}
    return DiscardTable(rows, method=", ".join(sorted(methods)))


def _targets(job: Job, named: frozenset[Category]) -> list[Category]:
    """Strongest first. By default, all that the hand and the pile together can make."""
    if lacking := named - set(job.rules.order):
        raise InputError(
            f"the {job.rules.rule_set.name} rules have no {max(lacking)}; "
            "name another target, or use the balatro rules"
        )
    if not named:
        possible = chances(replace(job, held=job.held + job.pile, pile=()), 0)
        named = frozenset(possible) - {Category.HIGH_CARD} or frozenset(possible)
    return [category for category in job.rules.order if category in named]
