"""`everyhand holdem equity`."""

from dataclasses import asdict
from typing import Annotated

import typer

from everyhand._terminal.options import option
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand._terminal.screen import progress_bar
from everyhand.holdem._commands.equity import api
from everyhand.holdem._commands.equity.table import EquityTable
from everyhand.holdem._options import Board, Call, Dead, EquityOptions, Pot, check_not_split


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
    pot: Pot = None,
    call: Call = None,
    output: SaveAndPlotOptions,
    work: EquityOptions,
) -> None:
    """Give each player's chance to win or tie, and share of the pot."""
    output.check_for(EquityTable)
    check_not_split(players or ())
    with progress_bar("Dealing") as progress:
        table = api.equity(
            *players or (),
            board=board,
            dead=dead,
            opponents=opponents,
            pot=pot,
            call=call,
            by_street=by_street,
            **asdict(work),
            progress=progress,
        )
    output.deliver(table)
