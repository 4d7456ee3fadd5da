"""`everyhand balatro score`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from everyhand._terminal.options import DeckOptions, Watch, option
from everyhand._terminal.output import SaveOptions
from everyhand.balatro._options import (
    ReorderJokers,
    RunOptions,
    TargetOptions,
    answer,
)

_Cards = list[str] | None


def score(
    *,
    hand: Annotated[
        _Cards, option(None, "Find the best plays of these (default: a save's).", metavar="CARDS")
    ] = None,
    play: Annotated[_Cards, option(None, "Score these, in this order.", metavar="CARDS")] = None,
    held: Annotated[_Cards, option(None, "The cards that --play leaves.", metavar="CARDS")] = None,
    pile: Annotated[
        int | None, option(None, "Cards left to draw, for Blue Joker.", metavar="N")
    ] = None,
    top: Annotated[int, option(None, "Plays to list (default 3).", metavar="N")] = 3,
    target: TargetOptions,
    explain: Annotated[bool, option(None, "Show each step.", "--explain")] = False,
    reorder_jokers: ReorderJokers = False,
    watch: Watch = False,
    run: RunOptions,
    deck_options: DeckOptions,
    output: SaveOptions,
) -> None:
    """Score a play, or find the best plays of a hand."""
    # Imported here, so that --help is no slower for it.
    from everyhand.balatro._commands.score import api
    from everyhand.balatro._commands.score.table import PlayTable

    ask = partial(
        api.score,
        hand=hand,
        play=play,
        held=held,
        pile=pile,
        top=top,
        explain=explain,
        reorder_jokers=reorder_jokers,
        **asdict(target),
    )
    answer(ask, PlayTable, run, deck_options, output, doing="Searching", watch=watch)
