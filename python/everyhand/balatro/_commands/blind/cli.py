"""`everyhand balatro blind`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from everyhand._terminal.options import (
    DeckOptions,
    Hand,
    Watch,
    budget_option,
    option,
)
from everyhand._terminal.output import SaveOptions
from everyhand.balatro._options import (
    RUN,
    HandSize,
    ReorderJokers,
    RunOptions,
    SearchOptions,
    TargetOptions,
    answer,
)


def blind(
    *,
    hand: Hand = None,
    target: TargetOptions,
    consumable: Annotated[
        list[str] | None,
        option(RUN, "A held Planet, Tarot or Spectral card; repeatable.", metavar="NAME"),
    ] = None,
    hand_size: HandSize = None,
    top: Annotated[int, option(None, "Moves to list (default 4).", metavar="N")] = 4,
    reorder_jokers: ReorderJokers = False,
    chance_per_dollar: Annotated[
        str,
        option(
            None, "The chance that a move may give up for a dollar (default 0.25%).", metavar="P"
        ),
    ] = "0.25%",
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveOptions,
    budget: Annotated[float, budget_option(10)] = 10,
    search: SearchOptions,
) -> None:
    """Say what to play or throw, and the chance of beating the blind."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.blind import api
    from everyhand.balatro._commands.blind.table import MoveTable
    from everyhand.balatro._consumables import read_consumables

    # With --watch, a mistyped name would otherwise wait for a save.
    read_consumables(consumable or [])
    ask = partial(
        api.blind,
        hand=hand,
        consumable=consumable,
        hand_size=hand_size,
        top=top,
        reorder_jokers=reorder_jokers,
        chance_per_dollar=chance_per_dollar,
        budget=budget,
        **asdict(target),
        **asdict(search),
    )
    answer(ask, MoveTable, run, deck_options, output, doing="Searching", watch=watch)
