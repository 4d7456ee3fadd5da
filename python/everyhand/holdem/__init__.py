"""Texas Hold'em: equity, starting hands, outs, and a no-limit table with bots.

>>> from everyhand import holdem
>>> round(holdem.equity("AhKh", "QsQc")[1].equity, 4)
0.4621
"""

from typing import TYPE_CHECKING

from everyhand._lazy import export as _export

_HOMES = {
    "Action": "holdem._protocol",
    "BOTS": "holdem._bots.roster",
    "Bot": "holdem._protocol",
    "EquityTable": "holdem._equity.table",
    "Game": "holdem._game.game",
    "HandTable": "holdem._hand.table",
    "MatchTable": "holdem._match.table",
    "Move": "holdem._protocol",
    "OutsTable": "holdem._outs.table",
    "Range": "holdem._ranges.range",
    "SeatView": "holdem._protocol",
    "StartingHandTable": "holdem._starting.table",
    "equity": "holdem._equity.api",
    "hand": "holdem._hand.api",
    "match": "holdem._match.api",
    "outs": "holdem._outs.api",
    "rank": "holdem._rank",
    "starting_hands": "holdem._starting.api",
}

__all__ = [
    "BOTS",
    "Action",
    "Bot",
    "EquityTable",
    "Game",
    "HandTable",
    "MatchTable",
    "Move",
    "OutsTable",
    "Range",
    "SeatView",
    "StartingHandTable",
    "equity",
    "hand",
    "match",
    "outs",
    "rank",
    "starting_hands",
]

if TYPE_CHECKING:
    from everyhand.holdem._bots.roster import BOTS
    from everyhand.holdem._equity.api import equity
    from everyhand.holdem._equity.table import EquityTable
    from everyhand.holdem._game.game import Game
    from everyhand.holdem._hand.api import hand
    from everyhand.holdem._hand.table import HandTable
    from everyhand.holdem._match.api import match
    from everyhand.holdem._match.table import MatchTable
    from everyhand.holdem._outs.api import outs
    from everyhand.holdem._outs.table import OutsTable
    from everyhand.holdem._protocol import Action, Bot, Move, SeatView
    from everyhand.holdem._ranges.range import Range
    from everyhand.holdem._rank import rank
    from everyhand.holdem._starting.api import starting_hands
    from everyhand.holdem._starting.table import StartingHandTable
else:

    def __getattr__(name: str) -> object:
        return _export(globals(), _HOMES, name)

    def __dir__() -> list[str]:
        return list(__all__)
