"""What the cards in hand may come to after one draw, by the counting engine."""

import json
from collections.abc import Sequence
from dataclasses import replace

from everyhand._base.work import Method, Run
from everyhand._cards.card import Card
from everyhand._cards.category import Category, category_named
from everyhand._cards.deck import take
from everyhand._cards.job import Job
from everyhand._commands.count.api import count_job

# About a millisecond of enumeration, which grouping an uneven pile cannot match.
_FEW_DRAWS = 5_000_000


def chances(job: Job, drawn: int) -> dict[Category, float]:
    """The chance of each category that the held cards and a draw may contain, strongest first."""
    method = "enumerate" if job.total(drawn) < _FEW_DRAWS else "auto"
    table = count_job(job, [drawn], Method(method, force=True), Run.of(threads=1))
    return {category_named(row.category): row.contains_probability for row in table if row.contains}


def also_makes(job: Job, hand_size: int, thrown: Sequence[Card], target: str) -> str:
    """The cell of that name, for one discard from the job's held cards."""
    _, kept = take(job.held, thrown, "discard")
    after = chances(replace(job, held=kept), min(hand_size - len(kept), len(job.pile)))
    return json.dumps({str(c): p for c, p in after.items() if str(c) not in (target, "high_card")})
