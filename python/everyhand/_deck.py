"""Lists the cards of a deck."""

from collections import Counter

from everyhand._decks.deck import DeckSource
from everyhand._errors import InputError
from everyhand._job import Job
from everyhand._rules import Rules
from everyhand._tables.cards import DeckRow, DeckTable


def deck(deck: DeckSource = "standard", *, rules: Rules | str | None = None) -> DeckTable:
    """Each distinct card of a deck, with its number of copies.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
    """
    job = Job.of(deck, rules)
    if not job.pile:
        raise InputError("the deck has no cards left; remove fewer, or add some")
    rows = (
        DeckRow(
            card=str(card),
            rank=card[0] if card.rank else None,
            suit=card[1] if card.rank else None,
            count=count,
            deck=job.deck.name,
            rules=job.rules.text,
        )
        for card, count in Counter(job.pile).items()
    )
    return DeckTable(rows, method="listed")
