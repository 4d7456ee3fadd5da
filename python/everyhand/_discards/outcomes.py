"""What cards in hand come to after one draw, by the counting engine."""

from everyhand._category import Category, category_named
from everyhand._count import count_job
from everyhand._decks.deck import Deck
from everyhand._engine import Run
from everyhand._job import Job
from everyhand._notation import read_cards


def chances(job: Job, drawn: int) -> dict[Category, float]:
    """The chance of each category that the held cards and a draw may contain, strongest first."""
    table = count_job(job, [drawn], Run.of(threads=1))
    return {category_named(row.category): row.contains_probability for row in table if row.contains}


def chances_after(discard: str, hand: str, pile: str, rules: str) -> dict[Category, float]:
    """The chances after one discard, from the columns of its row, so that stored rows serve too."""
    kept = Deck.load(hand).remove(discard)
    job = Job.of(kept.add(pile), rules, kept.cards)
    return chances(job, min(len(read_cards(discard)), len(job.pile)))
