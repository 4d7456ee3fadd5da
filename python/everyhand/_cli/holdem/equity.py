"""`everyhand holdem equity`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from everyhand._cli.options import OUTPUT, WORK, option
from everyhand._cli.output import FormatOption, PlotOption, checked_target
from everyhand._cli.terminal import progress_bar, say
from everyhand._tables.table import Table


def equity(
    players: Annotated[
        list[str] | None,
        typer.Argument(
            help="Two cards or a range for each: AhKh, 'QQ+,AKs', 15%, random.",
            metavar="PLAYER...",
            show_default=False,
        ),
    ] = None,
    *,
    board: Annotated[
        list[str] | None, option(None, "The 3, 4 or 5 cards dealt so far.", metavar="CARDS")
    ] = None,
    dead: Annotated[
        list[str] | None, option(None, "Cards that are out of play.", metavar="CARDS")
    ] = None,
    opponents: Annotated[int, option(None, "Add N random hands.", metavar="N")] = 0,
    by_street: Annotated[
        bool, option(None, "Show the deal and each street of the board.", "--by-street")
    ] = False,
    output: FormatOption,
    out: Annotated[
        str | None, option(OUTPUT, "Save the table as a Parquet file.", metavar="FILE")
    ] = None,
    picture: PlotOption,
    method: Annotated[
        str, option(WORK, "auto (default: exact if quick), exact or monte-carlo.", metavar="NAME")
    ] = "auto",
    trials: Annotated[
        int | None, option(WORK, "Deals to simulate (default up to 10 million).", metavar="N")
    ] = None,
    precision: Annotated[
        str | None, option(WORK, "Or simulate to within 0.001, or 0.1%.", metavar="SHARE")
    ] = None,
    seed: Annotated[int, option(WORK, "Repeats a simulation (default 0).", metavar="N")] = 0,
    force: Annotated[bool, option(WORK, "Allow work of over an hour.", "--force")] = False,
    threads: Annotated[int | None, option(WORK, "Default: all usable cores.", metavar="N")] = None,
) -> None:
    """Give each player's chance to win or tie, and share of the pot."""
    from everyhand.holdem._equity import api

    file = None if out is None else checked_target("--out", out, ".parquet")
    picture.check()
    with progress_bar("Dealing") as progress:
        table = api.equity(
            *players or (),
            board=board,
            dead=dead,
            opponents=opponents,
            method=method,
            trials=trials,
            precision=precision,
            seed=seed,
            by_street=by_street,
            force=force,
            threads=threads,
            progress=progress,
        )
    report(table, table.notes, output, file, picture)


def report(
    table: Table[Any],
    notes: Iterable[str],
    output: FormatOption,
    file: Path | None,
    picture: PlotOption,
) -> None:
    for note in notes:
        say(note)
    written = []
    # A full disk must not cost the printed table, nor a closed pipe the files.
    try:
        if file:
            table.write_parquet(file)
            written.append(f"Wrote {file}")
        written += picture.draw(table)
    finally:
        output.print(table)
    for note in written:
        say(note)
