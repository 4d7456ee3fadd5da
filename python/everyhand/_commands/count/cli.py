"""`everyhand count`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from everyhand._base.errors import InputError
from everyhand._base.files import check_writable, reason
from everyhand._base.targets import OUTPUTS, check_outside_datasets, is_sweep_folder
from everyhand._cards.job import Job
from everyhand._commands.count import api
from everyhand._commands.count.table import CountTable, by_job
from everyhand._sources.keywords import load_deck
from everyhand._tables.targets import check_table_target, jobs_in
from everyhand._terminal.options import (
    OUTPUT,
    WORK,
    Categories,
    DeckOptions,
    DrawOptions,
    MethodOptions,
    WorkOptions,
    option,
)
from everyhand._terminal.output import (
    OutputOptions,
    PlotOption,
    checked_target,
    import_pyarrow_quickly,
    save,
)
from everyhand._terminal.screen import progress_bar


def count(
    *,
    drawn: DrawOptions,
    category: Categories = None,
    deck_options: DeckOptions,
    output: OutputOptions,
    out: Annotated[
        str | None, option(OUTPUT, "Write this Parquet file, not one in outputs/.", metavar="FILE")
    ] = None,
    no_write: Annotated[bool, option(OUTPUT, "Write no table to disk.", "--no-write")] = False,
    picture: PlotOption,
    how: MethodOptions,
    seed: Annotated[
        int | None, option(WORK, "Repeats an estimate (default 0).", metavar="N")
    ] = None,
    work: WorkOptions,
) -> None:
    """Count, exactly, how many draws make each hand."""
    if out is not None and no_write:
        raise InputError("--out and --no-write ask for opposite things; give one of them")
    deck = deck_options.load()
    target = None if out is None else checked_target("--out", out, ".parquet")
    picture.check()
    if not no_write:
        if picture.plot is None:
            # A picture needs the numpy that this leaves out.
            import_pyarrow_quickly()
        asked: dict[str, Any] = {"categories": category, **asdict(drawn)}
        draw, hold = asked.pop("draw"), asked.pop("hold")
        job = Job.of(load_deck(deck, asked, api.count), None, hold)
        jobs = {size: job.fingerprint(size) for size in job.sizes(draw)}
        if target and not how.estimate:
            check_table_target(target, CountTable, list(jobs.values()), overwrite=picture.overwrite)
        elif not target:
            _check_outputs(job.deck.name, jobs, overwrite=picture.overwrite)
    with progress_bar("Counting") as progress:
        table = api.count(
            deck,
            categories=category,
            seed=seed,
            progress=progress,
            **asdict(drawn) | asdict(how) | asdict(work),
        )

    picture.check_drawable(table)

    def write() -> list[str]:
        # First, since a picture needs the numpy that a quick import of pyarrow leaves out.
        drawn = picture.draw(table)
        if target or no_write:
            return save(table, target, overwrite=picture.overwrite) + drawn
        if not isinstance(table, CountTable):
            return [f"An estimate is not written to {OUTPUTS}; to save it, use --out."]
        return _write_outputs(table, overwrite=picture.overwrite) + drawn

    output.deliver(table, write, skip=deck.notes)


def _default_file(deck: str, draw: int, job: str) -> Path:
    label = re.sub(r"[^a-z0-9]+", "-", deck.lower())[:40].strip("-") or "deck"
    return OUTPUTS / f"{label}-{draw}-{job}.parquet"


def _twin(path: Path, job: str, stored: dict[str, list[Path]]) -> Path | None:
    """The same cards may have been counted under another name, or saved under one."""
    files = stored.get(job, [path])
    return None if path in files else files[0]


def _check_outputs(deck: str, jobs: dict[int, str], *, overwrite: bool) -> None:
    try:
        check_outside_datasets(OUTPUTS / "table.parquet" if is_sweep_folder(OUTPUTS) else OUTPUTS)
    except InputError:
        raise InputError(
            f"writing to {OUTPUTS} from here would spoil another dataset; "
            "add --no-write, or run count in another folder"
        ) from None
    if not OUTPUTS.exists():
        check_writable(OUTPUTS)
        return
    stored = jobs_in(OUTPUTS)
    for draw, job in jobs.items():
        path = _default_file(deck, draw, job)
        if not _twin(path, job, stored):
            check_table_target(path, CountTable, [job], overwrite=overwrite)


def _write_outputs(table: CountTable, *, overwrite: bool) -> list[str]:
    """One file for each draw size, named after its job, so that no rerun doubles a row."""
    try:
        OUTPUTS.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot make {OUTPUTS}: {reason(error)}; use --out or --no-write"
        ) from None
    written, notes, stored = [], [], jobs_in(OUTPUTS)
    for job in by_job(table):
        row = next(iter(job))
        path = _default_file(row.deck, row.draw, row.job)
        if twin := _twin(path, row.job, stored):
            notes.append(f"Already in {twin}")
        else:
            job.write_parquet(path, overwrite=overwrite)
            written.append(path)
    if len(written) > 3:
        return [f"Wrote {len(written)} files, {written[0]} to {written[-1].name}", *notes]
    return [f"Wrote {path}" for path in written] + notes
