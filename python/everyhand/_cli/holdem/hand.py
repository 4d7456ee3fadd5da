"""`everyhand holdem hand`."""

from typing import Annotated

import typer

from everyhand._cli.holdem.equity import report
from everyhand._cli.options import OUTPUT, option
from everyhand._cli.output import FormatOption, PlotOption, checked_target
from everyhand._errors import InputError, quoted

CardsArgument = Annotated[
    list[str], typer.Argument(help="Your two cards, such as AhKh.", metavar="CARDS")
]
BoardOption = Annotated[
    list[str] | None,
    option(None, "3 to 5 cards, such as Qh7h2c (default: before the flop).", metavar="CARDS"),
]
OutOption = Annotated[
    str | None, option(OUTPUT, "Save the table as a Parquet file.", metavar="FILE")
]


def hand(
    cards: CardsArgument, *, board: BoardOption = None, output: FormatOption, out: OutOption = None
) -> None:
    """Name a hand, and grade it against all that the board allows."""
    from everyhand.holdem._hand import api

    file = None if out is None else checked_target("--out", out, ".parquet")
    report(api.hand(holding(cards), board), (), output, file, PlotOption())


def holding(words: list[str]) -> str:
    """The cards of a list typed without quotes after an option arrive here too."""
    if len(words) > 2:
        raise InputError(
            f"a hand is two cards, not {quoted(' '.join(words))}; "
            'put a list in quotes, as in --board "Qh 7h 2c"'
        )
    return " ".join(words)
