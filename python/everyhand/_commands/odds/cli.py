"""`everyhand odds`."""

from dataclasses import asdict
from typing import Annotated

import typer

from everyhand._base.errors import InputError
from everyhand._base.files import as_path
from everyhand._terminal.options import (
    OUTPUT,
    DeckOptions,
    DrawOptions,
    MethodOptions,
    Seed,
    VaryOptions,
    WorkOptions,
    option,
)
from everyhand._terminal.output import SaveAndPlotOptions, checked_target
from everyhand._terminal.screen import progress_bar


def odds(
    questions: Annotated[
        list[str] | None,
        typer.Argument(
            help='Each in quotes, with NAME= in front if you like: "count(hearts) >= 3".',
            metavar="QUESTION...",
            show_default=False,
        ),
    ] = None,
    *,
    drawn: DrawOptions,
    examples: Annotated[int, option(None, "Show N random draws for each row.", metavar="N")] = 0,
    varying: VaryOptions,
    deck_options: DeckOptions,
    output: SaveAndPlotOptions,
    matches: Annotated[
        str | None,
        option(OUTPUT, "Write the draws whose answers are yes to a Parquet file.", metavar="FILE"),
    ] = None,
    limit: Annotated[
        int | None,
        option(OUTPUT, "Past N draws, write a random sample (default a million).", metavar="N"),
    ] = None,
    how: MethodOptions,
    seed: Seed = 0,
    work: WorkOptions,
) -> None:
    """Give the exact odds of any question about a draw."""
    # Imported here, so that --help is no slower for it.
    from everyhand._commands.odds import api
    from everyhand._commands.odds.table import OddsTable

    if matches is not None:
        target = checked_target("--matches", matches, ".parquet")
        if output.out is not None and target.resolve() == as_path(output.out).resolve():
            raise InputError("--out and --matches name the same file; change one")
        # Matches need it, and a quick import of pyarrow would leave it out.
        import numpy  # noqa: F401
    if not how.estimate:
        output.check_for(OddsTable)
    deck = deck_options.load()
    with progress_bar("Counting") as progress:
        table = api.odds(
            *questions or (),
            deck=deck,
            examples=examples,
            seed=seed,
            matches=matches,
            limit=limit,
            overwrite=output.overwrite,
            progress=progress,
            **asdict(drawn) | varying.keywords() | asdict(how) | asdict(work),
        )
    output.deliver(table, skip=deck.notes, deck=deck)
