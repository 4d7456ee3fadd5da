"""Draws as numpy arrays, for counting patterns of one's own."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from everyhand import _core
from everyhand._decks.deck import Deck, DeckSource
from everyhand._engine import JobSpec, Run
from everyhand._errors import InputError
from everyhand._job import Job
from everyhand._rules import Rules
from everyhand._values import whole_number

# Positions in a batch: 2 MB, so that the caller's own arrays stay near the cache too.
_BATCH_POSITIONS = 1 << 20
_MOST_POSITIONS = 1 << 30


def draws(
    deck: DeckSource, draw: int, *, batch_size: int | None = None
) -> Iterator[NDArray[np.uint16]]:
    """Yields every draw once, as arrays (rows, draw) of ascending positions in `deck.cards`.

    Rows come in the order of `itertools.combinations`. A batch has at most `batch_size` of them,
    and by default takes 2 MB.
    """
    cards = len(Deck.load(deck))
    draw = whole_number("draw", draw, 1, cards)
    rows = _BATCH_POSITIONS // draw if batch_size is None else batch_size
    rows = whole_number("batch_size", rows, 1, _MOST_POSITIONS // draw)
    return _batches(_core.Draws(cards, draw), rows, draw)


def _batches(source: _core.Draws, rows: int, draw: int) -> Iterator[NDArray[np.uint16]]:
    while (positions := source.take(rows)).size:
        yield positions.reshape(-1, draw)


def classify(
    deck: DeckSource,
    rows: ArrayLike,
    *,
    rules: Rules | str | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """The best `Category` of each row, where a row holds distinct positions in `deck.cards`."""
    job = Job.of(deck, rules)
    positions, run = checked_positions(rows, len(job.pile)), Run.of(threads)
    try:
        return _core.classify(JobSpec.of(job), positions, run)
    except ValueError as error:
        raise InputError(str(error)) from None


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
