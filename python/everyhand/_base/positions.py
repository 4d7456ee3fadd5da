"""Checks the arrays of card positions that users pass in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from everyhand._base.errors import InputError


def checked_positions(
    rows: ArrayLike, cards: int, kept: Sequence[str] = ("uint16",)
) -> NDArray[Any]:
    """Rows that the engine can read: of a type in `kept` if they came so, or else of uint16."""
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
    is_kept = array.dtype in kept
    # The engine checks positions too, but a wider type could wrap into range on the way.
    if not is_kept and array.size and (array.min() < 0 or array.max() >= cards):
        row, column = np.argwhere((array < 0) | (array >= cards))[0]
        raise InputError(
            f"row {row} names position {array[row, column]}, but the deck has {cards} cards"
        )
    return np.require(array, None if is_kept else np.uint16, ["C_CONTIGUOUS", "ALIGNED"])
