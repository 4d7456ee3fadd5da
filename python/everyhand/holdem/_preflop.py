"""Ratings of the 169 starting hands: exact heads-up equity, group and position."""

from collections.abc import Mapping
from math import comb
from types import MappingProxyType

from everyhand import _core
from everyhand._base.work import Run
from everyhand.holdem._cards import STARTING_HANDS
from everyhand.holdem._estimates import Shares

# The opponent's holdings, times the boards.
DEALS = comb(50, 2) * comb(48, 5)

_known: Mapping[str, Shares] | None = None

# The eight groups of Sklansky and Malmuth, best first.
_MEMBERS = (
    "AA KK QQ JJ AKs",
    "TT AQs AJs KQs AKo",
    "99 JTs QJs KJs ATs AQo",
    "T9s KQo 88 QTs 98s J9s AJo KTs",
    "77 87s Q9s T8s KJo QJo JTo 76s 97s 65s A9s A8s A7s A6s A5s A4s A3s A2s",
    "66 ATo 55 86s KTo QTo 54s K9s J8s 75s",
    "44 J9o 64s T9o 53s 33 98o 43s 22 T7s Q8s K8s K7s K6s K5s K4s K3s K2s",
    "87o A9o Q9o 76o 42s 32s 96s 85s J8o J7s 65o 54o 74s K9o T8o",
)
_GROUPS = {hand: group for group, hands in enumerate(_MEMBERS, 1) for hand in hands.split()}

# The least exact equity against one random hand, from the best position down.
THRESHOLDS = {"any": 0.63, "middle": 0.60, "late": 0.57}
NEVER = "never"


def heads_up(run: Run | None = None) -> Mapping[str, Shares]:
    """Each hand against one random hand, in the order of the grid. Computed once a process."""
    global _known
    if _known is None:
        shares = map(Shares._make, _core.holdem_starting_hands(run or Run.of(None)))
        _known = MappingProxyType(dict(zip(STARTING_HANDS, shares, strict=True)))
    return _known


def sklansky_group(hand: str) -> int | None:
    """1 (the best) to 8 for a name such as `AKs`, or None for a hand that is in no group."""
    return _GROUPS.get(hand)


def position_for(heads_up_equity: float) -> str:
    """Where at the table a starting hand is worth playing."""
    return next((name for name, least in THRESHOLDS.items() if heads_up_equity >= least), NEVER)
