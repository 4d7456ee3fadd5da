"""Counts the categories of every draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.values import Numbers
from everyhand._base.wording import either
from everyhand._base.work import (
    DEFAULT_MEMORY,
    Method,
    Progress,
    Run,
    estimated,
    hours_on,
    simd_path,
)
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job, JobSpec
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.count.table import CountRow, Counts, CountTable, count_rows
from everyhand._sources.keywords import DeckKeywords, load_deck
from everyhand._tables.columns import INT64_LIMIT

NULLS_NOTE = (
    "Where the total reaches 2^63, count, contains and total are null in Parquet; "
    "use count_exact, contains_exact and total_exact."
)

# Below this many draws, judging each is over before grouping has built its automata.
_FEW_DRAWS = 1_000_000
# Wilds give the automata many more states.
_FEW_DRAWS_WITH_WILDS = 20_000_000
# About a second, which grouping can pass when many suits are close to a flush.
_BRIEF_ENUMERATION = 2_000_000_000


def count(
    deck: DeckSource = "standard",
    draw: Numbers | None = None,
    *,
    rules: Rules | str | None = None,
    hold: Cards | None = None,
    method: str = "auto",
    verify: bool = False,
    force: bool = False,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> CountTable:
    """Counts, exactly, how many draws make each category.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes.
        draw: The cards drawn: `8`, `"5-13"` or `[5, 7]`. By default the deck's own, or 5.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        hold: Cards taken out of the deck and added to every draw.
        method: `auto`, `grouped` or `enumerate`. All give the same counts.
        verify: Run both methods, and raise `Error` if they differ.
        force: Allow an enumeration that would take over an hour.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `add="Kh:wild"` or `four_fingers=True`.
            `categories={name: question}` replaces the thirteen categories.
    """
    job = Job.of(load_deck(deck, {"rules": rules, **options}, count), None, hold)
    run = Run.of(threads, max_memory, progress)
    return count_job(job, job.sizes(draw), Method.of(method, verify, force), run)


def count_job(job: Job, sizes: Sequence[int], how: Method, run: Run) -> CountTable:
    notes = list(job.deck.notes)
    if job.rules.has_questions:
        # Imported here, so that the usual count starts no slower for it.
        from everyhand._commands.count.asked import Categories

        categories = Categories(job, sizes)
        rows, used = categories.rows(how, run)
        notes += categories.inquiry.notes(list(categories.tests.values()))
    else:
        rows, used = _usual_rows(job, sizes, how, run)
    notes += ["Both methods agree."] * how.verify
    notes += [NULLS_NOTE] * any(row.total >= INT64_LIMIT for row in rows)
    return CountTable(rows, method=used, notes=notes)


def _usual_rows(
    job: Job, sizes: Sequence[int], how: Method, run: Run
) -> tuple[list[CountRow], str]:
    """The thirteen categories, by their tuned kernels."""
    if (how.verify or how.name == "enumerate") and not how.force:
        check_enumeration(job, sizes, run.threads)
    used = "verified" if how.verify else how.name
    used = _quicker_method(job, sizes) if used == "auto" else used
    count = {"verified": _verified, "grouped": _grouped, "enumerate": _enumerated}[used]
    by_rarity, rows = job.rules.by_rarity, list[CountRow]()
    found = count(job, sizes, run.part(0, 0.5 if by_rarity else 1))
    for size, (best, contains) in zip(sizes, found, strict=True):
        order = job.rules.order
        if by_rarity:
            order = tuple(sorted(order, key=contains.__getitem__))
            ranked = replace(job, rules=replace(job.rules, order=order))
            [(best, _)] = count(ranked, [size], run.part(0.5, 1))
        rows += count_rows(job, size, [(str(c), best[c], contains[c]) for c in order])
    return rows, used


def _quicker_method(job: Job, sizes: Sequence[int]) -> str:
    suits, held = ({card.suit for card in cards} - {None} for cards in (job.deck.cards, job.held))
    has_wilds = any(card.wild for card in job.deck.cards)
    # Wilds and held cards give suits a start on a flush, and all those must be watched at once.
    has_many_starts = len(suits) > 4 and len(held) > 3 and (has_wilds or job.rules.four_fingers)
    if has_many_starts or (len(suits) > 8 and has_wilds):
        limit = _BRIEF_ENUMERATION
    else:
        limit = _FEW_DRAWS_WITH_WILDS if has_wilds else _FEW_DRAWS
    return "enumerate" if sum(map(job.total, sizes)) < limit else "grouped"


def _enumeration_hours(job: Job, sizes: Sequence[int], threads: int) -> float:
    return hours_on(threads, _core.enumeration_seconds(JobSpec.of(job), sizes, simd_path()))


def check_enumeration(job: Job, sizes: Sequence[int], threads: int) -> None:
    if (hours := _enumeration_hours(job, sizes, threads)) > 1:
        raise InputError(
            f"enumerating {sum(map(job.total, sizes)):,} draws would take {estimated(hours)}; "
            "the grouped method gives the same counts, or add --force"
        )


def _grouped(job: Job, sizes: Sequence[int], run: Run) -> list[Counts]:
    try:
        return _core.count_grouped(JobSpec.of(job), sizes, run)
    except MemoryError:
        fixes = ["fewer threads", "a smaller draw"]
        if _enumeration_hours(job, sizes, run.threads) <= 1:
            fixes.append("--method enumerate")
        raise Error(f"the count needs {run.more_memory}, or use {either(fixes)}") from None


def _enumerated(job: Job, sizes: Sequence[int], run: Run) -> list[Counts]:
    try:
        return _core.count_enumerated(JobSpec.of(job), sizes, simd_path(), run)
    except OverflowError:
        raise InputError("no machine could enumerate so many draws; use --method grouped") from None


def _verified(job: Job, sizes: Sequence[int], run: Run) -> list[Counts]:
    grouped = _grouped(job, sizes, run.part(0, 0.02))
    enumerated = _enumerated(job, sizes, run.part(0.02, 1))
    for size, by_group, by_draw in zip(sizes, grouped, enumerated, strict=True):
        for category in job.rules.order:
            first, second = ([kind[category] for kind in counts] for counts in (by_group, by_draw))
            if first != second:
                raise Error(
                    f"the methods disagree on {category} in {size} cards: grouped gives {first} "
                    f"and enumerate {second} as best and contains; please report this"
                )
    return grouped
