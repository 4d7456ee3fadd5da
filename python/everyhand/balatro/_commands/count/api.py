"""Finds the best score of every opening hand."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import Fix, InputError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import read_budget, read_seed, switch, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import specs, within_memory
from everyhand.balatro._commands.count.table import ScoreRow, ScoreTable
from everyhand.balatro._keywords import RunKeywords
from everyhand.balatro._ordering import with_best_order
from everyhand.balatro._position import LARGEST_HAND, Position
from everyhand.balatro._round import optional_target

_LUCKY_JOKERS = ("misprint", "bloodstone", "space")


def count(
    deck: DeckSource = "standard",
    draw: int | None = None,
    *,
    chips: float | None = None,
    ante: int | None = None,
    stake: int | str | None = None,
    hand_size: int | None = None,
    reorder_jokers: bool = False,
    budget: float = 15,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> ScoreTable:
    """How many hands of the whole deck have each best score. With luck, that is a play's mean.

    Args:
        deck: A save, which supplies the whole run, or any other deck.
        draw: The cards in hand. By default a save's hand size, or 8.
        chips: A score to mark in the table. By default what a save's blind still needs.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        hand_size: The other commands' name for `draw`.
        reorder_jokers: Use the order of the jokers that scores most on sample hands.
        budget: The work allowed, in seconds of one core. Past it, hands are sampled.
        seed: Picks the sample.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run, such as `joker=["blueprint", "baron"]`, and the deck options.
    """
    stake = read_stake(stake)
    position = Position.of(deck, options, count, stake=stake)
    run = Run.of(threads, max_memory, progress)
    cards, needed = position.deck.cards, optional_target(position, chips, ante, stake)
    size = _size(position, draw, hand_size)
    position = with_best_order(
        position, size, progress, reorder=switch("reorder_jokers", reorder_jokers)
    )
    build = position.build
    with within_memory(run):
        scores, is_whole, is_luck_exact = _core.balatro_count(
            build, specs(cards), size, (read_budget(budget), read_seed(seed), None), run
        )
    exact = is_whole and is_luck_exact and not position.unknown
    rows = _rows(position, size, scores, needed, is_whole=is_whole, exact=exact)
    notes = [*position.all_notes(), *position.boss_notes((), is_dealt=True)]
    notes += _notes(position, is_whole=is_whole, is_luck_exact=is_luck_exact)
    return ScoreTable(rows, method="exact" if exact else "simulated", notes=notes)


def _size(position: Position, draw: int | None, hand_size: int | None) -> int:
    if draw is not None and hand_size is not None:
        raise InputError("draw and hand-size mean the same", Fix("leave out {}", "draw"))
    cards = len(position.deck)
    if hand_size is not None:
        size = whole_number("hand-size", hand_size, 1, LARGEST_HAND)
    else:
        usual = min(position.hand_size, cards)
        size = whole_number("draw", usual if draw is None else draw, 1, LARGEST_HAND)
    if size > cards:
        raise InputError(f"cannot draw {size} cards from a deck of {cards}; lower the draw")
    return size


def _notes(position: Position, *, is_whole: bool, is_luck_exact: bool) -> Iterator[str]:
    has_lucky_card = any("lucky" in card.modifiers for card in position.deck.cards)
    if has_lucky_card or any(map(position.build.has, _LUCKY_JOKERS)):
        yield "A hand counts with the mean score of its best play, over all luck."
    if not is_whole:
        fix = Fix("a larger {} may make it exact", "budget")
        yield Note("Scoring every hand is past the budget", NoteKind.REMARK, fix)
    if not is_luck_exact:
        yield "Some plays have too many outcomes to follow each, so their means are estimates."


def _rows(
    position: Position,
    size: int,
    scores: Sequence[tuple[float, int]],
    needed: float | None,
    *,
    is_whole: bool,
    exact: bool,
) -> Iterator[ScoreRow]:
    total = reaching = sum(hands for _, hands in scores)
    build = str(position.build)
    deck, deck_size, left_out = position.label, len(position.deck), position.left_out
    for score, hands in scores:
        low, high = position.interval(hands / total, None if is_whole else total)
        yield ScoreRow(
            draw=size,
            score=score,
            count=hands,
            total=total,
            probability=hands / total,
            at_least=reaching / total,
            exact=exact,
            low=low,
            high=high,
            target=needed,
            deck=deck,
            deck_size=deck_size,
            build=build,
            left_out=left_out,
        )
        reaching -= hands
