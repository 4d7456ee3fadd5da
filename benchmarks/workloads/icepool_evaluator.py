"""A poker evaluator for icepool, written for speed as a fair peer must be.

It folds over the cards in rank order, forgets what later cards cannot use, and sorts the suits'
states after each rank. A card is `4 * rank + suit`, from rank 0, the two, to rank 12, the ace.
"""

import icepool

SUITS = 4
FIVE, ACE = 3, 12
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT = range(5)
FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL_FLUSH = range(5, 10)


def extend_run(length, wheel, rank, present):
    """The ranks in a row that end here, and whether no rank from two to five is missing so far."""
    if not present:
        return 0, wheel and rank > FIVE
    if rank == ACE and wheel:
        return 5, False
    return length + 1, wheel


def add_set(sets, size):
    """The best category made of equal ranks, once `size` cards of a new rank join `sets`."""
    if size == 4:
        return QUADS
    if size == 3:
        return max(sets, FULL_HOUSE if sets else TRIPS)
    if size == 2:
        return max(sets, FULL_HOUSE if sets == TRIPS else TWO_PAIR if sets else PAIR)
    return sets


class BestCategory(icepool.MultisetEvaluator):
    """The state is a plain tuple, which is faster than a named one. It holds:

    - the best straight or flush so far, and the best category made of equal ranks;
    - the cards drawn of the current rank, and the run of ranks in any suit;
    - for each suit, its cards drawn and its own run.
    """

    def initial_state(self, order, *_):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return HIGH_CARD, HIGH_CARD, 0, (0, True), ((0, 0, True),) * SUITS

    def next_state(self, state, _order, card, drawn):
        made, sets, of_rank, run, suits = state
        rank, suit = divmod(card, SUITS)
        of_suit, length_before, wheel = suits[suit]
        length, wheel = extend_run(length_before, wheel, rank, drawn)
        of_suit += drawn
        of_rank += drawn
        if length >= 5:
            made = max(made, ROYAL_FLUSH if rank == ACE and length_before >= 4 else STRAIGHT_FLUSH)
        elif of_suit >= 5:
            made = max(made, FLUSH)
        suits = (*suits[:suit], (min(of_suit, 5), min(length, 4), wheel), *suits[suit + 1 :])
        if suit < SUITS - 1:
            return made, sets, of_rank, run, suits

        sets = add_set(sets, of_rank)
        run = extend_run(*run, rank, of_rank)
        if run[0] >= 5:
            made = max(made, STRAIGHT)
        if max(made, sets) >= STRAIGHT:
            run = (0, False)
        return made, sets, 0, run, tuple(sorted(suits))

    def final_outcome(self, state, *_):
        made, sets, *_ = state
        return max(made, sets)
