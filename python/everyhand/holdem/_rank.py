"""`rank`: the strength of five to seven cards, kickers included."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from everyhand import _core
from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list
from everyhand._base.work import Run
from everyhand._cards.notation import Cards
from everyhand.holdem._cards import DECK, check_distinct, codes, read_plain

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SIZES = (5, 6, 7)


@overload
def rank(
    cards: "NDArray[np.integer[Any]] | Iterable[Iterable[int]]", *, threads: int | None = None
) -> "NDArray[np.uint16]": ...
@overload
def rank(cards: Cards, *, threads: int | None = None) -> int: ...
def rank(cards: Any, *, threads: int | None = None) -> "int | NDArray[np.uint16]":
    """The strength of the best five of 5 to 7 cards: from 1 to 7,462, a royal flush.

    The higher strength wins, and equal ones split the pot.

    Args:
        cards: Cards as text, for one strength. Or an integer array (rows, 5 to 7) of positions in
            the standard deck's `cards`, as from `everyhand.draws`, for a uint16 array.
        threads: For an array. By default, all usable cores.
    """
    run = Run.of(threads)
    if isinstance(cards, Iterator):
        cards = list(cards)
    if isinstance(cards, str):
        return _of_text(cards)
    if not is_list(cards) and not hasattr(cards, "__array__"):
        raise InputError(
            f"rank takes cards such as 'As Kh 9d 9c 2s', or rows of positions, not {quoted(cards)}"
        )
    is_flat = getattr(cards, "ndim", 1) == 1 and is_list(cards)
    if is_flat and isinstance(next(iter(cards), ""), str):
        return _of_text(cards)
    return _of_rows(cards, run)


def _of_text(text: Cards) -> int:
    cards = read_plain(text)
    if len(cards) not in _SIZES:
        raise InputError(f"a hand to rank is 5, 6 or 7 cards, not {len(cards)}")
    check_distinct({"the hand": cards})
    return _core.holdem_rank(codes(cards))


def _of_rows(rows: Any, run: Run) -> "NDArray[np.uint16]":
    # It loads numpy.
    from everyhand._base.positions import checked_positions

    array = checked_positions(rows, len(DECK))
    if array.shape[1] not in _SIZES:
        raise InputError(f"a row to rank is 5, 6 or 7 cards, not {array.shape[1]}")
    try:
        return _core.holdem_rank_rows(array, run)
    except ValueError as error:
        raise InputError(str(error)) from None
