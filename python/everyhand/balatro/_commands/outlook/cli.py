"""`everyhand balatro outlook`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from everyhand._terminal.options import DeckOptions, Watch, budget_option, option
from everyhand._terminal.output import SaveOptions
from everyhand.balatro._options import (
    HandSize,
    ReorderJokers,
    RunOptions,
    SearchOptions,
    Stake,
    answer,
)


def outlook(
    *,
    ante: Annotated[
        int | None, option(None, "The ante to start from (default: a save's, or 1).", metavar="N")
    ] = None,
    stake: Stake = None,
    hand_size: HandSize = None,
    reorder_jokers: ReorderJokers = False,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveOptions,
    budget: Annotated[float, budget_option(2)] = 2,
    search: SearchOptions,
) -> None:
    """Say how far a build goes: each coming blind, with its chance."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.outlook import api
    from everyhand.balatro._commands.outlook.table import OutlookTable

    ask = partial(
        api.outlook,
        ante=ante,
        stake=stake,
        hand_size=hand_size,
        reorder_jokers=reorder_jokers,
        budget=budget,
        **asdict(search),
    )
    answer(ask, OutlookTable, run, deck_options, output, doing="Looking ahead", watch=watch)
