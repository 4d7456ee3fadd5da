"""`everyhand balatro count`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from everyhand._terminal.options import DeckOptions, Watch, budget_option, option
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand.balatro._options import (
    HandSize,
    ReorderJokers,
    RunOptions,
    SearchOptions,
    TargetOptions,
    answer,
)


def count(
    *,
    hand_size: HandSize = None,
    draw: Annotated[int | None, option(None, "The same as --hand-size.", metavar="N")] = None,
    target: TargetOptions,
    reorder_jokers: ReorderJokers = False,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveAndPlotOptions,
    budget: Annotated[float, budget_option(15)] = 15,
    search: SearchOptions,
) -> None:
    """Give the best score of every opening hand."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.count import api
    from everyhand.balatro._commands.count.table import ScoreTable

    ask = partial(
        api.count,
        draw=draw,
        hand_size=hand_size,
        reorder_jokers=reorder_jokers,
        budget=budget,
        **asdict(target),
        **asdict(search),
    )
    answer(ask, ScoreTable, run, deck_options, output, doing="Scoring", watch=watch)
