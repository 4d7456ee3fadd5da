"""Each starting hand against one random hand, exactly."""

from collections.abc import Mapping
from math import comb
from types import MappingProxyType

from everyhand import _core
from everyhand._base.work import Run
from everyhand.holdem._cards import STARTING_HANDS
from everyhand.holdem._commands.equity.shares import Shares

# The opponent's holdings, times the boards.
DEALS = comb(50, 2) * comb(48, 5)

_known: Mapping[str, Shares] | None = None


def heads_up(run: Run | None = None) -> Mapping[str, Shares]:
    """By name, in the order of the grid. Only the first call of a process does the work."""
    global _known
    if _known is None:
        shares = map(Shares._make, _core.holdem_starting_hands(run or Run.of(None)))
        _known = MappingProxyType(dict(zip(STARTING_HANDS, shares, strict=True)))
    return _known
