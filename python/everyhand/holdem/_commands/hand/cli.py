"""`everyhand holdem hand`."""

from everyhand._terminal.output import SaveOptions
from everyhand.holdem._commands.hand import api
from everyhand.holdem._commands.hand.table import HandTable
from everyhand.holdem._options import Board, Holding, joined


def hand(cards: Holding, *, board: Board = None, output: SaveOptions) -> None:
    """Name a hand, and grade it against every other possible holding."""
    output.check_for(HandTable)
    output.deliver(api.hand(joined(cards), board))
