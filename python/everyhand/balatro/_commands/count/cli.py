"""`everyhand balatro count`."""

from dataclasses import asdict
from typing import Annotated

from everyhand._terminal.options import (
    DeckOptions,
    Seed,
    Watch,
    WorkOptions,
    budget_option,
    option,
)
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand.balatro._options import Ante, Chips, ReorderJokers, RunOptions, Stake, answer


def count(
    *,
    draw: Annotated[
        int | None, option(None, "Cards in hand (default: a save's, or 8).", metavar="N")
    ] = None,
    chips: Chips = None,
    ante: Ante = None,
    stake: Stake = None,
    reorder_jokers: ReorderJokers = False,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveAndPlotOptions,
    budget: Annotated[float, budget_option(15)] = 15,
    seed: Seed = 0,
    work: WorkOptions,
) -> None:
    """Give the best score of every opening hand."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.count import api
    from everyhand.balatro._commands.count.table import ScoreTable

    output.check_for(ScoreTable)
    answer(
        lambda deck, progress: api.count(
            deck,
            draw,
            chips=chips,
            ante=ante,
            stake=stake,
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
