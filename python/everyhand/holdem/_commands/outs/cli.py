"""`everyhand holdem outs`."""

from dataclasses import asdict
from typing import Annotated

from everyhand._terminal.options import option
from everyhand._terminal.output import SaveOptions
from everyhand._terminal.screen import progress_bar
from everyhand.holdem._commands.outs.table import OutsTable
from everyhand.holdem._options import (
    Board,
    Call,
    Dead,
    EquityOptions,
    Holding,
    Pot,
    check_not_split,
    joined,
)


def outs(
    cards: Holding,
    *,
    board: Board = None,
    against: Annotated[
        list[str] | None,
        option(None, "An opponent's hand or range; repeat it for each.", metavar="RANGE"),
    ] = None,
    target: Annotated[
        list[str] | None,
        option(
            None, "Only outs to this: flush, or flush+ (or better); repeatable.", metavar="CATEGORY"
        ),
    ] = None,
    dead: Dead = None,
    pot: Pot = None,
    call: Call = None,
    output: SaveOptions,
    work: EquityOptions,
) -> None:
    """List a hand's outs and their odds, and say whether a call pays."""
    output.check_for(OutsTable)
    # It loads numpy.
    from everyhand.holdem._commands.outs import api

    check_not_split(against or ())
    with progress_bar("Dealing") as progress:
        table = api.outs(
            joined(cards),
            board,
            against=against,
            target=target,
            pot=pot,
            call=call,
            dead=dead,
            **asdict(work),
            progress=progress,
        )
    output.deliver(table)
