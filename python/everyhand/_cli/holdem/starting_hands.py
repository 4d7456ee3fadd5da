"""`everyhand holdem starting-hands`."""

from typing import Annotated

from everyhand._cli.holdem.equity import report
from everyhand._cli.options import OUTPUT, WORK, option
from everyhand._cli.output import FormatOption, PlotOption, checked_target
from everyhand._cli.terminal import progress_bar

_NO_TRIALS = "The table against one opponent is exact, so --trials was not needed"


def starting_hands(
    *,
    opponents: Annotated[
        int, option(None, "Random hands to beat: 1 (default, exact) to 9.", metavar="N")
    ] = 1,
    output: FormatOption,
    out: Annotated[
        str | None, option(OUTPUT, "Save the table as a Parquet file.", metavar="FILE")
    ] = None,
    picture: PlotOption,
    trials: Annotated[
        int | None, option(WORK, "Deals to simulate for each hand.", metavar="N")
    ] = None,
    seed: Annotated[int, option(WORK, "Repeats a simulation (default 0).", metavar="N")] = 0,
    threads: Annotated[int | None, option(WORK, "Default: all usable cores.", metavar="N")] = None,
) -> None:
    """Rate the 169 starting hands, and say where to play each."""
    from everyhand.holdem._starting import api

    file = None if out is None else checked_target("--out", out, ".parquet")
    picture.check()
    with progress_bar("Dealing") as progress:
        table = api.starting_hands(
            opponents, trials=trials, seed=seed, threads=threads, progress=progress
        )
    report(table, [_NO_TRIALS] if trials and table.method == "exact" else [], output, file, picture)
