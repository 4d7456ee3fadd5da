"""Irregular decks and Balatro's rules, on two threads, with icepool's standard table for scale."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from math import comb

from benchmarks import sample_decks
from benchmarks.measure import (
    MANY_ROUNDS,
    ROUNDS,
    Job,
    Measurement,
    UnfinishedError,
    require_same_counts,
    side_by_side,
    slowest,
)
from benchmarks.report import Row
from benchmarks.workloads import counting, icepool_peer

TITLE = "Custom decks and rules"
THREADS = 2
# Keeps one slow job from holding up the run.
TIME_LIMIT = 20
LONG_TIME_LIMIT = 120

DEFAULT_RULES = "default rules"
FOUR_FINGERS_SHORTCUT = "FF+S"
RULES = {
    DEFAULT_RULES: {},
    FOUR_FINGERS_SHORTCUT: {"four_fingers": True, "shortcut": True},
    f"{FOUR_FINGERS_SHORTCUT}+Smeared": {"four_fingers": True, "shortcut": True, "smeared": True},
}


def rows(options: Namespace) -> Iterator[Row]:
    standard = {"standard": "standard"}
    with_jokers = {"standard with 2 jokers": sample_decks.STANDARD_WITH_TWO_JOKERS}
    # Every save is called save.jkr, so its folder is part of the name.
    paths = [path.resolve() for path in options.deck_files]
    files = {f"{path.parent.name}/{path.name}": str(path) for path in paths}
    irregular = files | sample_decks.IRREGULAR
    (icepool,) = side_by_side(Job("icepool, 8 cards", icepool_peer.count_draws, {"size": 8}))
    row = partial(slowest_row, peer=icepool)

    yield row("standard deck, 8 cards", jobs(standard, [8]))
    families = {
        "irregular decks with wilds": irregular,
        "eight suits": sample_decks.EIGHT_SUITS,
        "eight irregular suits with wilds": sample_decks.EIGHT_SUITS_WITH_WILDS,
    }
    for family, decks in families.items():
        yield row(f"{family}, 8 cards", jobs(decks, [8]))
        yield row(f"{family}, 10 cards", jobs(decks, [10]))
    yield row(
        f"standard deck, {FOUR_FINGERS_SHORTCUT}, 12 cards",
        jobs(standard, [12], [FOUR_FINGERS_SHORTCUT]),
    )
    yield row(
        "standard deck and 2 jokers, 5 to 14 cards",
        jobs(with_jokers, range(5, 15), [DEFAULT_RULES]),
    )
    yield from large_draws(files)
    yield from enumerate_with_wilds()
    yield from own_ranks()


def jobs(decks: Mapping[str, str], sizes: Iterable[int], rules: Iterable[str] = RULES) -> list[Job]:
    """Each deck under each of the named rules, by the default method."""
    arguments = {"sizes": list(sizes), "method": "auto", "threads": THREADS}
    return [
        Job(
            f"{deck_name}, {rules_name}",
            counting.count_draws,
            {**arguments, "deck": deck, "rules": RULES[rules_name]},
            time_limit=TIME_LIMIT,
        )
        for deck_name, deck in decks.items()
        for rules_name in rules
    ]


def slowest_row(work: str, candidates: list[Job], peer: Measurement) -> Row:
    try:
        ours = slowest(candidates)
    except UnfinishedError as error:
        return Row(f"{work} ({error})", None, peer)
    if len(candidates) > 1:
        work += f" (slowest of {len(candidates)}: {ours.name})"
    return Row(work, ours, peer)


def large_draws(files: Mapping[str, str]) -> Iterator[Row]:
    """The costliest rules on one thread. Most take seconds, so each is run once."""
    cases: list[tuple[str, str, dict[str, int], list[int]]] = [
        ("100 cards with 25 wilds", sample_decks.LATE_100, {}, [8, 10, 14]),
        ("60 cards with 11 wilds", sample_decks.LATE_60, {}, [14]),
        ("erratic deck", "erratic", {}, [14]),
        ("10 standard decks", "standard", {"copies": 10}, [14]),
        ("19 standard decks", "standard", {"copies": 19}, [17]),
        ("eight irregular suits", sample_decks.EIGHT_SUITS_WITH_WILDS["120 cards"], {}, [10]),
    ]
    cases += [(name, path, {}, [14]) for name, path in files.items()]
    shared = {"method": "auto", "threads": 1, "rules": RULES[FOUR_FINGERS_SHORTCUT]}
    for name, deck, options, sizes in cases:
        for size in sizes:
            work = f"{name}, {FOUR_FINGERS_SHORTCUT}, {size} cards, one thread"
            arguments = shared | {"deck": deck, "sizes": [size], "options": options}
            job = Job(work, counting.count_draws, arguments, time_limit=LONG_TIME_LIMIT)
            try:
                yield Row(work, side_by_side(job, rounds=1)[0], None)
            except UnfinishedError as error:
                yield Row(f"{work} ({error})", None, None)


def own_ranks() -> Iterator[Row]:
    """Fifteen ranks in six suits, beside the standard deck."""
    work, options = "15 ranks in 6 suits, 8 cards", {"ranks": "1-15", "suits": 6}

    def beside_standard(method: str, rounds: int) -> list[Measurement]:
        shared = {"deck": "standard", "sizes": [8], "method": method, "threads": 1}
        shared["repeat_for"] = 0.3
        return side_by_side(
            Job(f"{method}, {work}", counting.count_draws, shared | {"options": options}),
            Job(f"{method}, standard deck", counting.count_draws, shared),
            rounds=rounds,
        )

    grouped, standard = beside_standard("grouped", MANY_ROUNDS)
    yield Row(grouped.name, grouped, standard)
    enumerated, standard = beside_standard("enumerate", ROUNDS)
    require_same_counts(enumerated, grouped)
    # Scaled to as many draws, so that the ratio of the times is that of the rates.
    seconds = standard.seconds * comb(15 * 6, 8) / comb(52, 8)
    peer = replace(standard, name="as many draws at the standard deck's rate", seconds=seconds)
    yield Row(enumerated.name, enumerated, peer)


def enumerate_with_wilds() -> Iterator[Row]:
    """Every deck here has 52 cards, so the ratio of their times is that of their rates."""
    arguments = {"sizes": [8], "method": "enumerate", "threads": 1, "repeat_for": 0.3}
    decks = {
        "standard deck with 4 wilds": sample_decks.STANDARD_WITH_FOUR_WILDS,
        "irregular deck with 6 wilds": sample_decks.IRREGULAR_52,
    }
    plain, *with_wilds = side_by_side(
        Job(
            "enumerate, standard deck",
            counting.count_draws,
            arguments | {"deck": "standard"},
        ),
        *(
            Job(
                f"enumerate, {name}, {FOUR_FINGERS_SHORTCUT}, 8 cards",
                counting.count_draws,
                arguments | {"deck": deck, "rules": RULES[FOUR_FINGERS_SHORTCUT]},
            )
            for name, deck in decks.items()
        ),
        rounds=MANY_ROUNDS,
    )
    for run in with_wilds:
        yield Row(run.name, run, plain)
