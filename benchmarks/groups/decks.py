"""Irregular decks and Balatro's rules, on two threads."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping

from benchmarks import sample_decks
from benchmarks.measure import (
    MANY_ROUNDS,
    Job,
    UnfinishedError,
    require_same_counts,
    side_by_side,
    slowest,
)
from benchmarks.report import Row
from benchmarks.workloads import counting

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

    yield slowest_row("standard deck, 8 cards", jobs(standard, [8]))
    families = {
        "irregular decks": irregular,
        "eight suits": sample_decks.EIGHT_SUITS,
        "eight irregular suits": sample_decks.EIGHT_SUITS_WITH_WILDS,
    }
    for family, decks in families.items():
        yield slowest_row(f"{family}, 8 cards", jobs(decks, [8]))
        yield slowest_row(f"{family}, 10 cards", jobs(decks, [10]))
    yield slowest_row(
        f"standard deck, {FOUR_FINGERS_SHORTCUT}, 12 cards",
        jobs(standard, [12], [FOUR_FINGERS_SHORTCUT]),
    )
    yield slowest_row(
        "2 jokers, 5 to 14 cards",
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


def slowest_row(work: str, candidates: list[Job]) -> Row:
    try:
        ours = slowest(candidates)
    except UnfinishedError as error:
        return Row(f"{work} ({error})", None)
    return Row(work, ours)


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
            work = f"{name}, {FOUR_FINGERS_SHORTCUT}, {size} cards"
            arguments = shared | {"deck": deck, "sizes": [size], "options": options}
            job = Job(work, counting.count_draws, arguments, time_limit=LONG_TIME_LIMIT)
            try:
                yield Row(work, side_by_side(job, rounds=1)[0])
            except UnfinishedError as error:
                yield Row(f"{work} ({error})", None)


def own_ranks() -> Iterator[Row]:
    def job(method: str) -> Job:
        arguments = {"deck": "standard", "sizes": [8], "method": method, "threads": 1}
        arguments |= {"repeat_for": 0.3, "options": {"ranks": "1-15", "suits": 6}}
        return Job(f"{method}, 15 ranks in 6 suits, 8 cards", counting.count_draws, arguments)

    [grouped] = side_by_side(job("grouped"), rounds=MANY_ROUNDS)
    [enumerated] = side_by_side(job("enumerate"))
    require_same_counts(enumerated, grouped)
    yield Row(grouped.name, grouped)
    yield Row(enumerated.name, enumerated)


def enumerate_with_wilds() -> Iterator[Row]:
    arguments = {"sizes": [8], "method": "enumerate", "threads": 1, "repeat_for": 0.3}
    decks = {
        "4 wilds": sample_decks.STANDARD_WITH_FOUR_WILDS,
        "irregular deck": sample_decks.IRREGULAR_52,
    }
    with_wilds = [
        Job(
            f"enumerate, {name}, {FOUR_FINGERS_SHORTCUT}, 8 cards",
            counting.count_draws,
            arguments | {"deck": deck, "rules": RULES[FOUR_FINGERS_SHORTCUT]},
        )
        for name, deck in decks.items()
    ]
    for run in side_by_side(*with_wilds, rounds=MANY_ROUNDS):
        yield Row(run.name, run)
