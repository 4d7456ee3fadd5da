"""Hold'em equity and ranking, beside OMPEval and phevaluator."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measure import (
    MANY_ROUNDS,
    ROUNDS,
    BenchmarkError,
    Job,
    Measurement,
    require_same_counts,
    run_once,
    side_by_side,
)
from benchmarks.report import Row
from benchmarks.workloads import classifying, holdem_equity, holdem_ranking

PEER = "OMPEval (pokerfast)"
MEGABYTES = 500
TRIALS = 50_000_000
# How far the two sides' equities may differ: by rounding, or by the noise of two simulations.
ROUNDING, NOISE = 1e-9, 2e-3


def rows(options: Namespace) -> Iterator[Row]:
    known = ["AhKh", "QsQc"]
    yield exact("two known hands before the flop", known, 2, MANY_ROUNDS)
    yield exact("the same, both sides' tables already built", known, 2, ROUNDS, repeat_for=0.3)
    yield exact("AhKh against any hand", ["AhKh", "random"], 5, ROUNDS)
    ranges = ["QQ+,AKs", "22+,A2s+,KTs+,ATo+"]
    yield exact(" against ".join(ranges), ranges, 3, ROUNDS)
    yield starting_table(with_peer=options.slow)
    yield from monte_carlo(1)
    yield from monte_carlo(5)
    yield rank()


def exact(name: str, players: list[str], ratio: float, rounds: int, repeat_for: float = 0) -> Row:
    arguments = {"players": players, "repeat_for": repeat_for}
    ours, peer = side_by_side(
        Job(f"exact equity, {name}", holdem_equity.exact, arguments),
        Job(PEER, holdem_equity.exact_by_peer, arguments),
        rounds=rounds,
    )
    require_same_equity(ours, peer, ROUNDING)
    return Row(ours.name, ours, peer, min_ratio=ratio, max_megabytes=MEGABYTES)


def starting_table(*, with_peer: bool) -> Row:
    [ours] = side_by_side(
        Job("the exact table of 169 starting hands", holdem_equity.starting_table)
    )
    if not with_peer:
        return Row(ours.name, ours, None, max_megabytes=MEGABYTES)
    name, arguments = f"{PEER}, any hand against any, one run", {"players": ["random", "random"]}
    peer = run_once(Job(name, holdem_equity.exact_by_peer, arguments, time_limit=3_600))
    require_same_equity(ours, peer, ROUNDING)
    return Row(ours.name, ours, peer, min_ratio=20, max_megabytes=MEGABYTES)


def monte_carlo(opponents: int) -> Iterator[Row]:
    work = f"Monte Carlo, {TRIALS:,} deals of AhKh against {opponents} random"
    arguments = {"players": ["AhKh", *["random"] * opponents], "trials": TRIALS}
    one, two, peer = side_by_side(
        Job(f"{work}, one thread", holdem_equity.simulate, arguments | {"threads": 1}),
        Job(f"{work}, two threads", holdem_equity.simulate, arguments | {"threads": 2}),
        Job(f"{PEER}, from its deals a second", holdem_equity.simulate_by_peer, arguments),
    )
    require_same_equity(one, peer, NOISE)
    require_same_equity(two, one, 0)
    yield Row(one.name, one, peer, min_ratio=1.2, max_megabytes=MEGABYTES)
    alone = replace(one, name="ours, one thread")
    yield Row(two.name, two, alone, min_ratio=1.8, max_megabytes=MEGABYTES)


def rank() -> Row:
    ours, peer = side_by_side(
        Job(f"rank, {classifying.ROWS:,} random 7-card rows", holdem_ranking.with_everyhand),
        Job("phevaluator `evaluate_cards`", holdem_ranking.with_phevaluator),
        rounds=MANY_ROUNDS,
    )
    require_same_counts(ours, peer)
    return Row(ours.name, ours, peer, min_ratio=100, max_megabytes=MEGABYTES)


def require_same_equity(ours: Measurement, peer: Measurement, tolerance: float) -> None:
    found, expected = ours.counts["equity"], peer.counts["equity"]
    if any(abs(found[k] - expected[k]) > tolerance * holdem_equity.PARTS for k in expected):
        raise BenchmarkError(f"equities differ\n{ours.name}: {found}\n{peer.name}: {expected}")
