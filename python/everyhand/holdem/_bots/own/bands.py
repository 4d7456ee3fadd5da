"""Sorts the 1,326 holdings into bands, from the weakest to the strongest on a board."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from everyhand import _core
from everyhand.holdem._bots.chances import holdings_by_hand, preflop_percentiles
from everyhand.holdem._cards import HOLDINGS, starting_hand
from everyhand.holdem._holdings import index_of, strengths_on, without

# A number for each holding, and one for each band.
Weights: TypeAlias = NDArray[np.float32]
ByBand: TypeAlias = list[float]

# The percentiles where one band ends and the next begins. Big pots are played among the last few.
_EDGES = np.array([0.25, 0.45, 0.60, 0.72, 0.82, 0.89, 0.94, 0.97, 0.99])
BANDS = len(_EDGES) + 1
# A draw is played like a made hand: by its outs, the least band that it is in.
_DRAW_BANDS = np.searchsorted([4, 4, 8, 9, 12], np.arange(64), side="right")
_TABLE_TRIALS = 2_000

_CARDS = np.array(HOLDINGS).T
_RANK_MASKS = np.bitwise_or.reduce(1 << (_CARDS // 4))
_SUIT_COUNTS = np.array([(suit == _CARDS % 4).sum(axis=0) for suit in range(4)])
_BAND_NUMBERS = np.arange(BANDS)[:, None]


@lru_cache(maxsize=8)
def bands_on(board: bytes) -> NDArray[np.intp]:
    if not board:
        return _preflop_bands()
    strengths = strengths_on(board)
    possible = np.sort(strengths[strengths > 0], kind="stable")
    edges = possible[(_EDGES * len(possible)).astype(np.intp)]
    bands: NDArray[np.intp] = edges.searchsorted(strengths)
    return bands if len(board) == 5 else np.maximum(bands, _DRAW_BANDS[outs_on(board)])


@lru_cache(maxsize=8)
def outs_on(board: bytes) -> NDArray[np.intp]:
    """About how many cards give each holding a straight or a flush that the board would lack."""
    ranks, completing = sum({1 << card // 4 for card in board}), _straight_ranks()
    fillers = np.maximum(completing[_RANK_MASKS | ranks] - completing[ranks], 0)
    outs: NDArray[np.intp] = 4 * fillers
    suits = [card % 4 for card in board]
    for suit in range(4):
        if (count := suits.count(suit)) in (2, 3):
            # One card of each filling rank is of the suit, and is counted already.
            outs += np.where(_SUIT_COUNTS[suit] == 4 - count, 9 - fillers, 0)
    return outs


def draw_of(cards: bytes, board: bytes) -> float:
    """From 0 to 1, how well the hand can improve to one that wins a big pot."""
    if board:
        return min(int(outs_on(board)[index_of(cards)]) / 9, 1) if len(board) < 5 else 0
    gap = abs(cards[0] // 4 - cards[1] // 4)
    if gap == 0:
        return 0.7
    suited = 0.35 if cards[0] % 4 == cards[1] % 4 else 0.0
    connected = 0.2 if gap <= 2 else 0.0
    return suited + connected


def equity_by_band(cards: bytes, board: bytes, weights: Weights, trials: int, seed: int) -> ByBand:
    """Against the holdings of each band, by their weights: simulated, but exact on the river."""
    bands = bands_on(board)
    totals = np.bincount(bands, weights, BANDS)
    if len(board) == 5:
        strengths = strengths_on(board)
        own = strengths[index_of(cards)]
        # In half pots: two for a win, and one for a tie.
        halves = np.where(strengths < own, 2, np.where(strengths == own, 1, 0))
        won = np.bincount(bands, weights * halves, BANDS)
        shares: ByBand = (won / np.where(totals, 2 * totals, 1)).tolist()
        return shares
    rows = np.where(bands == _BAND_NUMBERS, weights, 0)
    return [
        _core.holdem_estimate(cards, board, rows[band : band + 1], 0, trials, seed + band)[2]
        if total
        else 0.0
        for band, total in enumerate(totals.tolist())
    ]


@cache
def preflop_equities() -> Mapping[str, ByBand]:
    """`equity_by_band` for each starting hand. It also readies the tables that a decision needs."""
    _straight_ranks()
    return {
        hand: equity_by_band(cards, b"", any_holding(cards), _TABLE_TRIALS, 0)
        for hand, (cards, *_) in holdings_by_hand().items()
    }


@lru_cache(maxsize=16)
def any_holding(seen: bytes) -> Weights:
    weights = without(seen).astype(np.float32)
    weights.flags.writeable = False
    return weights


@cache
def preflop_distribution(cards: bytes) -> ByBand:
    """The share of an opponent's holdings in each band, given our cards."""
    counts = np.bincount(_preflop_bands(), without(cards), BANDS)
    shares: ByBand = (counts / counts.sum()).tolist()
    return shares


@cache
def _preflop_bands() -> NDArray[np.intp]:
    return _EDGES.searchsorted(
        [1 - preflop_percentiles()[starting_hand(*holding)] for holding in HOLDINGS]
    )


@cache
def _straight_ranks() -> NDArray[np.intp]:
    """For each set of ranks, as a mask: how many other ranks would fill a straight."""
    masks = np.arange(1 << 13)
    wheel = 0b1_0000_0000_1111
    filling = np.zeros_like(masks)
    for straight in (wheel, *(0b11111 << low for low in range(9))):
        missing = straight & ~masks
        filling |= np.where(missing & (missing - 1), 0, missing)
    return np.asarray(((filling[:, None] >> np.arange(13)) & 1).sum(axis=1), np.intp)
