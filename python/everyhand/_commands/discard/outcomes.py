"""What cards in hand come to after one draw, by the counting engine."""

import json
from functools import cache

from everyhand._base.work import Run
from everyhand._cards.category import Category, category_named
from everyhand._cards.deck import Deck
from everyhand._cards.job import Job
from everyhand._cards.notation import read_cards
from everyhand._commands.count.api import count_job


def chances(job: Job, drawn: int) -> dict[Category, float]:
    """The chance of each category that the held cards and a draw may contain, strongest first."""
    table = count_job(job, [drawn], Run.of(threads=1))
    return {category_named(row.category): row.contains_probability for row in table if row.contains}


class AlsoMakes:
    """Gives the `also_makes` cell from the other cells of a row, so that stored rows serve too."""

    def __init__(self) -> None:
        # Several targets often share their best discard.
        self._chances_after = cache(_chances_after)

    def __call__(
        self,
        target: str,
        discards: int,
        choice: int,
        discard: str,
        hand: str,
        pile: str,
        rules: str,
    ) -> str | None:
        if discards != 1 or choice != 1 or not discard:
            return None
        after = self._chances_after(discard, hand, pile, rules)
        return json.dumps(
            {str(c): p for c, p in after.items() if str(c) not in (target, "high_card")}
        )


def _chances_after(discard: str, hand: str, pile: str, rules: str) -> dict[Category, float]:
    kept = Deck.load(hand).remove(discard)
    job = Job.of(kept.add(pile), rules, kept.cards)
    return chances(job, min(len(read_cards(discard)), len(job.pile)))
