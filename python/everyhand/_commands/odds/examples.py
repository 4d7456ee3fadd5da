"""A few random draws for each outcome."""

import json
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from random import Random

from everyhand import _core
from everyhand._base.errors import TooCostlyError
from everyhand._base.work import Method, Run
from everyhand._cards.card import Card, printed
from everyhand._cards.job import Job
from everyhand._questions import analysis
from everyhand._questions.solving import Inquiry

# For the codes of some answers, a JSON list of draws that give them.
Examples = dict[tuple[int, ...], str]

# With more parts than this, a listing seldom fits its limit.
_MOST_PARTS_LISTED = 2


def examples(
    inquiry: Inquiry,
    ids: Sequence[int],
    size: int,
    wanted: tuple[int, int],
    method: Method,
    run: Run,
) -> Examples:
    """`wanted` is how many, and the seed. Where draws cannot be listed, rare outcomes get none."""
    number, seed = wanted
    has_strength = analysis.has_strength(inquiry.checker.program, [inquiry.given, *ids])
    if len(inquiry.job.parts(size)) <= _MOST_PARTS_LISTED and not has_strength:
        with suppress(TooCostlyError):
            return _listed(inquiry.job, inquiry.listing(ids, size, method, run), size, number, seed)
    sampled = inquiry.sample(ids, size, seed, number, run)
    return {tuple(each.answers): cell(inquiry.job, size, each.examples) for each in sampled}


def _listed(job: Job, listing: _core.Listing, size: int, number: int, seed: int) -> Examples:
    random, found = Random(seed), {}
    for row, (codes, count) in enumerate(listing.rows):
        picked: dict[int, None] = {}
        while len(picked) < min(number, count):
            picked[random.randrange(count)] = None
        found[tuple(codes)] = cell(
            job, size, (array("H", listing.draws(row, n, 1)) for n in picked)
        )
    return found


def cell(job: Job, size: int, draws: Iterable[Sequence[int]]) -> str:
    """Each draw is the positions of its cards in the pile, part by part."""
    ends = list(pairwise(accumulate(job.parts(size), initial=0)))
    faces = Counter(short for short, _ in {(card.short_text, card.full_text) for card in job.deck})

    def text(cards: Sequence[Card]) -> str:
        """In full if a card has modifiers, or shares its face with a different one."""
        return printed(cards, in_full=any(c.modifiers or faces[c.short_text] > 1 for c in cards))

    hands = []
    for positions in draws:
        drawn = (text([job.pile[at] for at in positions[start:end]]) for start, end in ends)
        known = {name: text(cards) for name, cards in job.known}
        parts = [known.get(name) or next(drawn) for name, _ in job.rules.deal] or list(drawn)
        hands.append(f"{text(job.held)} + {' | '.join(parts)}" if job.held else " | ".join(parts))
    return json.dumps(hands, ensure_ascii=False)
