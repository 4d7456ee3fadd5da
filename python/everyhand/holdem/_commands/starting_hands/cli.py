"""`everyhand holdem starting-hands`."""

from typing import Annotated

from everyhand._terminal.options import WORK, Seed, Threads, option
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand._terminal.screen import progress_bar
from everyhand.holdem._commands.starting_hands import api
from everyhand.holdem._commands.starting_hands.table import StartingHandTable


def starting_hands(
    *,
    opponents: Annotated[
        int, option(None, "Random hands to beat: 1 (default, exact) to 9.", metavar="N")
    ] = 1,
    output: SaveAndPlotOptions,
    trials: Annotated[
        int | None, option(WORK, "Deals to simulate for each hand.", metavar="N")
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
) -> None:
    """Rate the 169 starting hands, and say where to play each."""
    output.check_for(StartingHandTable)
    with progress_bar("Dealing") as progress:
        table = api.starting_hands(
            opponents, trials=trials, seed=seed, threads=threads, progress=progress
        )
    output.deliver(table)
