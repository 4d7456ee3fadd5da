"""Counting the draws of ordinary decks."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from benchmarks import machine, sample_decks
from benchmarks.measure import (
    MANY_ROUNDS,
    Job,
    Measurement,
    require_same_counts,
    side_by_side,
)
from benchmarks.report import Row
from benchmarks.workloads import commands, counting, icepool_peer, pokers_peer

TITLE = "Counting"


def rows(_options: Namespace) -> Iterator[Row]:
    yield from enumerate_seven_cards()
    yield from enumerate_eight_cards()
    yield from grouped()
    yield from whole_command()


def enumerate_seven_cards() -> Iterator[Row]:
    pokers_peer.build()
    work = "enumerate, 7 cards"
    default = enumeration(work, "standard", 7)
    other_paths = [
        replace(default, name=f"{work}, {path} path", environment={"EVERYHAND_SIMD": path})
        for path in machine.simd_paths()
        if path != machine.simd_path_in_use()
    ]
    peer, ours, *forced = side_by_side(
        Job("pokers", pokers_peer.count_seven_cards),
        default,
        *other_paths,
        rounds=MANY_ROUNDS,
    )
    require_same_counts(with_royals_as_straight_flushes(ours), peer)
    yield Row(work, ours, peer)
    for run in forced:
        require_same_counts(run, ours)
        yield Row(run.name, run, peer)


def enumerate_eight_cards() -> Iterator[Row]:
    standard, two_threads, *other_decks = side_by_side(
        enumeration("enumerate, 8 cards", "standard", 8),
        enumeration("enumerate, 8 cards, two threads", "standard", 8, threads=2),
        enumeration("enumerate, 8 cards, checkered deck", "checkered", 8),
        enumeration(
            "enumerate, 8 cards, all 13 categories",
            sample_decks.ALL_CATEGORIES,
            8,
        ),
        rounds=MANY_ROUNDS,
    )
    require_same_counts(two_threads, standard)
    for run in (standard, two_threads, *other_decks):
        yield Row(run.name, run)


def grouped() -> Iterator[Row]:
    def first_call(name: str, sizes: list[int]) -> Job:
        arguments = {"deck": "standard", "sizes": sizes, "method": "grouped", "threads": 1}
        return Job(name, counting.count_draws, arguments)

    eight, icepool, every_size = side_by_side(
        first_call("grouped, 8 cards, first call", [8]),
        Job("icepool", icepool_peer.count_draws, {"size": 8}),
        first_call("grouped, 1 to 52 cards", list(range(1, 53))),
        rounds=MANY_ROUNDS,
    )
    require_same_counts(eight, icepool)
    require_same_counts(every_size, icepool)
    yield Row(eight.name, eight, icepool)
    yield Row(every_size.name, every_size)


def whole_command() -> Iterator[Row]:
    runs = side_by_side(
        Job("`everyhand count --draw 8`, Parquet written", commands.count_eight_cards),
        Job("`everyhand odds flush --draw 8`", commands.ask_a_question),
        Job("a Typer command that does nothing", commands.bare_command, {"imports": "typer"}),
        Job(
            "the same, importing pyarrow",
            commands.bare_command,
            {"imports": "pyarrow.parquet, typer"},
        ),
        rounds=MANY_ROUNDS,
    )
    for run in runs:
        yield Row(run.name, run)


def enumeration(name: str, deck: str, size: int, threads: int = 1) -> Job:
    arguments = {"deck": deck, "sizes": [size], "method": "enumerate", "threads": threads}
    return Job(name, counting.count_draws, {**arguments, "repeat_for": 0.3})


def with_royals_as_straight_flushes(run: Measurement) -> Measurement:
    counts = dict(run.counts["7"])
    counts["straight_flush"] += counts.pop("royal_flush", 0)
    return replace(run, counts={"7": counts})
