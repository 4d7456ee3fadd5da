"""The cards that the hold'em commands take."""

from typing import Annotated

import typer

from everyhand._cli.options import option
from everyhand._errors import InputError, quoted

Holding = Annotated[
    list[str], typer.Argument(help="Your two cards, such as AhKh.", metavar="CARDS")
]
Board = Annotated[
    list[str] | None,
    option(None, "3 to 5 cards, such as Qh7h2c (default: before the flop).", metavar="CARDS"),
]
Dead = Annotated[list[str] | None, option(None, "Cards that are out of play.", metavar="CARDS")]


def joined(holding: list[str]) -> str:
    """The cards of a list typed without quotes after an option arrive here too."""
    if len(holding) > 2:
        raise InputError(
            f"a hand is two cards, not {quoted(' '.join(holding))}; "
            'put a list in quotes, as in --board "Qh 7h 2c"'
        )
    return " ".join(holding)
