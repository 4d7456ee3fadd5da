"""The columns of `solve`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from everyhand._commands.odds.rows import Answer, WithAnswers
from everyhand._tables.columns import Int32

NamedAnswers = tuple[tuple[str, Answer], ...]

# A dataclass takes the fields of its last base first. So each row names `_OfJob` before its own.


@dataclass(frozen=True, repr=False)
class _OfJob:
    """What it takes to ask again. `strategy` and `pays` are JSON objects, and `sees` a list."""

    __slots__ = ()
    strategy: str
    job: str
    deck: str
    cards: str
    deck_seed: int | None
    deck_size: Int32
    rules: str
    pays: str | None
    sees: str | None
    script: str


@dataclass(frozen=True, repr=False)
class _Result:
    __slots__ = ()
    result: float
    probability: float
    exact: bool
    low: float | None
    high: float | None
    mean: float
    deviation: float
    mean_low: float | None
    mean_high: float | None
    best_mean: float | None
    given_probability: float | None
    games: int | None
    seed: int | None
    questions: str
    varied: str | None


@dataclass(frozen=True, slots=True, repr=False)
class ResultRow(_OfJob, _Result, WithAnswers):
    """One result. In front of it comes a column for each `by`, which is an attribute too."""

    _answers: NamedAnswers


@dataclass(frozen=True)
class _Option:
    __slots__ = ()
    option: str
    mean: float
    loss: float
    place: Int32
    choice_name: str | None
    statement: str
    known: str
    made: str


@dataclass(frozen=True, slots=True)
class OptionRow(_OfJob, _Option):
    """One option of a choice. `loss` is how far its mean falls short of the best one's."""


@dataclass(frozen=True, repr=False)
class _OptionInCell:
    __slots__ = ()
    option: str
    arises: float
    best_share: float
    mean: float
    choice_name: str
    questions: str


@dataclass(frozen=True, slots=True, repr=False)
class ChartRow(_OfJob, _OptionInCell, WithAnswers):
    """One option in one cell of a chart. In front comes a column for each `by`."""

    _answers: NamedAnswers


AnyRow = ResultRow | OptionRow | ChartRow
Row = TypeVar("Row", bound=AnyRow)


def labels_of(row: WithAnswers) -> tuple[Answer, ...]:
    return tuple(answer for _, answer in row._answers)


def by_job(rows: Iterable[Row]) -> list[list[Row]]:
    """The rows of each of the tables that were read as one. A folder may hold one twice."""
    jobs: list[list[Row]] = []
    seen: set[object] = set()
    for row in rows:
        if not jobs or _job(row) != _job(jobs[-1][0]) or _key(row) in seen:
            jobs.append([])
            seen.clear()
        jobs[-1].append(row)
        seen.add(_key(row))
    return jobs


def _job(row: AnyRow) -> object:
    return (row.job, row.varied, row.seed) if isinstance(row, ResultRow) else row.job


def _key(row: AnyRow) -> object:
    if isinstance(row, OptionRow):
        return row.place
    return row._answers, row.result if isinstance(row, ResultRow) else row.option
