"""Ranking a deck's edits, on one thread. Each time is that of the first call after import."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.measure import Job, side_by_side
from benchmarks.report import Row
from benchmarks.sample_decks import irregular
from benchmarks.workloads import improving

TITLE = "Improving a deck"
LATE = irregular(60, wilds=11, stones=2)
HARD = {"improve": "straight_flush", "four_fingers": True, "shortcut": True}


def rows(_options: Namespace) -> Iterator[Row]:
    measured = side_by_side(
        edits("standard deck, flush+: one card", "standard", improve="flush+"),
        edits("the same, all Tarots", "standard", improve="flush+", tarot="all"),
        edits("a question, all Tarots", "standard", improve="has(run(3, same=suit))", tarot="all"),
        edits("60 cards, straight flush, FF+S: one card", LATE, **HARD),
        edits("the same deck, all Tarots", LATE, tarot="all", **HARD),
    )
    return (Row(each.name, each) for each in measured)


def edits(name: str, cards: str, **options: object) -> Job:
    return Job(name, improving.improve, {"cards": cards, "options": {"draw": 8, **options}})
