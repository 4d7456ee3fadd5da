"""Takes a boss's debuffs off a deck, or says what they are."""

from collections.abc import Iterable
from dataclasses import replace

from everyhand._base.wording import some
from everyhand._cards.card import Card, changed, in_order, printed, split_printed
from everyhand._cards.deck import Deck
from everyhand._cards.rules import overridden, switched_on

_DEBUFFED = "debuffed"
_HEADING = "Debuffed: "
# Room for one suit.
_MOST_NAMED = 13


def without_debuffs(deck: Deck) -> Deck:
    """The deck as it is once the boss has gone. A rule that was set on purpose stays."""
    if not is_debuffed(deck) and not (deck._round and deck._run):
        return deck
    if round_ := deck._round:
        round_ = replace(
            round_,
            hand=_lifted(round_.hand),
            pile=_lifted(round_.pile),
            face_down=_lifted(round_.face_down),
            spent=_lifted(round_.spent),
            forced=round_.forced and _lifted([round_.forced])[0],
        )
    jokers = switched_on(deck._debuffed_jokers)
    return replace(
        deck,
        cards=_lifted(deck.cards),
        rules=overridden(jokers, deck.rules),
        notes=tuple(_other_notes(deck)),
        _round=round_,
        _run=deck._run and {**deck._run, "no_debuffs": True},
        _debuffed_jokers=(),
    )


def is_debuffed(deck: Deck) -> bool:
    return bool(deck._debuffed_jokers) or any(_DEBUFFED in card.modifiers for card in deck.cards)


def with_debuff_note(deck: Deck) -> Deck:
    """Names cards of the whole deck in sorted order, so it shows nothing of where they lie."""
    cards = _lifted(card for card in deck.cards if _DEBUFFED in card.modifiers)
    jokers = [joker_name(s) for s in deck._debuffed_jokers if getattr(deck.rules, s) is None]
    if not (cards or jokers or deck.notes):
        return deck
    # Only these change the odds, so they come first.
    wilds = split_printed(printed(card for card in cards if card.wild))
    others = split_printed(printed(card for card in cards if not card.wild))
    notes = _other_notes(deck)
    if names := [*jokers, *wilds, *others]:
        listed = some(names, max(_MOST_NAMED, len(jokers) + len(wilds)))
        effect = " A debuffed Wild Card has only its printed suit." * bool(wilds)
        notes.append(f"{_HEADING}{listed}.{effect} --no-debuffs takes the debuffs off.")
    return deck if tuple(notes) == deck.notes else replace(deck, notes=tuple(notes))


def joker_name(switch: str) -> str:
    return switch.replace("_", " ").title()


def _other_notes(deck: Deck) -> list[str]:
    return [note for note in deck.notes if not note.startswith(_HEADING)]


def _lifted(cards: Iterable[Card]) -> tuple[Card, ...]:
    return in_order(
        changed(card, modifiers=tuple(word for word in card.modifiers if word != _DEBUFFED))
        for card in cards
    )
