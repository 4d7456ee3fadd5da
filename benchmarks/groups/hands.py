"""Questions about several hands, on two threads. Each is timed as the first call after import."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from benchmarks.measure import Job, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import asking

TITLE = "Several hands"

WINS = "(me > you) - (me < you)"
HOLDEM = {"me": "strength(mine or board)", "you": "strength(yours or board)"}
OMAHA = {
    "me": "strength(cards(2, mine), cards(3, board))",
    "you": "strength(cards(2, yours), cards(3, board))",
}
STUD = {"me": "strength(mine)", "you": "strength(yours)"}
BRIDGE = {
    "points": "max(rank - 10, 0)",
    "held": "sum(points)",
    "opens": "15 <= held <= 17 and shape(suit) in ('4-3-3-3', '4-4-3-2', '5-3-3-2')",
    "preempts": "count(hearts) >= 6 and 6 <= held <= 10",
}
SEATS = ("north", "east", "south", "west")
VICTORY_POINTS = " ".join(
    f'"Worth {points}":points={points}*{copies}'
    for points, copies in enumerate((14, 18, 16, 14, 10, 8))
)
NINE_SEATS = {"me": 2, **{f"seat_{number}": 2 for number in range(8)}, "board": 5}


def rows(_options: Namespace) -> Iterator[Row]:
    three_players = {
        "deal": "mine=2,yours=2,theirs=2,board=5",
        "define": HOLDEM,
    }
    beats_both = "me > max(you, strength(theirs or board))"
    runs = side_by_side(
        odds("a pocket pair at a table of nine", "pair(me)", deal=NINE_SEATS),
        odds("hold'em, two known hands", WINS, define=HOLDEM, deal="mine=AhKh,yours=QsQc,board=5"),
        odds(
            "Omaha, two known hands",
            WINS,
            define=OMAHA,
            deal="mine=AsAhKsKh,yours=JdTd9c8c,board=5",
        ),
        odds("five-card stud, any two hands", WINS, define=STUD, deal="mine=5,yours=5"),
        odds(
            "a passed-out bridge deal",
            f"max({', '.join(f'held({seat})' for seat in SEATS)}) <= 11",
            define=BRIDGE,
            deal=dict.fromkeys(SEATS, 13),
        ),
        odds(
            "a bridge auction of three hands",
            "held(north or south) >= 25",
            define=BRIDGE,
            deal=dict.fromkeys(SEATS[:3], 13),
            given="opens(north) and preempts(east)",
        ),
        odds(
            "the first of four players has most points",
            "held(north) > max(held(east), held(south), held(west))",
            deck=VICTORY_POINTS,
            define={"held": "sum(points)"},
            deal=dict.fromkeys(SEATS, 5),
        ),
        odds(
            "hold'em for three, estimated to 0.1 points",
            beats_both,
            asking.estimate,
            **three_players,
        ),
        odds(
            "refusing the shapes and ranks of three bridge hands",
            " and ".join(f"shape(suit, {s}) == shape(rank, {s})" for s in SEATS[:3]),
            asking.refusal,
            deal=dict.fromkeys(SEATS[:3], 13),
        ),
    )
    return (Row(run.name, run) for run in runs)


def odds(name: str, question: str, workload: Any = asking.odds, **options: Any) -> Job:
    return Job(name, workload, {"questions": [question], "options": {"threads": 2, **options}})
