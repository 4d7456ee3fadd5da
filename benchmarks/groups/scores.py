"""Balatro's scores."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.measure import Job, run_once, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import scoring

TITLE = "Balatro scores"
FIVE_JOKERS = "blueprint,photograph,fibonacci,hanging-chad,the-duo"
HAND = "Ks:glass Kh Qh:mult Jh 8h:holographic 5h 5c:steel 2d"


def rows(options: Namespace) -> Iterator[Row]:
    scoring.build()
    steel = {"remove": "2c 7d", "add": "2c:steel 7d:steel", "joker": "baron,mime"}
    runs = side_by_side(
        engine("10,000,000 random plays, five jokers", "plays"),
        engine("the best play of 8 cards", "cards"),
        engine("the same, reordering five jokers", "jokers"),
        Job(
            "the same from Python, first call",
            scoring.call,
            {
                "command": "score",
                "options": {"hand": HAND, "joker": FIVE_JOKERS, "reorder_jokers": True},
            },
        ),
        count("no jokers"),
        count("five jokers", joker=FIVE_JOKERS),
        count("Baron, Mime and two steel cards", **steel),
    )
    runs += map(
        run_once,
        [
            count("five jokers, 9 cards", joker=FIVE_JOKERS, draw=9),
            count("Raised Fist", joker="raised-fist"),
            count("Blackboard", joker="blackboard"),
            count("five jokers, ten decks", joker=FIVE_JOKERS, copies=10),
            *(count(path.name, deck=str(path.resolve())) for path in options.deck_files),
        ],
    )
    for run in runs:
        yield Row(f"{run.name} (estimate)" if "simulated" in run.counts else run.name, run)


def engine(name: str, work: str) -> Job:
    return Job(name, scoring.engine, {"work": work}, time_limit=600)


def count(name: str, **options: object) -> Job:
    arguments = {"command": "count", "options": {"threads": 2, **options}}
    return Job(f"count, {name}", scoring.call, arguments)
