"""Questions and categories of one's own. Each time is that of the first call after import."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import MANY_ROUNDS, Job, require_same_counts, run_once, side_by_side
from benchmarks.report import Row
from benchmarks.workloads import asking, icepool_questions

TITLE = "Questions"

POINTS = "sum(max(rank - 10, 0))"
THREE_CARD_POKER = {
    "straight_flush": "has(run(3, same=suit))",
    "trips": "has(set(3))",
    "straight": "has(run(3))",
    "flush": "distinct(suit) == 1",
    "pair": "pair",
}
FIVE_CATEGORIES = {
    "six_straight_flush": "has(run(6, same=suit))",
    "two_triples": "has(2 * set(3))",
    "six_flush": "most(suit) >= 6",
    "six_straight": "has(run(6))",
    "three_pair": "has(3 * set(2))",
}
PAI_GOW = {
    "natural_seven": "has(run(7, not joker, same=suit))",
    "royal_and_marriage": (
        "has(run(5, rank >= T, same=suit), run(2, (K or Q) and not joker, same=suit))"
    ),
    "wild_seven": "has(run(7, same=suit))",
    "five_aces": "has(set(5, bug))",
    "royal_flush": "royal_flush",
    "straight_flush": "straight_flush",
    "quads": "has(set(4, bug))",
    "full_house": "has(set(3, bug), set(2, bug))",
    "flush": "flush",
    "trips": "has(set(3, bug))",
    "straight": "straight",
}
BUG = {"bug": "A or not joker"}
CRIBBAGE = {
    "fifteens": "ways(cards(where=sum(1 if A else min(rank, 10)) == 15))",
    "longest": 'longest_run(ace="low")',
    "runs": (
        '5 if longest == 5 else 4 * ways(run(4, ace="low")) if longest == 4 '
        'else 3 * ways(run(3, ace="low"))'
    ),
    "suited": "most(suit) if most(suit, hand) == 4 else 0",
    "nobs": "has(cards(1, hand and J), cards(1, starter), same=suit)",
}
GIN = {
    "three": 'set(3) or run(3, same=suit, ace="low")',
    "four": 'set(4) or run(4, same=suit, ace="low")',
    "five": 'run(5, same=suit, ace="low")',
}
MAHJONG = {
    "meld": "cards(3, same=name) or run(3, same=suit)",
    "orphan": "not 2 <= rank <= 8",
}
MAHJONG_WIN = (
    'has(4 * meld, cards(2, same=name)) or shape(name) == "2-2-2-2-2-2-2" '
    "or count(orphan) == 14 and distinct(name) == 13"
)
HONOURS = ("East", "South", "West", "North", "White", "Green", "Red")


def rows(_options: Namespace) -> Iterator[Row]:
    yield from beside_icepool()
    [best] = side_by_side(odds("a flush or better in 10 cards", "best >= flush", draw=10))
    yield Row(best.name, best)
    yield from enumerate_eight_cards()
    with TemporaryDirectory() as folder:
        yield from whole_games(write_mahjong_tiles(Path(folder)))


def beside_icepool() -> Iterator[Row]:
    combo = "has(cards(1, ash), cards(1, birch), cards(1, cedar))"
    sixty = "4 ash, 4 birch, 4 cedar, 48 other"
    pairs = [
        (odds("bridge points", POINTS, draw=13), icepool_questions.bridge_points),
        (odds("bridge shapes", "shape(suit)", draw=13), icepool_questions.bridge_shapes),
        (odds("a three-card combo in 7 of 60", combo, deck=sixty, draw=7), icepool_questions.combo),
        (
            odds("bridge points by shape", POINTS, "shape(suit)", draw=13),
            icepool_questions.points_by_shape,
        ),
        (
            odds("the longest suited run in 14 cards", "longest_run(same=suit)", draw=14),
            icepool_questions.longest_suited_run,
        ),
        (count("three-card poker", THREE_CARD_POKER, draw=3), icepool_questions.three_card_poker),
    ]
    for job, workload in pairs:
        ours, peer = side_by_side(job, Job("icepool", workload), rounds=MANY_ROUNDS)
        require_same_counts(ours, peer)
        yield Row(ours.name, ours, peer)


def enumerate_eight_cards() -> Iterator[Row]:
    work = "enumerate, five categories of one's own, 8 cards"
    [ours] = side_by_side(count(work, FIVE_CATEGORIES, draw=8, method="enumerate"))
    grouped = count("grouped, the same categories", FIVE_CATEGORIES, draw=8, method="grouped")
    require_same_counts(ours, run_once(grouped))
    yield Row(work, ours)


def whole_games(tiles: Path) -> Iterator[Row]:
    score = "2 * fifteens + 2 * ways(set(2)) + runs + suited + nobs"
    no_meld = 'not has(set(3) or run(3, same=suit, ace="wrap"))'
    gin = "has(2 * three, four) or has(2 * five)"
    pai_gow = {"define": BUG, "draw": 7, "threads": 2}
    runs = side_by_side(
        count("Fortune Pai Gow", PAI_GOW, add="joker", **pai_gow),
        odds("cribbage", score, define=CRIBBAGE, deal="hand=4,starter=1", threads=2),
        odds("14 cards and no meld", no_meld, draw=14, threads=2),
        odds("gin dealt out", gin, define=GIN, draw=10, threads=2),
        odds(
            "a winning mahjong deal, 14 of 136 tiles",
            MAHJONG_WIN,
            deck=str(tiles),
            define=MAHJONG,
            draw=14,
            threads=2,
        ),
        count("Fortune Pai Gow from ten decks", PAI_GOW, copies=10, add="joker*10", **pai_gow),
    )
    for run in runs:
        yield Row(f"{run.name}, two threads", run)


def write_mahjong_tiles(folder: Path) -> Path:
    suits = ("Characters", "Dots", "Bamboo")
    suited = [f"{rank} {suit},{rank},{suit},4" for suit in suits for rank in range(1, 10)]
    path = folder / "mahjong.csv"
    path.write_text("\n".join(["name,rank,suit,count", *suited, *(f"{h},,,4" for h in HONOURS)]))
    return path


def odds(name: str, *questions: str, **options: Any) -> Job:
    return Job(name, asking.odds, {"questions": questions, "options": {"threads": 1, **options}})


def count(name: str, categories: Mapping[str, str], **options: Any) -> Job:
    return Job(name, asking.count, {"categories": categories, "options": {"threads": 1, **options}})
