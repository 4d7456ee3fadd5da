"""Other questions than poker's, put to icepool as a competent user would.

Each deck tells apart only the cards that its question does. icepool's own multiset operations
are used where they suffice, and otherwise an evaluator with a small state. Each workload times
one call only, since icepool caches what it has worked out.
"""

import icepool
from icepool import Deck

from benchmarks.workloads import Timing, time_call

SUITS = range(4)
ACE, KING = 1, 13
# The cards of one suit, by their points in bridge.
POINTS = {0: 9, 1: 1, 2: 1, 3: 1, 4: 1}


def timed(size, evaluate, label=str) -> Timing:
    seconds, die = time_call(evaluate)
    return Timing(seconds, {str(size): {label(answer): draws for answer, draws in die.items()}})


def shape_text(lengths):
    return "-".join(str(length) for length in sorted(lengths, reverse=True) if length)


def bridge_points() -> Timing:
    cards = {points: len(SUITS) * copies for points, copies in POINTS.items()}
    return timed(13, lambda: Deck(cards).deal(13).sum())


def bridge_shapes() -> Timing:
    return timed(13, lambda: Deck(dict.fromkeys(SUITS, 13)).deal(13).all_counts(), shape_text)


def combo() -> Timing:
    cards = {"ash": 4, "birch": 4, "cedar": 4, "other": 48}
    return timed(7, lambda: Deck(cards).deal(7).issuperset(["ash", "birch", "cedar"]))


def points_by_shape() -> Timing:
    cards = {(suit, points): copies for suit in SUITS for points, copies in POINTS.items()}
    return timed(
        13,
        lambda: PointsByShape().evaluate(Deck(cards).deal(13)),
        lambda answer: f"{answer[0]} {shape_text(answer[1])}",
    )


def longest_suited_run() -> Timing:
    cards = [(suit, rank) for suit in SUITS for rank in range(ACE, KING + 1)]
    return timed(14, lambda: LongestSuitedRun().evaluate(Deck(cards).deal(14)))


def three_card_poker() -> Timing:
    cards = [(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS]
    return timed(3, lambda: ThreeCardPoker().evaluate(Deck(cards).deal(3)))


class Ascending(icepool.MultisetEvaluator):
    start: tuple[object, ...]

    def initial_state(self, order, *_):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return self.start


class PointsByShape(Ascending):
    """The state: the points, the sorted lengths of the finished suits, and this suit's length."""

    start = (0, (), 0)

    def next_state(self, state, _order, card, drawn):
        total, lengths, length = state
        points = card[1]
        total, length = total + points * drawn, length + drawn
        if points == 4:
            return total, tuple(sorted((*lengths, length))), 0
        return total, lengths, length

    def final_outcome(self, state, *_):
        return state[:2]


class LongestSuitedRun(Ascending):
    """The state: the longest run, the run that ends here, and whether this suit's ace is drawn."""

    start = (0, 0, 0)

    def next_state(self, state, _order, card, drawn):
        longest, run, ace = state
        rank = card[1]
        run = run + 1 if drawn else 0
        if rank == KING:
            return max(longest, min(run + ace, KING)), 0, 0
        return max(longest, run), run, drawn if rank == ACE else ace

    def final_outcome(self, state, *_):
        return state[0]


class ThreeCardPoker(Ascending):
    """The state: the ranks drawn, and their one suit, or -1 once they differ."""

    start = ((), -1)

    def next_state(self, state, _order, card, drawn):
        if not drawn:
            return state
        (ranks, common), (rank, suit) = state, card
        return (*ranks, rank), suit if not ranks or suit == common else -1

    def final_outcome(self, state, *_):
        (low, middle, high), common = state
        if low == high:
            return "trips"
        if middle in (low, high):
            return "pair"
        if high - low == 2 or (low, middle) == (ACE, KING - 1):
            return "straight" if common < 0 else "straight_flush"
        return "nothing" if common < 0 else "flush"
