"""Scores a play, or finds the best plays of a hand."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._base.values import switch, whole_number
from everyhand._base.wording import counted
from everyhand._base.work import Progress, Run
from everyhand._cards.card import MAX_CARDS, Card
from everyhand._cards.deck import DeckSource, without
from everyhand._cards.notation import Cards
from everyhand._tables.text import json_text
from everyhand.balatro._blinds import read_stake
from everyhand.balatro._build import LARGEST_PLAY, Build, listed, luck_error, specs
from everyhand.balatro._categories import NAMES
from everyhand.balatro._commands.score.steps import steps_of
from everyhand.balatro._commands.score.table import PlayRow, PlayTable
from everyhand.balatro._position import LARGEST_HAND, Position, RunKeywords
from everyhand.balatro._round import optional_target
from everyhand.balatro._wording import amount

# The most orders of the jokers, and the seconds for them and for plays with many outcomes.
_AS_THEY_STAND = (1, 0, 0.25)
_REORDERING = (100_000, 15, 0.25)
_FOR_NOTE = (200, 0.15, 0)


def score(
    deck: DeckSource = "standard",
    *,
    hand: Cards | None = None,
    play: Cards | None = None,
    held: Cards | None = None,
    pile: int | None = None,
    top: int = 3,
    chips: float | None = None,
    ante: int | None = None,
    stake: int | str | None = None,
    explain: bool = False,
    reorder_jokers: bool = False,
    progress: Progress | None = None,
    **options: Unpack[RunKeywords],
) -> PlayTable:
    """The score of `play`, or the best plays of `hand`, best first.

    Args:
        deck: A save, which supplies the whole run and the hand, or any other deck.
        hand: The cards to choose from. They need not be in the deck.
        play: The cards played, in this order.
        held: The cards that `play` leaves, in order. By default the rest of a save's hand.
        pile: The cards left to draw. By default a save's, or the rest of the deck.
        top: How many plays to list.
        chips: The score whose `probability` is wanted. By default what a save's blind still needs.
        ante: In place of `chips`, the ante of the `blind`.
        stake: For `ante`: 1 to 8, or its colour.
        explain: Fill in the `steps` and `outcomes` of each play.
        reorder_jokers: Also choose the order of the jokers.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The run, such as `joker=["blueprint", "baron"]`, and the deck options.
    """
    stake = read_stake(stake)
    position, run = Position.of(deck, options, score, stake=stake), Run.of(1, progress=progress)
    top, reorder = whole_number("top", top, 1, 1_000), switch("reorder_jokers", reorder_jokers)
    if play is not None and (hand is not None or reorder):
        raise InputError("--play scores cards as they stand; to search, list them all in --hand")
    if held is not None and play is None:
        raise InputError("--held goes with --play; to find the best play, list all in --hand")
    cards, played = (
        _played(position, play, held) if play is not None else (_hand(position, hand), 0)
    )
    if len(cards) > LARGEST_HAND:
        raise InputError(f"that makes {len(cards)} cards in hand, but the limit is {LARGEST_HAND}")
    round_, build, notes = position.round, position.build, list(position.notes)
    if pile is None:
        dealt = max(len(cards), position.hand_size if played else 0)
        pile = len(round_.pile) if round_ else max(0, len(position.deck) - dealt)
    pile = whole_number("pile", pile, 0, MAX_CARDS)
    # Listing the face-up cards, as the page does, says nothing of the face-down ones.
    is_saved_hand = (hand is None and held is None) or sorted(cards) == position.face_up
    if round_ and round_.face_down and is_saved_hand:
        hidden = counted(len(round_.face_down), "face-down card")
        position = replace(position, unknown=(*position.unknown, hidden))
    if played:
        plays = [_core.balatro_score(build, specs(cards), played, pile)]
    else:
        plays = _best(position, cards, pile, (top, reorder), run, notes)
    if not all(found.is_exact for found in plays):
        notes.append("The luck has too many outcomes to follow each, so the figures are estimates.")
    asked = (
        position,
        pile,
        optional_target(position, chips, ante, stake),
        switch("explain", explain),
    )
    rows = [_row(place + 1, found, cards, *asked) for place, found in enumerate(plays)]
    return PlayTable(
        rows, method="exact" if all(r.exact for r in rows) else "simulated", notes=notes
    )


def _played(position: Position, play: Cards, held: Cards | None) -> tuple[list[Card], int]:
    played = position.cards(play, position.face_up)
    if not 1 <= len(played) <= LARGEST_PLAY:
        raise InputError(
            f"a play has one to five cards, not {len(played)}; "
            "put the others in --held, or find the best play with --hand"
        )
    rest = without(position.face_up, played)
    if held is not None:
        return [*played, *position.cards(held, rest)], len(played)
    is_from_hand = len(rest) + len(played) == len(position.face_up)
    # The game sorts a hand with its highest cards first.
    return [*played, *(reversed(rest) if is_from_hand else [])], len(played)


def _hand(position: Position, hand: Cards | None) -> list[Card]:
    cards = position.face_up if hand is None else position.cards(hand, position.face_up)
    if cards:
        return cards
    if hand is None and position.round:
        raise InputError("every card in hand is face down, and the best play would give them away")
    problem = (
        "the save is between rounds"
        if position.loaded.tables and hand is None
        else "there are no cards to score"
    )
    raise InputError(f'{problem}; give some with --hand "Ah Kh 7h 2h 9s" or --play')


def _best(
    position: Position,
    cards: Sequence[Card],
    pile: int,
    asked: tuple[int, bool],
    run: Run,
    notes: list[str],
) -> list[_core.BalatroPlay]:
    (top, reorder), build = asked, position.build
    hand = specs(cards), position.forced(cards), pile
    plays, is_whole = _core.balatro_best(
        build, *hand, top, _REORDERING if reorder else _AS_THEY_STAND, run
    )
    if not is_whole:
        notes.append("The jokers have too many orders to try each; another may score more.")
    if not reorder and len(build.jokers) > 1 and build.boss != "final_acorn":
        [other], _ = _core.balatro_best(build, *hand, 1, _FOR_NOTE, run)
        # A point from rounding is not worth moving a joker for.
        error = 0 if other.is_exact else luck_error(build, other.score)
        if other.score - error > plays[0].score * (1 + 1e-9) + 1:
            order = ", ".join(build.jokers[slot].name for slot in other.jokers)
            notes.append(
                f"In the order {order}, the jokers would score {amount(other.score)}; "
                "--reorder-jokers shows the play."
            )
    return plays


def _row(
    place: int,
    found: _core.BalatroPlay,
    cards: Sequence[Card],
    position: Position,
    pile: int,
    needed: float | None,
    explain: bool,
) -> PlayRow:
    build: Build = replace(
        position.build, jokers=tuple(position.build.jokers[s] for s in found.jokers)
    )
    played, held = ([cards[at] for at in places] for places in (found.played, found.held))
    outcomes = [(found.score, 1.0)]
    if found.least < found.most and (explain or needed is not None):
        outcomes = _core.balatro_outcomes(build, specs(played + held), len(played), pile)
    reaching = (chance for score, chance in outcomes if score >= (needed or 0))
    chance = 1.0 if found.least >= (needed or 0) else min(fsum(reaching), 1.0)
    return PlayRow(
        place=place,
        play=listed(played),
        held=listed(held),
        jokers=" ".join(map(str, build.jokers)),
        category=NAMES[found.category],
        chips=found.chips,
        mult=found.mult,
        score=found.score,
        least=found.least,
        most=found.most,
        exact=found.is_exact and not position.unknown,
        target=needed,
        probability=None if needed is None else chance,
        steps=json_text(steps_of(build, found.category, played, held, pile)) if explain else None,
        outcomes=json_text(outcomes) if explain else None,
        left_out=position.left_out,
    )
