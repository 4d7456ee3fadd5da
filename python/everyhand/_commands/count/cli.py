"""`everyhand count`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from everyhand._base.errors import InputError
from everyhand._base.files import check_writable, reason
from everyhand._commands.count import api
from everyhand._commands.count.table import CountTable, by_job
from everyhand._terminal.options import (
    OUTPUT,
    Categories,
    DeckOptions,
    DrawOptions,
    MethodOptions,
    WorkOptions,
    option,
)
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
    drawn: DrawOptions,
    category: Categories = None,
    deck_options: DeckOptions,
    output: FormatOption,
    out: Annotated[
        str | None, option(OUTPUT, "Write this Parquet file, not one in outputs/.", metavar="FILE")
    ] = None,
    no_write: Annotated[bool, option(OUTPUT, "Write no table to disk.", "--no-write")] = False,
    picture: PlotOption,
    how: MethodOptions,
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
            categories=category,
            progress=progress,
            **asdict(drawn) | asdict(how) | asdict(work),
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
