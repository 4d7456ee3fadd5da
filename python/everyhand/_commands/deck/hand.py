"""The cards in hand, which are the only ones that an edit may then take."""

from everyhand._base.errors import Fix, InputError
from everyhand._base.wording import counted
from everyhand._cards.card import Card
from everyhand._cards.deck import Deck, take
from everyhand._cards.notation import Cards, read_cards
from everyhand._sources.saved import Round

_INSTEAD = Fix("list the cards instead, as in {}", "hand", '"Ah Kh 7c"')


def read_hand(hand: Cards, deck: Deck, round_: Round | None) -> tuple[tuple[Card, ...], list[str]]:
    """The deck's own copies of the cards, and any notes."""
    notes = []
    if not _is_save(hand):
        cards = read_cards(hand, deck.cards)
        if not cards:
            raise InputError("the hand has no cards; list some, or leave it out to try every card")
    elif round_ is None:
        raise InputError("only a save in mid-round has a hand", _INSTEAD)
    else:
        cards = round_.face_up
        if not cards:
            raise InputError(
                "every card in the save's hand is face down, and advice would give them away",
                Fix("leave out {} to try every card of the deck", "hand"),
            )
        if round_.face_down:
            notes.append(f"Not looking at {counted(len(round_.face_down), 'face-down card')}.")
    return take(deck.cards, cards, "hold")[0], notes


def _is_save(hand: Cards) -> bool:
    """The command line gives a list, with an entry for each `--hand`."""
    word = hand[0] if isinstance(hand, list | tuple) and len(hand) == 1 else hand
    return isinstance(word, str) and word.strip().lower() == "save"
