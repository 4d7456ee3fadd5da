"""The draws behind the odds: a few examples of each outcome."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from random import Random

from everyhand import _core
from everyhand._cards.card import Card, printed
from everyhand._questions.solving import Inquiry


def examples(
    inquiry: Inquiry, listing: _core.Listing, size: int, number: int, seed: int
) -> Iterator[str]:
    """For each of the listing's rows, a JSON list of different draws, picked at random."""
    job, random = inquiry.job, Random(seed)
    ends = list(pairwise(accumulate(job.parts(size), initial=0)))
    faces = Counter(short for short, _ in {(card.short_text, card.full_text) for card in job.deck})

    def text(cards: Sequence[Card]) -> str:
        """In full if a card has modifiers, or shares its face with a different one."""
        return printed(cards, in_full=any(c.modifiers or faces[c.short_text] > 1 for c in cards))

    for row, (_, count) in enumerate(listing.rows):
        picked: dict[int, None] = {}
        while len(picked) < min(number, count):
            picked[random.randrange(count)] = None
        draws = ([job.pile[at] for at in array("H", listing.draws(row, n, 1))] for n in picked)
        hands = [" | ".join(text(cards[start:end]) for start, end in ends) for cards in draws]
        hands = [f"{text(job.held)} + {hand}" if job.held else hand for hand in hands]
        yield json.dumps(hands, ensure_ascii=False)
