"""The same random seven-card rows, judged by `everyhand.classify` and by phevaluator."""

from bisect import bisect_left
from collections import Counter
from typing import TYPE_CHECKING

from benchmarks.workloads import POKER_CATEGORIES, Timing, time_call

if TYPE_CHECKING:
    import numpy as np

ROWS = 500_000
ROWS_PER_BATCH = 10_000
# phevaluator's numbering of the cards.
CARD_NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
# It ranks hands from 1, a royal flush; these are the last ranks of each category.
LAST_RANKS = (1, 10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)


def random_rows() -> "np.ndarray":
    """Rows of indices into CARD_NAMES, dealt in batches to keep this out of the memory peak."""
    import numpy as np

    generator = np.random.default_rng(0)
    decks = np.tile(np.arange(len(CARD_NAMES), dtype=np.uint8), (ROWS_PER_BATCH, 1))
    batches = range(ROWS // ROWS_PER_BATCH)
    return np.concatenate([generator.permuted(decks, axis=1)[:, :7].copy() for _ in batches])


def with_everyhand() -> Timing:
    import numpy as np

    from everyhand import Category, Deck, classify

    deck = Deck.load("standard")
    deck_order = [str(card) for card in deck.cards]
    positions = np.array([deck_order.index(name) for name in CARD_NAMES], dtype=np.uint16)
    rows = positions[random_rows()]
    seconds, best = time_call(lambda: classify(deck, rows, threads=1), repeat_for=0.3)
    counts = {Category(value).name.lower(): n for value, n in Counter(best.tolist()).items()}
    return Timing(seconds, {"7": counts})


def with_phevaluator() -> Timing:
    from phevaluator import evaluate_cards

    # Lists of ints are its fastest input; making them is not timed.
    rows = random_rows().tolist()
    seconds, ranks = time_call(lambda: [evaluate_cards(*row) for row in rows])
    strongest_first = POKER_CATEGORIES[::-1]
    counts = Counter(strongest_first[bisect_left(LAST_RANKS, rank)] for rank in ranks)
    return Timing(seconds, {"7": counts})
