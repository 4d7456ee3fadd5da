"""Decks with their own ranks, suits, names, tags, attributes and modifiers."""

from contextlib import suppress
from decimal import Decimal

from hypothesis import strategies as st

from everyhand import Deck, InputError, Rules
from everyhand._cards.card import MODIFIERS, Traits, card_of, printed_deck, with_modifier
from everyhand._cards.scheme import scheme_of

# Each means something to one of the readers.
WORDS = [
    *("Elf", "Fire // Ice", "Ob, the Bold", "No #1", "#1", "Total", "Sideboard", "Joker", "stone"),
    *("=1+1", "+2", "'Tis", "Urzas'", 'a "b"', "a\\b", "x:y", "a;b", "a|b", "Qq", "as", "Null"),
    *("wild", "7", "1.000", "card", "count", "Cups", "3 Cups", "é", "{a}", "a*2", "rules", "x"),
]
RANKS = [None, None, "1-15", "0-3,10,11", "1-3,Knave,High King", "1,J,Q,K", "2-12,J,A"]
SUITS = [None, None, 10, "Cups,Coins", "Red Sun,Clubs,Cup,Cups", "1,2,11", "Stone,Jokers,X,Wild"]
VALUES = [*WORDS, "two\nlines", 0, -3, 1000, Decimal("1.125"), Decimal("-0.5")]


@st.composite
def decks(draw):
    random = draw(st.randoms(use_true_random=True))
    scheme, ranks, suits = scheme_of(random.choice(RANKS), random.choice(SUITS))
    words, keys = random.sample(WORDS, 3), random.sample(WORDS, 2)
    named, detailed = random.choice([0, 0.3, 1]), random.choice([0, 0.3, 0.8])

    def card():
        rank, suit = random.choice(ranks), random.choice(suits)
        if random.random() < named:
            rank, suit = random.choice([(None, None), (None, None), (rank, None), (None, suit)])
        is_joker = random.random() < 0.1
        traits = Traits(is_joker=True) if is_joker else Traits(rank, suit, scheme=scheme)
        if not (is_joker or (rank and suit)) or random.random() < detailed:
            traits = traits._replace(name=random.choice(words))
        if random.random() < detailed:
            traits = traits._replace(
                tags=tuple(random.sample(["land", "Card Draw", "wild", "7"], random.randrange(3))),
                attributes=tuple((key, random.choice(VALUES)) for key in keys),
            )
        made = card_of(traits)
        for kinds in MODIFIERS.values():
            if random.random() < detailed / 3:
                made = with_modifier(made, random.choice(kinds or ["+30"]))
        return made

    cards = [card_of(Traits(ranks[0], suits[0], scheme=scheme))] * (named < 1)
    while not cards or random.random() < 0.8:
        with suppress(InputError):
            cards += [card()] * random.choice([1, 1, 3])
    return Deck(tuple(cards), rules=random.choice([Rules(), Rules("poker", shortcut=True)]))


def whole(deck):
    """All that a deck's cards hold, which equality leaves out."""
    return printed_deck(deck.cards, in_full=True), deck.scheme
