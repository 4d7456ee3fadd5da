"""Hold'em equity, beside OMPEval."""

from argparse import Namespace
from collections.abc import Iterator

from benchmarks.measure import (
    MANY_ROUNDS,
    ROUNDS,
    BenchmarkError,
    Job,
    Measurement,
    run_once,
    side_by_side,
)
from benchmarks.report import Row
from benchmarks.workloads import holdem_equity

TITLE = "Hold'em"
PEER = "OMPEval"
TRIALS = 50_000_000
# How far the two sides' equities may differ: by rounding, or by the noise of two simulations.
ROUNDING, NOISE = 1e-9, 2e-3


def rows(options: Namespace) -> Iterator[Row]:
    known = ["AhKh", "QsQc"]
    yield exact("two known hands before the flop", known, MANY_ROUNDS)
    yield exact("the same with tables already built", known, ROUNDS, repeat_for=0.3)
    yield exact("AhKh against any hand", ["AhKh", "random"], ROUNDS)
    ranges = ["QQ+,AKs", "22+,A2s+,KTs+,ATo+"]
    yield exact(" against ".join(ranges), ranges, ROUNDS)
    yield three_hands()
    yield starting_table(with_peer=options.slow)
    yield from monte_carlo(1)
    yield from monte_carlo(5)


def exact(name: str, players: list[str], rounds: int, repeat_for: float = 0) -> Row:
    arguments = {"players": players, "repeat_for": repeat_for}
    ours, peer = side_by_side(
        Job(f"exact, {name}", holdem_equity.exact, arguments),
        Job(PEER, holdem_equity.exact_by_peer, arguments),
        rounds=rounds,
    )
    require_same_equity(ours, peer, ROUNDING)
    return Row(ours.name, ours, peer)


def three_hands() -> Row:
    """OMPEval would take many minutes."""
    work = "exact, AhKh against two random hands, two threads"
    arguments = {"players": ["AhKh", "random", "random"], "threads": 2}
    [ours] = side_by_side(Job(work, holdem_equity.exact, arguments))
    return Row(work, ours)


def starting_table(*, with_peer: bool) -> Row:
    [ours] = side_by_side(Job("exact, all 169 starting hands", holdem_equity.starting_table))
    if not with_peer:
        return Row(ours.name, ours)
    name, arguments = f"{PEER}, any hand against any", {"players": ["random", "random"]}
    peer = run_once(Job(name, holdem_equity.exact_by_peer, arguments, time_limit=3_600))
    require_same_equity(ours, peer, ROUNDING)
    return Row(ours.name, ours, peer)


def monte_carlo(opponents: int) -> Iterator[Row]:
    work = f"{TRIALS:,} trials, AhKh against {opponents} random"
    arguments = {"players": ["AhKh", *["random"] * opponents], "trials": TRIALS}
    one, two, peer = side_by_side(
        Job(work, holdem_equity.simulate, arguments | {"threads": 1}),
        Job(f"{work}, two threads", holdem_equity.simulate, arguments | {"threads": 2}),
        Job(PEER, holdem_equity.simulate_by_peer, arguments),
    )
    require_same_equity(one, peer, NOISE)
    require_same_equity(two, one, 0)
    yield Row(one.name, one, peer)
    yield Row("the same, two threads", two)


def require_same_equity(ours: Measurement, peer: Measurement, tolerance: float) -> None:
    found, expected = ours.counts["equity"], peer.counts["equity"]
    if any(abs(found[k] - expected[k]) > tolerance * holdem_equity.PARTS for k in expected):
        raise BenchmarkError(f"equities differ\n{ours.name}: {found}\n{peer.name}: {expected}")
