"""The order of a play's cards that takes the least dragging, and scores as the best order does."""

from collections.abc import Callable, Iterator
from itertools import permutations

# Cards are places in the hand, from left to right.
Order = list[int]


def least_dragged(
    played: Order, held: Order, outcome: Callable[[Order, Order], object]
) -> tuple[Order, Order]:
    """The cards played and held, left as they lie where that does not change their `outcome`."""
    best = outcome(played, held)
    orders = [*_within_one_drag(sorted(played)), played]
    played = next(order for order in orders if outcome(order, held) == best)
    if outcome(played, sorted(held)) == best:
        held = sorted(held)
    return played, held


def _within_one_drag(order: Order) -> Iterator[Order]:
    """The order itself comes first."""
    yield order
    for start, end in permutations(range(len(order)), 2):
        moved = list(order)
        moved.insert(end, moved.pop(start))
        yield moved
