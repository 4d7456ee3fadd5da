"""`everyhand sweep`."""

from typing import Annotated

import typer

from everyhand._base.errors import Error, Fix, InputError
from everyhand._base.wording import counted
from everyhand._base.work import DEFAULT_MEMORY
from everyhand._terminal.options import OUTPUT, WORK, Threads, option
from everyhand._terminal.output import OutputOptions
from everyhand._terminal.screen import is_closed_pipe, progress_bar, say


def sweep(
    *,
    file: Annotated[
        str,
        typer.Argument(
            help="Options of count, odds or solve as keys, and a vary table.", metavar="FILE"
        ),
    ],
    out: Annotated[
        str | None, option(OUTPUT, "The dataset's folder. A rerun fills it up.", metavar="DIR")
    ] = None,
    output: OutputOptions,
    dry_run: Annotated[
        bool, option(WORK, "Only check the file and count its jobs.", "--dry-run")
    ] = False,
    threads: Threads = None,
    max_memory: Annotated[
        str | None,
        option(
            WORK, f"Fail a job rather than use more (default {DEFAULT_MEMORY}).", metavar="SIZE"
        ),
    ] = None,
    scheduler: Annotated[
        str | None, option(WORK, "Run on Dask: tcp://HOST:PORT.", metavar="ADDRESS")
    ] = None,
) -> None:
    """Run every combination of the options in a TOML file, into one dataset."""
    # Imported here, so that --help is no slower for it.
    from everyhand._commands.sweep.running import Sweep

    if out is None and not dry_run:
        raise InputError(
            "the results have nowhere to go",
            Fix("name a folder with {}", "out", "DIR"),
            Fix("add {}", "dry-run"),
        )
    if scheduler:
        _silence_dask()
    checked = Sweep(file, threads, max_memory, scheduler, note=say)
    say(f"{file} makes {counted(checked.plan.jobs, 'job')}.")
    if out is not None and not dry_run:
        with progress_bar("Sweeping") as progress:
            checked.run_into(out, progress)
    (row,) = summary = checked.summary()
    for note in output.write_report(summary):
        say(note)
    try:
        output.print(summary)
    except OSError as error:
        if not (row.failed and is_closed_pipe(error)):
            raise
    if row.failed:
        named = len(checked.failures)
        which = "" if named == row.failed else f", of which the first {named} are named"
        raise Error(f"{row.failed:,} of {counted(row.jobs, 'job')} failed{which}")


def _silence_dask() -> None:
    """It logs tracebacks for failures that the sweep survives, or reports in a line of its own."""
    import logging

    logging.disable(logging.CRITICAL)
