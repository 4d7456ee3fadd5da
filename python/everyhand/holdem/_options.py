"""The options that the hold'em commands share."""

from collections.abc import Iterable
from typing import Annotated

import typer

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._terminal.options import (
    WORK,
    Force,
    Seed,
    Threads,
    chips_option,
    option,
    option_group,
)
from everyhand.holdem._cards import is_one_card

_QUOTE = Fix("put a list in quotes, as in {}", "board", '"Qh 7h 2c"')
_POT_ODDS = "Pot odds"

Holding = Annotated[
    list[str], typer.Argument(help="Your two cards, such as AhKh.", metavar="CARDS")
]
Board = Annotated[
    list[str] | None,
    option(None, "3 to 5 cards, such as Qh7h2c (default: before the flop).", metavar="CARDS"),
]
Dead = Annotated[list[str] | None, option(None, "Cards that are out of play.", metavar="CARDS")]
Pot = Annotated[
    float | None,
    chips_option(
        _POT_ODDS,
        "The pot with the opponent's bet in it: a bet of 200 into 100 is --pot 300 --call 200.",
        metavar="CHIPS",
    ),
]
Call = Annotated[
    float | None, chips_option(_POT_ODDS, "What it costs you to call.", metavar="CHIPS")
]


@option_group
class EquityOptions:
    method: Annotated[
        str, option(WORK, "auto (default: exact if quick), exact or monte-carlo.", metavar="NAME")
    ] = "auto"
    trials: Annotated[
        int | None, option(WORK, "Deals to simulate (default up to 10 million).", metavar="N")
    ] = None
    precision: Annotated[
        str | None, option(WORK, "Simulate until this precise: 0.001 or 0.1%.", metavar="SHARE")
    ] = None
    seed: Seed = 0
    force: Force = False
    threads: Threads = None


def joined(holding: list[str]) -> str:
    """The hand as one text. An unquoted list after an option spills its cards into it."""
    if len(holding) > 2:
        raise InputError(f"a hand is two cards, not {quoted(' '.join(holding))}", _QUOTE)
    return " ".join(holding)


def check_not_split(players: Iterable[str]) -> None:
    """Rejects a hand or a range that the shell split because it had no quotes."""
    for player in players:
        if is_one_card(player):
            fix = _QUOTE._replace(text=f"write a hand as AhKh, and {_QUOTE.text}")
            raise InputError(f"{quoted(player)} is one card", fix)
        if player.endswith(",") and " " not in player:
            raise InputError(
                f"{quoted(player)} ends in a comma; write a range without spaces, or in quotes"
            )
