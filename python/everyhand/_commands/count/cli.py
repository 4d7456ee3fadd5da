"""`everyhand count`."""

import re
from pathlib import Path
from typing import Annotated

from everyhand._base.errors import InputError
from everyhand._base.files import check_writable, reason
from everyhand._commands.count import api
from everyhand._commands.count.table import CountTable, by_job
from everyhand._terminal.options import OUTPUT, WORK, DeckOptions, WorkOptions, option
from everyhand._terminal.output import (
    FormatOption,
    PlotOption,
    checked_target,
    import_pyarrow_quickly,
    save,
)
from everyhand._terminal.screen import progress_bar

_OUTPUTS = Path("outputs")


def count(
    *,
    draw: Annotated[
        str | None,
        option(None, "Cards drawn: 8, 5-13 or 5,7,8 (default 5, or the deck's own).", metavar="N"),
    ] = None,
    hold: Annotated[
        list[str] | None,
        option(None, "Cards taken from the deck and added to every draw.", metavar="CARDS"),
    ] = None,
    deck_options: DeckOptions,
    output: FormatOption,
    out: Annotated[
        str | None, option(OUTPUT, "Write this Parquet file, not one in outputs/.", metavar="FILE")
    ] = None,
    no_write: Annotated[bool, option(OUTPUT, "Write no table to disk.", "--no-write")] = False,
    picture: PlotOption,
    method: Annotated[
        str, option(WORK, "auto (default), grouped or enumerate.", metavar="NAME")
    ] = "auto",
    verify: Annotated[
        bool, option(WORK, "Run both methods, and fail if they differ.", "--verify")
    ] = False,
    force: Annotated[
        bool, option(WORK, "Allow an enumeration of over an hour.", "--force")
    ] = False,
    work: WorkOptions,
) -> None:
    """Count, exactly, how many draws make each hand."""
    if out is not None and no_write:
        raise InputError("--out and --no-write ask for opposite things; give one of them")
    deck = deck_options.load()
    target = None if out is None else checked_target("--out", out, ".parquet")
    if not target and not no_write:
        check_writable(_OUTPUTS / "table.parquet" if _OUTPUTS.exists() else _OUTPUTS)
    picture.check()
    with progress_bar("Counting") as progress:
        table = api.count(
            deck,
            draw,
            hold=hold,
            method=method,
            verify=verify,
            force=force,
            threads=work.threads,
            max_memory=work.max_memory,
            progress=progress,
        )

    def write() -> list[str]:
        # First, since a picture needs the numpy that a quick import of pyarrow leaves out.
        drawn = picture.draw(table)
        return (save(table, target) if target or no_write else _write_outputs(table)) + drawn

    output.report(table, write, skip=[*deck.notes, *[api.NULLS_NOTE] * no_write])


def _write_outputs(table: CountTable) -> list[str]:
    """One file for each draw size, named after its job, so that no rerun doubles a row."""
    try:
        _OUTPUTS.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot make {_OUTPUTS}: {reason(error)}; use --out or --no-write"
        ) from None
    import_pyarrow_quickly()
    written, notes = [], []
    for job in by_job(table):
        row = next(iter(job))
        label = re.sub(r"[^a-z0-9]+", "-", row.deck.lower())[:40].strip("-") or "deck"
        path = _OUTPUTS / f"{label}-{row.draw}-{row.job}.parquet"
        # The same cards may have been counted under another name.
        if not path.exists() and (twin := next(_OUTPUTS.glob(f"*-{row.job}.parquet"), None)):
            notes.append(f"Already in {twin}")
        else:
            job.write_parquet(path)
            written.append(path)
    if len(written) > 3:
        return [f"Wrote {len(written)} files, {written[0]} to {written[-1].name}", *notes]
    return [f"Wrote {path}" for path in written] + notes
