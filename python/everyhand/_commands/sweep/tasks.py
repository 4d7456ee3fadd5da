"""One job of a sweep, in a form that any thread or machine can count, and what comes of it."""

from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from everyhand._base.errors import Error
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._commands.count.api import count_job
from everyhand._commands.count.table import CountRow, by_job
from everyhand._commands.odds.answering import Questions
from everyhand._commands.odds.rows import OddsRow
from everyhand._commands.odds.rows import by_job as odds_by_job
from everyhand._commands.sweep.wording import as_key

if TYPE_CHECKING:
    from everyhand._commands.solve.asking import Game

_COLUMNS = [field.name for field in fields(CountRow)]
_SHARED = _COLUMNS[: _COLUMNS.index("category")]
_own_cells = attrgetter(*_COLUMNS[len(_SHARED) :])
_ODDS_OWN = ("count", "probability", "_answers")
_ODDS_SHARED = [field.name for field in fields(OddsRow) if field.name not in _ODDS_OWN]


class Task(NamedTuple):
    number: int
    varied: str
    job: Job
    # The `job` column of each draw size to count. A script has one table, under 0.
    tables: dict[int, str]
    method: Method
    # With any, the task gives odds instead of counts.
    questions: tuple[tuple[str | None, str], ...]
    notes: tuple[str, ...]
    # With one, the task gives the results of its script.
    game: "Game | None" = None


class Result(NamedTuple):
    """The rows of one draw size, as JSON can carry them, with the cells that they share once."""

    method: str
    shared: dict[str, Any]
    cells: list[Any]

    def rows(self) -> Iterator[Any]:
        if "script" in self.shared:
            from everyhand._commands.solve.rows import ResultRow

            return (
                ResultRow(**self.shared, result=result, probability=p, _answers=())
                for result, p in self.cells
            )
        if "questions" in self.shared:
            return (
                OddsRow(**self.shared, count=n, probability=p, _answers=tuple(map(tuple, answers)))
                for n, p, answers in self.cells
            )
        shared = [self.shared[name] for name in _SHARED]
        return (CountRow(*shared, *cells) for cells in self.cells)


class TaskOutcome(NamedTuple):
    number: int
    varied: str
    results: tuple[Result, ...] = ()
    failure: str | None = None


def perform(task: Task, run: Run) -> TaskOutcome:
    try:
        results = tuple(_results(task, run))
    except Error as error:
        return TaskOutcome(task.number, task.varied, (), error.message(as_key))
    return TaskOutcome(task.number, task.varied, results)


def _results(task: Task, run: Run) -> Iterator[Result]:
    if task.game:
        return _script(task, run)
    return _odds(task, run) if task.questions else _counts(task, run)


def _counts(task: Task, run: Run) -> Iterator[Result]:
    table = count_job(task.job, list(task.tables), task.method, run)
    for rows in map(list, by_job(table)):
        shared = {name: getattr(rows[0], name) for name in _SHARED} | {"varied": task.varied}
        yield Result(table.method, shared, list(map(_own_cells, rows)))


def _odds(task: Task, run: Run) -> Iterator[Result]:
    sizes = list(task.tables)
    table = Questions(task.job, sizes, task.questions).table(sizes, task.method, run)
    for rows in odds_by_job(table):
        shared = {name: getattr(rows[0], name) for name in _ODDS_SHARED} | {"varied": task.varied}
        yield Result(table.method, shared, list(map(attrgetter(*_ODDS_OWN), rows)))


def _script(task: Task, run: Run) -> Iterator[Result]:
    from everyhand._commands.solve.answering import Answers

    assert task.game
    seed = 0 if task.method.verify else None
    table = Answers(task.game).results(run, force=bool(task.method.force), verify_seed=seed)
    first, *_ = table
    names = (f.name for f in fields(first) if f.name not in ("result", "probability", "_answers"))
    shared = {name: getattr(first, name) for name in names} | {"varied": task.varied}
    yield Result(table.method, shared, [(row.result, row.probability) for row in table])
