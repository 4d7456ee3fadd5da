"""Says what to do, as a sentence."""

from collections import Counter
from collections.abc import Sequence

from everyhand._base.wording import either
from everyhand._cards.scheme import SUIT_NAMES
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.tarot_uses import Use
from everyhand._commands.deck.tarots import DEATH, STRENGTH, Tarot

_SENTENCES = {
    "remove": "Remove {}",
    "add": "Add {}",
    "change": "Change {} into {}",
    "wild": "Make {} wild",
    "stone": "Turn {} to stone",
}


def edit_action(
    kind: str, cards: Sequence[str], becomes: Sequence[str], own: Phrases, new: Phrases
) -> str:
    """`own` names the cards that an edit may take, and `new` those that it may bring."""
    first = new.name(cards, is_new=True) if kind == "add" else own.name(cards)
    return _SENTENCES[kind].format(first, becomes and new.name(becomes, is_new=True))


def tarot_action(tarot: Tarot, use: Use, picks: Sequence[Sequence[str]], own: Phrases) -> str:
    if not use:
        return "No use of it changes these odds"
    if tarot == DEATH:
        return f"Turn {own.name(picks[use[0]])} into a copy of {own.name(picks[use[1]])}"
    names = []
    for pick, number in Counter(use).items():
        cards = picks[pick]
        leaves_no_choice = number == len(cards) == len(set(cards))
        names += [own.name([c]) for c in cards] if leaves_no_choice else [own.name(cards, number)]
    taken = either(names, "and")
    if tarot.suit:
        suit = SUIT_NAMES[tarot.suit]
        return f"Turn {taken} into {suit if use[1:] else 'a ' + suit.removesuffix('s')}"
    return f"Raise {taken} by one rank" if tarot == STRENGTH else f"Remove {taken}"
