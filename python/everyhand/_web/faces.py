"""Tells the page how to draw cards, and how to lay out a deck of them."""

from collections.abc import Iterable, Sequence

from everyhand._cards.card import JOKER, PLAIN_CARDS, STONE, Card, Traits, card_of, scheme_in
from everyhand._cards.scheme import USUAL


def is_playing_card(card: Card) -> bool:
    return card in (JOKER, STONE) or (card in PLAIN_CARDS and card.traits.scheme == USUAL)


def face(card: Card) -> object:
    """A playing card's printed form, or else what there is to write on the card."""
    if is_playing_card(card):
        return str(card)
    rank, suit = card.labels
    return {
        "printed": card.short_text,
        "rank": "10" if rank == "T" and not card.traits.scheme.has_own_ranks else rank,
        "suit": suit,
        "suit_place": card.suit,
        "name": card.name,
        "tags": card.tags,
        "wild": card.wild,
    }


def layout(cards: Sequence[Card]) -> object:
    """`grid` is null where the page's own grid of playing cards will do.

    Otherwise it has a row for each suit, if there is any. `named` has the cards that fit no grid.
    """
    scheme = scheme_in(cards)
    named = [c for c in dict.fromkeys(cards) if None in c.labels and not is_playing_card(c)]
    ranked = [card for card in cards if None not in card.labels]
    is_usual = scheme == USUAL and (ranked or not named)
    return {"grid": None if is_usual else _grid(ranked), "named": list(map(face, named))}


def _grid(cards: Sequence[Card]) -> list[object]:
    """Highest rank first, as for playing cards."""
    scheme, present = scheme_in(cards), {card.suit_label for card in cards}

    def row(suit: str) -> Iterable[Card]:
        return (card_of(Traits(rank, suit, scheme=scheme)) for rank in reversed(scheme.ranks))

    return [list(map(face, row(suit))) for suit in scheme.suits if suit in present]
