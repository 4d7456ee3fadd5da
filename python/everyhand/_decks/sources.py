"""Works out what kind of thing a deck's source is, and loads it."""

from everyhand._decks.deck import Deck, DeckSource
from everyhand._decks.named import NAMES, Shape, named_deck
from everyhand._errors import InputError, quoted
from everyhand._notation import Cards, read_cards
from everyhand._values import near_miss


def load(source: DeckSource, shape: Shape) -> Deck:
    if isinstance(source, Deck):
        return shape.refused_by(source)
    if isinstance(source, str) and (deck := named_deck(source, shape)):
        return deck
    return shape.refused_by(_listed(source))


def _listed(source: Cards) -> Deck:
    try:
        cards = read_cards(source)
    except InputError:
        if isinstance(source, str) and (guess := near_miss(source, NAMES)):
            raise InputError(f"unknown deck {quoted(source)}; did you mean {guess}?") from None
        if isinstance(source, str) and source.replace("-", "").isalpha() and source.islower():
            raise InputError(
                f"{quoted(source)} is no deck, file or list of cards; "
                f"the decks are {', '.join(NAMES)}"
            ) from None
        raise
    if not cards:
        raise InputError("the deck has no cards; name a deck or list some, such as 'As Kh'")
    return Deck(tuple(cards))
