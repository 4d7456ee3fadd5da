"""Chooses between grouping and enumeration, for `count`, `odds` and `game` alike."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from everyhand._base.errors import Error, Fix, TooCostlyError
from everyhand._base.work import Method, Run, estimated, hours_on

Counts = TypeVar("Counts")

# Work whose length is known beforehand shows its progress, so it may take this long.
MOST_HOURS = 1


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


def counted(work: Work[Counts], method: Method, run: Run) -> tuple[Counts, str]:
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
