"""How good a hand is against random hands. The chance of winning is the share of the pot."""

from collections.abc import Mapping
from functools import cache
from random import Random

from everyhand import _core
from everyhand.holdem._cards import HOLDINGS, MOST_PLAYERS, POSITIONS, codes, starting_hand
from everyhand.holdem._preflop import heads_up
from everyhand.holdem._protocol import SeatView

_TABLE_TRIALS = 1_000
_TRIALS = 200


def hand_of(view: SeatView) -> str:
    first, second = view.cards
    return starting_hand(POSITIONS[first], POSITIONS[second])


@cache
def holdings_by_hand() -> Mapping[str, list[bytes]]:
    found: dict[str, list[bytes]] = {}
    for holding in HOLDINGS:
        found.setdefault(starting_hand(*holding), []).append(bytes(holding))
    return found


@cache
def preflop_percentiles() -> Mapping[str, float]:
    """For each starting hand, the share of all holdings that do better heads-up."""
    shares, found, better = heads_up(), {}, 0
    for hand in sorted(shares, key=lambda hand: -shares[hand].equity):
        found[hand] = better / len(HOLDINGS)
        better += len(holdings_by_hand()[hand])
    return found


@cache
def preflop_chances() -> Mapping[tuple[str, int], float]:
    """By starting hand and number of opponents: exact for one, and simulated for more."""
    chances = {(hand, 1): shares.equity for hand, shares in heads_up().items()}
    for seed, (hand, (cards, *_)) in enumerate(holdings_by_hand().items()):
        for opponents in range(2, MOST_PLAYERS):
            _, _, equity, _ = _core.holdem_estimate(
                cards, b"", None, opponents, _TABLE_TRIALS, seed
            )
            chances[hand, opponents] = equity
    return chances


def simulated_chance(view: SeatView, random: Random) -> float:
    """Against a random hand for each opponent who has not folded."""
    opponents, seed = view.live.count(True) - 1, random.getrandbits(64)
    _, _, equity, _ = _core.holdem_estimate(
        codes(view.cards), codes(view.board), None, opponents, _TRIALS, seed
    )
    return equity
