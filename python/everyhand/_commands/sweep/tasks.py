"""One job of a sweep, in a form that any thread or machine can count, and what comes of it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from everyhand._base.errors import Error
from everyhand._base.work import Run
from everyhand._cards.job import Job
from everyhand._commands.count.api import count_job
from everyhand._commands.count.table import CountRow, CountTable, by_job

_COLUMNS = [field.name for field in fields(CountRow)]
_SHARED = _COLUMNS[: _COLUMNS.index("category")]
_own_cells = attrgetter(*_COLUMNS[len(_SHARED) :])


class Task(NamedTuple):
    number: int
    varied: str
    job: Job
    sizes: tuple[int, ...]
    method: str
    verify: bool


class Result(NamedTuple):
    """The rows of one draw size, as JSON can carry them, with the cells that they share once."""

    method: str
    shared: dict[str, Any]
    cells: list[Any]

    def rows(self) -> Iterator[CountRow]:
        shared = [self.shared[name] for name in _SHARED]
        return (CountRow(*shared, *cells) for cells in self.cells)


class Outcome(NamedTuple):
    number: int
    varied: str
    results: tuple[Result, ...] = ()
    failure: str | None = None


def perform(task: Task, run: Run) -> Outcome:
    try:
        # How long an enumeration may take was settled when the task was made.
        table = count_job(
            task.job, task.sizes, run, method=task.method, verify=task.verify, force=True
        )
    except Error as error:
        return Outcome(task.number, task.varied, failure=str(error))
    results = tuple(_result(size, task.varied) for size in by_job(table))
    return Outcome(task.number, task.varied, results)


def _result(table: CountTable, varied: str) -> Result:
    first = next(iter(table))
    shared = {name: getattr(first, name) for name in _SHARED} | {"varied": varied}
    return Result(table.method, shared, list(map(_own_cells, table)))


def as_table(
    results: Iterable[Result], methods: Iterable[str], notes: Iterable[str] = ()
) -> CountTable:
    rows = (row for result in results for row in result.rows())
    return CountTable(rows, method=", ".join(sorted(set(methods))), notes=notes)
