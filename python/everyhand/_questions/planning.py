"""Chooses between grouping and enumeration, for `count`, `odds` and `game` alike."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from everyhand._base.errors import Error, Fix, TooCostlyError
from everyhand._base.work import Method, Run, estimated, hours_on
from everyhand._cards.job import Job

Counts = TypeVar("Counts")

# Work whose length is known beforehand shows its progress, so it may take this long.
MOST_HOURS = 1
# An estimate of a showdown is usually what is wanted, so a longer count must be asked for.
LONGEST_SHOWDOWN_SECONDS = 30
# Work is counted in steps, so that the clock never decides an answer. This is for one thread, on
# questions and scripts. The steps of a `budget` are another unit, which `rust/decisions` keeps.
QUESTION_STEPS_A_SECOND = 10_000_000
UNLIMITED_STEPS = 2**62
# Below this many draws, judging each is over before grouping has built its automata.
_FEW_DRAWS = 1_000_000
# Wilds give the automata many more states.
_FEW_DRAWS_WITH_WILDS = 20_000_000
# About a second, which grouping can pass when many suits are close to a flush.
_BRIEF_ENUMERATION = 2_000_000_000


class Work(ABC, Generic[Counts]):
    """Something that can be counted either way."""

    draws: int

    @abstractmethod
    def grouped(self, run: Run) -> Counts: ...

    @abstractmethod
    def enumerated(self, run: Run) -> Counts: ...

    @abstractmethod
    def enumeration_seconds(self) -> float:
        """A forecast for one thread."""

    @abstractmethod
    def quickest(self, run: Run) -> tuple[Counts, str]:
        """The counts by the method that looks best, and its name."""

    def difference(self, grouped: Counts, enumerated: Counts) -> str | None:
        """What the methods disagree on, if anything."""
        return None if grouped == enumerated else "this question"


def count_by_method(work: Work[Counts], method: Method, run: Run) -> tuple[Counts, str]:
    """The counts, and the name of the method that gave them."""
    if (method.verify or method.name == "enumerate") and not method.force:
        check_enumeration(work, run.threads)
    if method.verify:
        grouped = work.grouped(run.part(0, 0.05))
        if difference := work.difference(grouped, work.enumerated(run.part(0.05, 1))):
            raise Error(f"the methods disagree on {difference}; please report this")
        return grouped, "verified"
    if method.name == "enumerate":
        return work.enumerated(run), "enumerate"
    if method.name == "grouped":
        return work.grouped(run), "grouped"
    return work.quickest(run)


def check_enumeration(work: Work[Counts], threads: int) -> None:
    hours = hours_on(threads, work.enumeration_seconds())
    if hours > MOST_HOURS:
        raise TooCostlyError(
            f"enumerating {work.draws:,} draws would take {estimated(hours)}",
            "use the grouped method, which gives the same counts",
            Fix("add {}", "force"),
        )


def most_draws_to_enumerate(job: Job) -> int:
    """For the usual categories. Past this, grouping is quicker."""
    suits = {card.suit for card in job.deck.cards} - {None}
    held_suits = {card.suit for card in job.held} - {None}
    has_wilds = any(card.wild for card in job.deck.cards)
    # Wilds and held cards give suits a start on a flush, and all those must be watched at once.
    starts_many = len(held_suits) > 3 and (has_wilds or job.rules.four_fingers)
    if (len(suits) > 4 and starts_many) or (len(suits) > 8 and has_wilds):
        return _BRIEF_ENUMERATION
    return _FEW_DRAWS_WITH_WILDS if has_wilds else _FEW_DRAWS
