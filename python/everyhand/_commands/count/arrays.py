"""Draws as numpy arrays, for counting patterns of one's own."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._base.positions import checked_positions
from everyhand._base.values import whole_number
from everyhand._base.work import Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job, JobSpec
from everyhand._cards.rules import Rules
from everyhand._sources.keywords import DeckKeywords, load_deck

# Positions in a batch: 2 MB, so that the caller's own arrays stay near the cache too.
_BATCH_POSITIONS = 1 << 20
_MOST_POSITIONS = 1 << 30


def draws(
    deck: DeckSource, draw: int, *, batch_size: int | None = None, **options: Unpack[DeckKeywords]
) -> Iterator[NDArray[np.uint16]]:
    """Yields every draw once, as arrays (rows, draw) of ascending positions in `deck.cards`.

    Rows come in the order of `itertools.combinations`. A batch has at most `batch_size` of them,
    and by default takes 2 MB. With options, the cards are those of `Deck.load(deck, **options)`.
    """
    cards = len(load_deck(deck, options, draws))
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
    **options: Unpack[DeckKeywords],
) -> NDArray[np.uint8]:
    """The best `Category` of each row, where a row holds distinct positions in `deck.cards`.

    With options, the cards are those of `Deck.load(deck, **options)`.
    """
    job = Job.of(load_deck(deck, {"rules": rules, **options}, classify), None)
    positions, run = checked_positions(rows, len(job.pile)), Run.of(threads)
    try:
        return _core.classify(JobSpec.of(job), positions, run)
    except ValueError as error:
        raise InputError(str(error)) from None
