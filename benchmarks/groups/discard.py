"""Discard advice on two threads: exact answers, and whole tables on the default budget."""

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence

from benchmarks import sample_decks
from benchmarks.measure import BenchmarkError, Job, Measurement, UnfinishedError, slowest
from benchmarks.report import Row
from benchmarks.workloads import discarding

TITLE = "Discards"
# Hands that make little, since a target that is made needs no search.
HANDS = (
    "Ah Kh 7h 6s 5d 5c 9s 2h",
    "As Qh Td 8c 7s 5h 3d 2c",
    "Ah As 7h 7d 9s Jc 4d 3s",
    "Ks Kh Kd 8c 8s 3h 2d Qc",
)
STANDARD = " ".join(sample_decks.STANDARD)
_SPECIAL = {"4s": "4s:wild", "6d": "6d:wild", "9h": "9h:wild", "Jd": "stone", "Tc": "stone"}
WILDS_AND_STONES = " ".join(_SPECIAL.get(card, card) for card in sample_decks.STANDARD)
WITH_JOKERS = WILDS_AND_STONES.replace("3c", "joker").replace("6h", "joker")
SWITCHES = ("four_fingers", "shortcut", "smeared")
OF_A_KIND = ("pair", "two_pair", "three_of_a_kind", "full_house", "four_of_a_kind")
SUITED_RUNS = ("straight_flush", "royal_flush")
LATE_GAME = sample_decks.irregular(100, wilds=24, stones=5)

# A deck, and the switches that are on.
Game = tuple[str, Sequence[str]]


def rows(options: Namespace) -> Iterator[Row]:
    any_options = [(STANDARD, ()), (WILDS_AND_STONES, ["shortcut"]), (WITH_JOKERS, SWITCHES)]
    flushes = [(STANDARD, ())] + [
        (WILDS_AND_STONES, switches) for switches in ((), ["four_fingers"], ["smeared"])
    ]
    # Five of a kind needs a fifth card of some rank.
    fives = [(STANDARD.replace("4s", "Ac").replace("6d", "5s"), ()), (WITH_JOKERS, ())]
    plain = [(STANDARD, ())]
    for work, games, targets, discards in (
        ("every target, any options, one discard", any_options, None, 1),
        ("flush, with wilds and stones, 5 discards", flushes, ["flush"], 5),
        ("sets and full house, 3 discards", plain, OF_A_KIND, 3),
        ("five of a kind, 3 discards", fives, ["five_of_a_kind"], 3),
        ("straight, 2 discards", plain, ["straight"], 2),
        ("straight, 3 discards", plain, ["straight"], 3),
        ("straight and royal flush, 2 discards", plain, SUITED_RUNS, 2),
        ("unions of categories, one discard", plain, ["flush or straight", "full_house+"], 1),
        ("a question about ranks and suits, one discard", plain, ["has(run(4, same=suit))"], 1),
        ("a question about suits, 3 discards", plain, ["most(suit) >= 6"], 3),
    ):
        jobs = [job(work, game, hand, targets, discards) for game in games for hand in HANDS]
        ours = slowest_if_exact(jobs)
        yield Row(work if ours else f"{work}: not always exact", ours)

    for work, targets, discards in (
        ("before the deal: every target, one discard", None, 1),
        ("before the deal: straight and royal flush, one discard", SUITED_RUNS, 1),
        ("before the deal: straight, 2 discards", ["straight"], 2),
    ):
        ours = slowest_if_exact([job(work, plain[0], None, targets, discards)])
        yield Row(work if ours else f"{work}: not exact", ours)

    # As from a save. At least so many targets must be exact, and the rest are estimated.
    tables = [
        ("irregular deck, before the deal", sample_decks.IRREGULAR_52, None, 2),
        ("irregular deck, 8 in hand", sample_decks.IRREGULAR_52, 8, 5),
        ("100 cards, 14 in hand", LATE_GAME, 14, 4),
    ]
    for name, deck, size, least_exact in tables:
        hand = " ".join(deck.split()[1::5][:size]) if size else None
        work = f"every target, 3 discards, {name}"
        yield Row(work, slowest_if_exact([job(work, (deck, ()), hand, None, 3, least_exact)]))
    for path in options.deck_files:
        # A save brings its own hand, if any, and its discards.
        work, game = f"every target, {path.name}", (str(path.resolve()), ())
        yield Row(work, slowest_if_exact([job(work, game, None, None, None, 0)]))


def job(
    work: str,
    game: Game,
    hand: str | None,
    targets: Sequence[str] | None,
    discards: int | None,
    least_exact: int | None = None,
) -> Job:
    deck, switches = game
    rules: Mapping[str, bool] = dict.fromkeys(switches, True)
    arguments = {"deck": deck, "hand": hand, "targets": targets, "discards": discards}
    name = f"{work}, {hand}" if hand else work
    return Job(name, discarding.advise, {**arguments, "rules": rules, "least_exact": least_exact})


def slowest_if_exact(jobs: Sequence[Job]) -> Measurement | None:
    """A simulated answer is quick, but it is not the work that is being timed."""
    try:
        return slowest(jobs)
    except BenchmarkError as error:
        if isinstance(error, UnfinishedError) or discarding.NOT_EXACT in str(error):
            return None
        raise
