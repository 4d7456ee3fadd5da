"""What the cards in hand may come to after one draw, by the counting engine."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from everyhand._base.work import Method, Run
from everyhand._cards.card import Card, in_order, printed
from everyhand._cards.category import Category, category_named, title
from everyhand._cards.deck import take
from everyhand._cards.job import Job
from everyhand._commands.count.api import count_job

# About a millisecond of enumeration, which grouping an uneven pile cannot match.
_FEW_DRAWS = 5_000_000


def chances(job: Job, drawn: int) -> dict[Category, float]:
    """The chance of each category that the held cards and a draw may contain, strongest first."""
    job = replace(job, rules=replace(job.rules, categories=()), is_asked=False)
    method = "enumerate" if job.total(drawn) < _FEW_DRAWS else "auto"
    table = count_job(job, [drawn], Method(method, force=True), Run.of(threads=1))
    return {category_named(row.category): row.contains_probability for row in table if row.contains}


def also_makes(job: Job, hand_size: int, thrown: Sequence[Card], target: str) -> str:
    """The cell of that name, for one discard from the job's held cards."""
    _, kept = take(job.held, thrown, "discard")
    after = chances(replace(job, held=kept), min(hand_size - len(kept), len(job.pile)))
    return json.dumps({str(c): p for c, p in after.items() if str(c) not in (target, "high_card")})


def stronger_in_hand(job: Job, targets: Iterable[Sequence[Category]]) -> list[str]:
    """A note, if the hand lacks a target and yet beats it. A target is any of its categories."""
    if not job.held:
        return []
    made, place = chances(job, 0), job.rules.order.index
    best = min(made, key=place)
    lacking = (target for target in targets if made.keys().isdisjoint(target))
    beaten = [
        category for target in lacking for category in target if place(category) > place(best)
    ]
    if not beaten:
        return []
    play = _cards_that_make(job, best)
    return [
        f"The hand already makes {title(str(best))}, which beats "
        f"{title(str(min(beaten, key=place)))}: {printed(play)}."
    ]


def _cards_that_make(job: Job, category: Category) -> list[Card]:
    """The low cards are dropped first, so that the highest play is the one left."""
    play = list(in_order(job.held))
    for card in list(play):
        rest = list(play)
        rest.remove(card)
        if rest and category in chances(replace(job, held=tuple(rest)), 0):
            play = rest
    return play
