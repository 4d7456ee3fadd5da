"""Takes a boss's debuffs off a deck, or says what they are."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from everyhand._base.errors import Fix
from everyhand._base.notes import Note, NoteKind, kind_of
from everyhand._base.wording import some
from everyhand._cards.card import Card, changed, in_order, printed, split_printed
from everyhand._cards.deck import Deck
from everyhand._cards.rules import overridden, switched_on
from everyhand._sources.loaded import Loaded

if TYPE_CHECKING:
    from everyhand._sources.saved import Round

_DEBUFFED = "debuffed"
# Room for one suit.
_MOST_NAMED = 13


def without_debuffs(loaded: Loaded) -> Loaded:
    """As it is once the boss has gone. A rule that was set on purpose stays."""
    if not is_debuffed(loaded) and not loaded.round:
        return loaded
    deck = replace(
        loaded.deck,
        cards=_lifted(loaded.deck.cards),
        rules=overridden(switched_on(_debuffed_jokers(loaded)), loaded.deck.rules),
        notes=tuple(_other_notes(loaded.deck)),
    )
    if loaded.save is None:
        return loaded.with_deck(deck)
    round_ = _lifted_round(loaded.round) if loaded.round else None
    save = replace(loaded.save, round=round_, debuffed_jokers=(), are_debuffs_lifted=True)
    return replace(loaded, deck=deck, save=save)


def is_debuffed(loaded: Loaded) -> bool:
    has_debuffed_card = any(_DEBUFFED in card.modifiers for card in loaded.deck.cards)
    return has_debuffed_card or bool(_debuffed_jokers(loaded))


def with_debuff_note(loaded: Loaded) -> Loaded:
    """Names cards of the whole deck in sorted order, so it shows nothing of where they lie."""
    deck = loaded.deck
    cards = _lifted(card for card in deck.cards if _DEBUFFED in card.modifiers)
    jokers = [joker_name(s) for s in _debuffed_jokers(loaded) if getattr(deck.rules, s) is None]
    notes = _other_notes(deck)
    if cards or jokers:
        notes.append(_debuff_note(cards, jokers))
    if tuple(notes) == deck.notes:
        return loaded
    return loaded.with_deck(replace(deck, notes=tuple(notes)))


def _debuff_note(cards: tuple[Card, ...], jokers: list[str]) -> Note:
    # Only jokers and wilds change the odds, so they come first.
    wilds = split_printed(printed(card for card in cards if card.wild))
    others = split_printed(printed(card for card in cards if not card.wild))
    listed = some([*jokers, *wilds, *others], max(_MOST_NAMED, len(jokers) + len(wilds)))
    fact = f"Debuffed: {listed}"
    if wilds:
        fact += ". A debuffed Wild Card has only its printed suit"
    return Note(fact, NoteKind.DEBUFFS, Fix("{} takes the debuffs off", "no-debuffs"))


def _debuffed_jokers(loaded: Loaded) -> tuple[str, ...]:
    return loaded.save.debuffed_jokers if loaded.save else ()


def joker_name(switch: str) -> str:
    return switch.replace("_", " ").title()


def _other_notes(deck: Deck) -> list[str]:
    return [note for note in deck.notes if kind_of(note) is not NoteKind.DEBUFFS]


def _lifted_round(round_: "Round") -> "Round":
    return replace(
        round_,
        hand=_lifted(round_.hand),
        pile=_lifted(round_.pile),
        face_down=_lifted(round_.face_down),
        spent=_lifted(round_.spent),
        forced=round_.forced and _lifted([round_.forced])[0],
    )


def _lifted(cards: Iterable[Card]) -> tuple[Card, ...]:
    return in_order(
        changed(card, modifiers=tuple(word for word in card.modifiers if word != _DEBUFFED))
        for card in cards
    )
