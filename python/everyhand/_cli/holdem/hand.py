"""`everyhand holdem hand`."""

from everyhand._cli.holdem.options import Board, Holding, joined
from everyhand._cli.output import SaveOptions


def hand(cards: Holding, *, board: Board = None, output: SaveOptions) -> None:
    """Name a hand, and grade it against all that the board allows."""
    from everyhand.holdem._hand import api

    output.report(api.hand(joined(cards), board))
