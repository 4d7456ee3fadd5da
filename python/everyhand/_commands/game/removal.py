"""Works out effects of removal: the game again, without one card of each class of alike cards."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, TooCostlyError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted, either, some
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed, split_printed
from everyhand._cards.deck import without
from everyhand._cards.job import Job
from everyhand._cards.scheme import SUIT_NAMES
from everyhand._commands.deck.edits import Edit
from everyhand._commands.deck.symmetry import Symmetry
from everyhand._commands.game.effects import Effect, Removal
from everyhand._questions.planning import QUESTION_STEPS_A_SECOND

BEST_PLAY = "The player knows which card is gone, and plays best for the smaller deck."
_MOST_STEPS = 60 * QUESTION_STEPS_A_SECOND
# To compile the game again, for each different card.
_STEPS_A_CARD = 3_000
_MOST_NAMED = 8
_LEFT_OUT = "The effects of removal are left out"


class Wager(NamedTuple):
    job: Job
    symmetry: Symmetry
    house_edge: float | Fraction
    # The house edge of another job, within so many steps of work unless that is None.
    edge_of: Callable[[Job, int | None, Run], float | Fraction]
    # How the player chooses, if there is any choice.
    play: tuple[str, ...]


def removal_of(wager: Wager, run: Run, *, force: bool) -> tuple[Removal, list[str]]:
    """With notes for the user, if anything is left out."""
    classes = _classes(wager)
    compiling = _STEPS_A_CARD * len(set(wager.job.pile))
    steps = None if force else _MOST_STEPS // len(classes) - compiling
    if steps is not None and steps <= 0:
        return _left_out(_too_long(len(classes)))
    effects, notes = [], list[str]()
    for number, cards in enumerate(classes):
        part = run.equal_part(number, len(classes))
        label = _label(cards, wager.job.pile)
        try:
            edge = wager.edge_of(_without(wager.job, cards[0]), steps, part)
        except TooCostlyError as error:
            refusal = Note(f"{_LEFT_OUT}: {error.problem}.")
            return _left_out(refusal if force else _too_long(len(classes)))
        except InputError as error:
            effects.append(Effect(label, len(cards), None, None))
            notes.append(f"Without {cards[0].short_text} there is no game: {error.problem}.")
        else:
            effects.append(Effect(label, len(cards), float(edge), float(wager.house_edge - edge)))
    return Removal(tuple(effects), (*wager.play, *notes)), notes


def _left_out(note: Note) -> tuple[Removal, list[str]]:
    return Removal((), (note,)), [note]


def _too_long(classes: int) -> Note:
    return Note(
        f"{_LEFT_OUT}, as their {counted(classes, 'computation')} would take over about a minute "
        "of one core's work",
        NoteKind.REMARK,
        Fix("to have them, add {}", "force"),
    )


def _without(job: Job, card: Card) -> Job:
    pile = tuple(without(job.pile, [card]))
    is_last = all(other.full_text != card.full_text for other in pile)
    return replace(job, pile=pile, absent=(card,) if is_last else ())


def _classes(wager: Wager) -> list[list[Card]]:
    pile = wager.job.pile
    keys = wager.symmetry.keys([Edit("remove", (card,)) for card in pile])
    classes: dict[Hashable, list[Card]] = {}
    for key, card in zip(keys, pile, strict=True):
        classes.setdefault(key, []).append(card)
    return list(classes.values())


def _label(cards: Sequence[Card], pile: Sequence[Card]) -> str:
    if len(cards) == len(pile):
        return "Any card"
    if ranks := _whole_groups(cards, pile, 0):
        return f"Any {either(ranks)}"
    if suits := _whole_groups(cards, pile, 1):
        return f"Any of {either([SUIT_NAMES.get(suit, suit) for suit in suits])}"
    different = {card.full_text: card for card in cards}
    # Details are shown only where they tell the card from another in the deck.
    has_twins = any(card in cards and card.full_text not in different for card in pile)
    texts = split_printed(printed(different.values(), in_full=True)) if has_twins else None
    return some(texts or dict.fromkeys(map(str, cards)), _MOST_NAMED)


def _whole_groups(cards: Sequence[Card], pile: Sequence[Card], side: int) -> list[str]:
    """The cards' ranks (side 0) or suits (side 1), if the pile has no other card of them."""
    labels = dict.fromkeys(card.labels[side] for card in cards)
    if None in labels or sum(card.labels[side] in labels for card in pile) > len(cards):
        return []
    return list(map(str, labels))
