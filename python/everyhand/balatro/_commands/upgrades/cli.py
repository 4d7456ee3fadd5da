"""`everyhand balatro upgrades`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from everyhand._terminal.options import DeckOptions, Watch, budget_option, option
from everyhand._terminal.output import SaveOptions
from everyhand.balatro._options import (
    HandSize,
    RunOptions,
    SearchOptions,
    TargetOptions,
    answer,
)

_Each = list[str] | None


def upgrades(
    *,
    buy: Annotated[
        _Each, option(None, "A joker, consumable, voucher or card; repeatable.", metavar="NAME")
    ] = None,
    hand: Annotated[
        _Each, option(None, "The cards that a Tarot may edit (default: all).", metavar="CARDS")
    ] = None,
    by: Annotated[
        str | None,
        option(None, "round, mean, or chance (the default with a target).", metavar="MEASURE"),
    ] = None,
    target: TargetOptions,
    hand_size: HandSize = None,
    top: Annotated[int | None, option(None, "Changes to list (default: all).", metavar="N")] = None,
    reorder_jokers: Annotated[
        bool, option(None, "Put every build in its best order (the default).")
    ] = True,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveOptions,
    budget: Annotated[float, budget_option(4)] = 4,
    search: SearchOptions,
) -> None:
    """Say what to buy, use or sell, and how much each helps."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.upgrades import api
    from everyhand.balatro._commands.upgrades.table import UpgradeTable

    ask = partial(
        api.upgrades,
        buy=buy,
        hand=hand,
        by=by,
        hand_size=hand_size,
        top=top,
        reorder_jokers=reorder_jokers,
        budget=budget,
        **asdict(target),
        **asdict(search),
    )
    answer(ask, UpgradeTable, run, deck_options, output, doing="Comparing", watch=watch)
