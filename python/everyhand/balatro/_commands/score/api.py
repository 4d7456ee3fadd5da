"""Scores a play, or finds the best plays of a hand."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import Fix, InputError
from everyhand._base.notes import Note, NoteKind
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
from everyhand.balatro._keywords import RunKeywords
from everyhand.balatro._position import LARGEST_HAND, Position, readable_again
from everyhand.balatro._round import optional_target
from everyhand.balatro._wording import amount

# The most orders of the jokers, and the seconds for them and for plays with many outcomes.
_AS_THEY_STAND = (1, 0, 0.25)
_REORDERING = (100_000, 15, 0.25)
_FOR_NOTE = (200, 0.15, 0)
_REFUSING = ("psychic", "eye", "mouth")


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
    hand, play, held = map(readable_again, (hand, play, held))
    position = Position.of(deck, options, score, stake=stake, in_hand=(hand, play, held))
    run = Run.of(1, progress=progress)
    top, reorder = whole_number("top", top, 1, 1_000), switch("reorder_jokers", reorder_jokers)
    _check_options(hand, play, held, reorder=reorder)
    cards, played = (_hand(position, hand), 0) if play is None else _played(position, play, held)
    if len(cards) > LARGEST_HAND:
        raise InputError(f"that makes {len(cards)} cards in hand, but the limit is {LARGEST_HAND}")
    if pile is None:
        pile = _usual_pile(position, len(cards), is_play=play is not None)
    pile = whole_number("pile", pile, 0, MAX_CARDS)
    # Listing the face-up cards, as the page does, says nothing of the face-down ones.
    if (hand is None and held is None) or sorted(cards) == position.face_up:
        position = _without_face_down(position)
    notes = position.all_notes(shows_levels=False)
    notes += position.boss_notes(cards, is_dealt=True)
    if play is None:
        plays, search_notes = _best(position, cards, pile, top, run, reorder=reorder)
        notes += search_notes
    else:
        plays = [_core.balatro_score(position.build, specs(cards), played, pile)]
    if position.build.boss in _REFUSING and plays[0].most == 0:
        notes.append(f"{position.build.blind.name} refuses this play, so it scores nothing.")
    if not all(found.is_exact for found in plays):
        notes.append("The luck has too many outcomes to follow each, so the figures are estimates.")
    needed, explain = optional_target(position, chips, ante, stake), switch("explain", explain)
    rows = [
        _row(place, found, cards, position, pile, needed, explain)
        for place, found in enumerate(plays, start=1)
    ]
    method = "exact" if all(row.exact for row in rows) else "simulated"
    return PlayTable(rows, method=method, notes=notes)


def _check_options(
    hand: Cards | None, play: Cards | None, held: Cards | None, *, reorder: bool
) -> None:
    if play is not None and (hand is not None or reorder):
        raise InputError(
            "a play is scored as its cards stand", Fix("to search, list them all in {}", "hand")
        )
    if held is not None and play is None:
        raise InputError(
            "held cards go with a play",
            Fix("give {}", "play"),
            Fix("to find the best play, list all in {}", "hand"),
        )


def _usual_pile(position: Position, cards: int, *, is_play: bool) -> int:
    if position.round:
        return len(position.round.pile)
    # A play came from a full hand, even if the rest of it was not typed.
    dealt = max(cards, position.hand_size) if is_play else cards
    return max(0, len(position.deck) - dealt)


def _without_face_down(position: Position) -> Position:
    """Any face-down cards are among what the figures leave out."""
    if not (position.round and position.round.face_down):
        return position
    hidden = counted(len(position.round.face_down), "face-down card")
    return replace(position, unknown=(*position.unknown, hidden))


def _played(position: Position, play: Cards, held: Cards | None) -> tuple[list[Card], int]:
    """The cards played and then those held, and how many are played."""
    played = position.cards(play, position.face_up)
    if not 1 <= len(played) <= LARGEST_PLAY:
        raise InputError(
            f"a play has one to five cards, not {len(played)}",
            Fix("put the others in {}", "held"),
            Fix("find the best play with {}", "hand"),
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
    raise InputError(
        problem,
        Fix("give cards with {}", "hand", '"Ah Kh 7h 2h 9s"'),
        Fix("score a play with {}", "play"),
    )


def _best(
    position: Position,
    cards: Sequence[Card],
    pile: int,
    top: int,
    run: Run,
    *,
    reorder: bool,
) -> tuple[list[_core.BalatroPlay], list[str]]:
    """The best plays, and notes on the order of the jokers."""
    build, hand, forced = position.build, specs(cards), position.forced(cards)
    limits = _REORDERING if reorder else _AS_THEY_STAND
    plays, has_tried_all = _core.balatro_best(build, hand, forced, pile, top, limits, run)
    notes = []
    if not has_tried_all:
        notes.append("The jokers have too many orders to try each; another may score more.")
    if not reorder and len(build.jokers) > 1 and build.boss != "final_acorn":
        [reordered], _ = _core.balatro_best(build, hand, forced, pile, 1, _FOR_NOTE, run)
        notes += _better_order_notes(build, plays[0], reordered)
    return plays, notes


def _better_order_notes(
    build: Build, best: _core.BalatroPlay, reordered: _core.BalatroPlay
) -> list[Note]:
    # A point from rounding is not worth moving a joker for.
    error = 0 if reordered.is_exact else luck_error(build, reordered.score)
    if reordered.score - error > best.score * (1 + 1e-9) + 1:
        order = ", ".join(build.jokers[slot].name for slot in reordered.jokers)
        fact = f"In the order {order}, the jokers would score {amount(reordered.score)}"
        return [Note(fact, NoteKind.ADVICE, Fix("{} shows the play", "reorder-jokers"))]
    return []


def _chance_of(needed: float, least: float, outcomes: Sequence[tuple[float, float]]) -> float:
    if least >= needed:
        return 1.0
    return min(fsum(chance for score, chance in outcomes if score >= needed), 1.0)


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
        probability=None if needed is None else _chance_of(needed, found.least, outcomes),
        steps=json_text(steps_of(build, found.category, played, held, pile)) if explain else None,
        outcomes=json_text(outcomes) if explain else None,
        left_out=position.left_out,
    )
