"""Checks the arrays of card positions that users pass in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from everyhand._base.errors import InputError

# The engine reads these without a copy.
_READABLE = (np.uint8, np.uint16, np.int64)


def checked_positions(rows: ArrayLike, cards: int) -> NDArray[Any]:
    """Rows that the engine can read. It finds the positions that repeat."""
    # Naming np.ma imports it, which takes longer than ranking a million rows.
    if hasattr(rows, "mask") and np.ma.is_masked(rows):
        raise InputError("some positions are masked; drop those rows first")
    try:
        array = np.asarray(rows)
    except (ValueError, TypeError):
        raise InputError("the rows are not an array; give each as many positions") from None
    if array.ndim != 2 or array.shape[1] == 0:
        raise InputError(f"the rows must have the shape (rows, cards), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise InputError(f"the rows must hold integer positions in deck.cards, not {array.dtype}")
    if array.dtype not in _READABLE:
        # The engine checks positions too, but these could wrap into range on the way.
        check_range(array, cards)
        array = array.astype(np.uint16)
    return np.require(array, requirements=["C_CONTIGUOUS", "ALIGNED"])


def check_range(rows: NDArray[Any], cards: int) -> None:
    if rows.size and (rows.min() < 0 or rows.max() >= cards):
        row, column = np.argwhere((rows < 0) | (rows >= cards))[0]
        raise InputError(
            f"row {row} names position {rows[row, column]}, but the deck has {cards} cards"
        )
