"""`everyhand balatro count`."""

from dataclasses import asdict
from typing import Annotated

from everyhand._terminal.options import WORK, DeckOptions, Seed, WorkOptions, option
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand.balatro._options import ReorderJokers, RunOptions, Watch, answer


def count(
    *,
    draw: Annotated[
        int | None, option(None, "Cards in hand (default: a save's, or 8).", metavar="N")
    ] = None,
    chips: Annotated[
        float | None, option(None, "Give the chance of at least this score.", metavar="N")
    ] = None,
    reorder_jokers: ReorderJokers = False,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveAndPlotOptions,
    budget: Annotated[
        float, option(WORK, "Sample past about N core-seconds of work (default 15).", metavar="N")
    ] = 15,
    seed: Seed = 0,
    work: WorkOptions,
) -> None:
    """Give the best score of every opening hand."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.count import api

    answer(
        lambda deck, progress: api.count(
            deck,
            draw,
            chips=chips,
            reorder_jokers=reorder_jokers,
            budget=budget,
            seed=seed,
            progress=progress,
            **asdict(work),
            **run.keywords,
        ),
        deck_options,
        run,
        output,
        doing="Scoring",
        watch=watch,
    )
