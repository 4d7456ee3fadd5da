"""Runs a plan: hands its missing jobs to workers, and their outcomes to a store."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Protocol

from everyhand._base.errors import InputError, located, quoted, require
from everyhand._base.files import FilePath, as_path
from everyhand._base.notes import NoteKind, kind_of, reworded
from everyhand._base.wording import counted
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run, simd_path
from everyhand._commands.sweep.axes import Combination, crossed
from everyhand._commands.sweep.ledger import Ledger
from everyhand._commands.sweep.local import LocalWorkers
from everyhand._commands.sweep.making import TaskMaker
from everyhand._commands.sweep.plan import SweepPlan, SweepSource, read_plan
from everyhand._commands.sweep.table import SweepRow, SweepTable
from everyhand._commands.sweep.tasks import Task, TaskOutcome
from everyhand._commands.sweep.wording import as_key
from everyhand._tables.columns import INT64_LIMIT, NULLS_NOTE

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})/?")
_POLL_SECONDS = 0.05
_FAILURES_NAMED = 100


class Workers(Protocol):
    unfinished: int

    @property
    def has_room(self) -> bool: ...
    @property
    def partly_done(self) -> float: ...
    def submit(self, task: Task) -> None: ...
    def expect_no_more(self) -> None: ...
    def collect(self, seconds: float) -> Iterator[TaskOutcome]: ...


class Store(Protocol):
    # What it held before this run.
    ledger: Ledger

    def add(self, outcome: TaskOutcome) -> None: ...
    def publish_if_due(self) -> None: ...


class Sweep:
    """A sweep file that has been read and checked. `note` gets what the user should be told."""

    def __init__(
        self,
        file: SweepSource,
        threads: int | None,
        max_memory: int | str | None,
        scheduler: str | None,
        note: Callable[[str], object],
    ) -> None:
        self.plan = plan = read_plan(file)
        self.failures: list[str] = []
        self._scheduler, self._say = _checked_address(scheduler), note
        self._notes: list[str] = []
        self._tally: Counter[str] = Counter()
        self._results_found = 0
        self._has_nulls = False
        self._run = _limits(plan, threads, max_memory, is_remote=bool(scheduler))
        simd_path()
        self._maker = _maker_for(plan)(plan, self._run.threads)
        for deck_note in self._maker.check():
            if kind_of(deck_note) is not NoteKind.READING:
                self._note(reworded(deck_note, as_key))
        self.layout = self._maker.layout

    def _note(self, note: str) -> None:
        self._notes.append(note)
        self._say(note)

    def summary(self) -> SweepTable:
        row = SweepRow(str(self.plan.path or ""), self.plan.jobs, **self._tally)
        return SweepTable([row], method="sweep", notes=self._notes)

    def run_into(self, out: FilePath, progress: Progress | None) -> None:
        from everyhand._commands.sweep.dataset import opened_dataset
        from everyhand._commands.sweep.folder import check_place

        if out == "":
            raise InputError("the name of the folder is empty; name one, such as results")
        folder = as_path(out)
        check_place(folder)
        opening = opened_dataset(folder, self.layout, self.plan.order)
        with self.workers() as workers, opening as dataset:
            self.run(workers, dataset, progress)
        if others := len(dataset.ledger) - self._results_found:
            self._note(
                f"{folder} also holds {counted(others, 'table')} that this sweep does not make. "
                "show keeps them apart; for a dataset of this sweep alone, use a new folder."
            )

    @contextmanager
    def workers(self) -> Iterator[Workers]:
        if self._scheduler is None:
            with closing(LocalWorkers(self._run)) as local:
                yield local
            return
        from everyhand._commands.sweep.cluster import ClusterWorkers

        with closing(ClusterWorkers(self._scheduler, self._run, self._note)) as cluster:
            cluster.check()
            yield cluster

    def run(self, workers: Workers, store: Store, progress: Progress | None) -> None:
        combinations, jobs, made = enumerate(crossed(self.plan.axes)), self.plan.jobs, 0
        while made < jobs or workers.unfinished:
            # A few at a time, so that a long run of skipped jobs holds up nothing else.
            for number, combination in islice(combinations, 8 if workers.has_room else 0):
                made += 1
                if task := self._missing(number, combination, store.ledger):
                    workers.submit(task)
            if made == jobs:
                workers.expect_no_more()
            is_idle = workers.unfinished and (made == jobs or not workers.has_room)
            for outcome in workers.collect(_POLL_SECONDS if is_idle else 0):
                if outcome.failure:
                    self._fail(outcome.varied, outcome.failure)
                else:
                    store.add(outcome)
                    self._tally["counted"] += 1
            store.publish_if_due()
            if progress:
                progress((self._tally.total() + workers.partly_done) / jobs)

    def _missing(self, number: int, combination: Combination, ledger: Ledger) -> Task | None:
        """The task for the draw sizes that the store lacks, if there are any."""
        try:
            task = self._maker.task(combination, number)
        except InputError as error:
            self._fail(self.plan.varied(combination), error.message(as_key))
            return None
        tables = {n: job for n, job in task.tables.items() if not ledger.holds(job, task.varied)}
        self._results_found += len(task.tables) - len(tables)
        if not tables:
            self._tally["skipped"] += 1
            return None
        if not self._has_nulls and max(map(task.job.total, tables)) >= INT64_LIMIT:
            self._has_nulls = True
            self._note(NULLS_NOTE)
        return task._replace(tables=tables)

    def _fail(self, varied: str, cause: str) -> None:
        self._tally["failed"] += 1
        if len(self.failures) < _FAILURES_NAMED:
            self.failures.append(f"job {varied} failed: {cause}")
            self._note(self.failures[-1])


def _maker_for(plan: SweepPlan) -> type[TaskMaker]:
    if not plan.has_script:
        return TaskMaker
    from everyhand._commands.sweep.scripts import ScriptMaker

    return ScriptMaker


def _limits(
    plan: SweepPlan, threads: int | None, max_memory: int | str | None, *, is_remote: bool
) -> Run:
    """The arguments override the file's keys, which are checked all the same."""
    with located(plan.place("threads")):
        own = Run.of(plan.fixed.get("threads", 1 if is_remote else None))
    with located(plan.place("max-memory")):
        own = Run.of(own.threads, plan.fixed.get("max-memory", DEFAULT_MEMORY))
    return Run.of(
        own.threads if threads is None else threads,
        own.max_memory if max_memory is None else max_memory,
    )


def _checked_address(scheduler: object) -> str | None:
    if scheduler is None:
        return None
    match = _ADDRESS.fullmatch(scheduler) if isinstance(scheduler, str) else None
    if not match or not 0 < int(match[1]) < 2**16:
        raise InputError(
            f"scheduler {quoted(scheduler)} is not an address; write it as tcp://127.0.0.1:8786"
        )
    require("distributed", "cluster")
    return match[0].rstrip("/")
