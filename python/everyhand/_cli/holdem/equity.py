"""`everyhand holdem equity`."""

from typing import Annotated

import typer

from everyhand._cli.holdem.options import Board, Dead
from everyhand._cli.options import WORK, Seed, Threads, option
from everyhand._cli.output import SaveAndPlotOptions
from everyhand._cli.terminal import progress_bar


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
    board: Board = None,
    dead: Dead = None,
    opponents: Annotated[int, option(None, "Add N random hands.", metavar="N")] = 0,
    by_street: Annotated[
        bool, option(None, "Show the deal and each street of the board.", "--by-street")
    ] = False,
    output: SaveAndPlotOptions,
    method: Annotated[
        str, option(WORK, "auto (default: exact if quick), exact or monte-carlo.", metavar="NAME")
    ] = "auto",
    trials: Annotated[
        int | None, option(WORK, "Deals to simulate (default up to 10 million).", metavar="N")
    ] = None,
    precision: Annotated[
        str | None, option(WORK, "Or simulate to within 0.001, or 0.1%.", metavar="SHARE")
    ] = None,
    seed: Seed = 0,
    force: Annotated[bool, option(WORK, "Allow work of over an hour.", "--force")] = False,
    threads: Threads = None,
) -> None:
    """Give each player's chance to win or tie, and share of the pot."""
    from everyhand.holdem._equity import api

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
    output.report(table, table.notes)
