"""Draws as numpy arrays, for counting patterns of one's own."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from everyhand import _core
from everyhand._base.errors import Field, InputError
from everyhand._base.positions import check_range, checked_positions
from everyhand._base.values import whole_number
from everyhand._base.work import Method, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job, JobSpec
from everyhand._cards.rules import Rules
from everyhand._commands.count.asked import Categories
from everyhand._questions.solving import UNDEFINED, UNDEFINED_CODE, Inquiry
from everyhand._questions.values import Measured
from everyhand._sources.keywords import DeckKeywords, load_deck

# Positions in a batch: 2 MB, so that the caller's own arrays stay near the cache too.
_BATCH_POSITIONS = 1 << 20
_MOST_POSITIONS = 1 << 30


def draws(
    deck: DeckSource,
    draw: int,
    *,
    where: str | None = None,
    batch_size: int | None = None,
    **options: Unpack[DeckKeywords],
) -> Iterator[NDArray[np.uint16]]:
    """Yields every draw once, as arrays (rows, draw) of ascending positions in `deck.cards`.

    Rows come in the order of `itertools.combinations`. A batch has at most `batch_size` of them,
    and by default takes 2 MB. With options, the cards are those of `Deck.load(deck, **options)`.

    With `where`, a question, it yields only the draws for which that holds, in an order of its
    own. With `deal`, a row holds each part in turn.
    """
    loaded = load_deck(deck, options, draws)
    cards = len(loaded)
    draw = whole_number("draw", draw, 1, cards)
    rows = _BATCH_POSITIONS // draw if batch_size is None else batch_size
    rows = whole_number("batch_size", rows, 1, _MOST_POSITIONS // draw)
    if where is not None or loaded.rules.given or loaded.rules.deal:
        return _matching(Job.of(loaded, None), draw, where, rows)
    return _batches(_core.Draws(cards, draw), rows, draw)


def _matching(job: Job, draw: int, where: str | None, rows: int) -> Iterator[NDArray[np.uint16]]:
    inquiry = Inquiry(job, job.sizes(draw))
    test = inquiry.checker.test("true" if where is None else where, Field("where", label="where"))
    listing = inquiry.listing([test], draw, Method(force=None), Run.of(None))
    in_deck = _positions_in_deck(job)
    return (
        in_deck[
            np.frombuffer(listing.draws(row, first, min(rows, count - first)), np.uint16)
        ].reshape(-1, draw)
        for row, ([holds], count) in enumerate(listing.rows)
        for first in range(0, count if holds else 0, rows)
    )


def _positions_in_deck(job: Job) -> NDArray[np.uint16]:
    """For each card of the pile. Known parts take the first copies of their cards."""
    known, positions = Counter(card.full_text for card in job.placed), []
    for position, card in enumerate(job.deck.cards):
        known[card.full_text] -= 1
        if known[card.full_text] < 0:
            positions.append(position)
    return np.array(positions, np.uint16)


def _positions_in_pile(job: Job, rows: NDArray[Any]) -> NDArray[np.uint16]:
    in_deck = _positions_in_deck(job)
    check_range(rows, len(job.deck))
    if (is_known := ~np.isin(rows, in_deck)).any():
        card = job.deck.cards[rows[is_known][0]]
        raise InputError(f"a row holds {card}, which a part of the deal has already; leave it out")
    return np.searchsorted(in_deck, rows).astype(np.uint16)


def _batches(source: _core.Draws, rows: int, draw: int) -> Iterator[NDArray[np.uint16]]:
    while (positions := source.take(rows)).size:
        yield positions.reshape(-1, draw)


def classify(
    deck: DeckSource,
    rows: ArrayLike,
    question: str | None = None,
    *,
    rules: Rules | str | None = None,
    threads: int | None = None,
    **options: Unpack[DeckKeywords],
) -> NDArray[Any]:
    """The best `Category` of each row, where a row holds distinct positions in `deck.cards`.

    With a `question`, its answer for each row instead. With `categories`, the index of the first
    that fits, or their number where none does. With options, the cards are those of
    `Deck.load(deck, **options)`.
    """
    job = Job.of(load_deck(deck, {"rules": rules, **options}, classify), None)
    positions, run = checked_positions(rows, len(job.deck)), Run.of(threads)
    job.rules.refuse("classify", "given", "order rarity")
    if question is not None:
        job.rules.refuse("classify", "category")
    if job.known:
        positions = _positions_in_pile(job, positions)
    try:
        if question is None and not job.rules.categories and not job.known:
            return _core.classify(JobSpec.of(job), positions, run)
        return _answers(job, question, positions, run)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(str(error)) from None


def _answers(job: Job, question: str | None, rows: NDArray[Any], run: Run) -> NDArray[Any]:
    sizes = job.sizes(rows.shape[1])
    if question is None:
        categories = Categories(job, sizes)
        inquiry = categories.inquiry
        value = Measured(inquiry.checker.measures.first(list(categories.tests.values())), "number")
    else:
        inquiry = Inquiry(job, sizes)
        value = inquiry.checker.question(question)
    engine = inquiry.compiled([value.id])
    codes, indices = engine.classify(value.id, rows, job.parts(*sizes), run)
    if UNDEFINED_CODE in codes:
        raise InputError(UNDEFINED)
    answers = [inquiry.checker.arithmetic.decoded(value, code) for code in codes]
    if question is None:
        usual = not job.rules.categories
        return np.array([job.rules.order[c] if usual else c for c in codes], np.uint8)[indices]
    if value.type != "number":
        return np.array(answers, bool if value.type == "bool" else str)[indices]
    # An array has no null, so the lowest of no cards becomes the largest number that it can hold.
    largest, kind = (np.iinfo(np.int64).max, np.int64) if value.is_whole else (np.inf, np.float64)
    return np.array([largest if answer is None else answer for answer in answers], kind)[indices]
