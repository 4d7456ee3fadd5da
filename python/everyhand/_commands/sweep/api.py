"""`everyhand.sweep`."""

from typing import TYPE_CHECKING, Any, Literal, overload

from everyhand._base.errors import Error
from everyhand._base.files import FilePath
from everyhand._base.work import Progress
from everyhand._commands.count.table import CountTable
from everyhand._commands.odds.table import OddsTable
from everyhand._commands.show.odds import swept_odds
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.ledger import Ledger
from everyhand._commands.sweep.plan import SweepSource
from everyhand._commands.sweep.running import Sweep
from everyhand._commands.sweep.table import SweepTable
from everyhand._commands.sweep.tasks import TaskOutcome
from everyhand._tables.table import joined_methods

if TYPE_CHECKING:
    from everyhand._commands.solve.table import ResultTable


@overload
def sweep(
    file: SweepSource,
    out: None = None,
    *,
    dry_run: Literal[False] = False,
    threads: int | None = None,
    max_memory: int | str | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> "CountTable | OddsTable | ResultTable": ...
@overload
def sweep(
    file: SweepSource,
    out: FilePath | None = None,
    *,
    dry_run: bool = False,
    threads: int | None = None,
    max_memory: int | str | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> "CountTable | OddsTable | ResultTable | SweepTable": ...
def sweep(
    file: SweepSource,
    out: FilePath | None = None,
    *,
    dry_run: bool = False,
    threads: int | None = None,
    max_memory: int | str | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> "CountTable | OddsTable | ResultTable | SweepTable":
    """Counts every combination of the options in a sweep file, or in a dict of the same keys.

    Without `out` it returns the counts, as a `CountTable`; or an `OddsTable` if there is a
    `question`; or a `ResultTable` if there is a `script`. With `out` or `dry_run` it returns a
    `SweepTable` of one row: `file`, `jobs`, `skipped`, `counted` and `failed`. If a job fails, the
    others still run, and then `Error` is raised.

    Args:
        file: The sweep file, in TOML, or a dict: `{"draw": 8, "vary": {"suits": range(2, 7)}}`.
        out: The folder of a Parquet dataset. Only the jobs that it lacks are run.
        dry_run: Only check the file and count its jobs.
        threads: By default the file's own, or all usable cores.
        max_memory: The most that the running jobs may use. By default the file's own, or 4GB.
        scheduler: The address of a Dask scheduler, as `"tcp://127.0.0.1:8786"`.
        progress: Called often with the share done. An exception from it stops the sweep.
    """
    checked = Sweep(file, threads, max_memory, scheduler, note=lambda _: None)
    if dry_run:
        return checked.summary()
    memory = _Memory()
    if out is None:
        with checked.workers() as workers:
            checked.run(workers, memory, progress)
    else:
        checked.run_into(out, progress)
    (row,) = summary = checked.summary()
    if row.failed:
        raise Error(f"{row.failed:,} of {row.jobs:,} jobs failed\n{checked.failures[0]}")
    return memory.table(checked.layout, summary.notes) if out is None else summary


class _Memory:
    """The store of a sweep that writes no file."""

    def __init__(self) -> None:
        self.ledger = Ledger()
        self._outcomes: list[TaskOutcome] = []

    def add(self, outcome: TaskOutcome) -> None:
        self._outcomes.append(outcome)

    def publish_if_due(self) -> None:
        pass

    def table(
        self, layout: Layout, notes: tuple[str, ...]
    ) -> "CountTable | OddsTable | ResultTable":
        results = [result for outcome in sorted(self._outcomes) for result in outcome.results]
        rows: list[Any] = [row for result in results for row in result.rows()]
        method = joined_methods(result.method for result in results)
        if layout.is_script:
            from everyhand._commands.show.scripts import compared_results

            return compared_results(rows, method, notes)
        if layout.answers:
            return swept_odds(rows, method, notes)
        return CountTable(rows, method=method, notes=notes)
