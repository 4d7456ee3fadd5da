"""Pricing games, on two threads. Each time is that of the first call after import."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.measure import Job, side_by_side, slowest
from benchmarks.report import Row
from benchmarks.workloads import pricing
from everyhand._commands.game.catalogue import bundled

TITLE = "Games"
JACKS = "jacks-or-better"


def rows(_options: Namespace) -> Iterator[Row]:
    runs = side_by_side(
        game("Jacks or Better, best holds", JACKS),
        game("the holds of one hand", JACKS, hand="Ah Kh Qh 4h 4s"),
        game(
            "the same, of 13 cards", JACKS, draw=13, hand="Ah Kh Qh 4h 4s 2c 3d 9s 9c Td 7h 6s 5d"
        ),
        game("20 pay tables in one sweep", JACKS, pay="flush=1-20"),
        game("six cards dealt, with two jokers", JACKS, draw=6, add="joker*2"),
    )
    worst = slowest([game(name, name) for name in bundled()])
    for run in runs:
        yield Row(run.name, run)
    yield Row(f"the slowest bundled game: {worst.name}", worst)


def game(name: str, source: str, **options: object) -> Job:
    return Job(name, pricing.game, {"source": source, "options": options})
