"""Counts the categories of every draw."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Unpack, overload

from everyhand._base.errors import Fix, InputError, TooCostlyError
from everyhand._base.values import Numbers, read_seed
from everyhand._base.work import DEFAULT_MEMORY, Method, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.count.table import CountRow, CountTable, count_rows
from everyhand._questions.planning import count_by_method
from everyhand._questions.usual import UsualWork, in_order
from everyhand._sources.keywords import DeckKeywords, load_deck
from everyhand._tables.columns import INT64_LIMIT, NULLS_NOTE

if TYPE_CHECKING:
    from everyhand._commands.count.estimates import CountEstimateTable


class CountingKeywords(DeckKeywords, total=False):
    """Those that `count` and `odds` share. Only type checkers read this."""

    rules: Rules | str | None
    hold: Cards | None
    method: str
    verify: bool
    force: bool
    threads: int | None
    max_memory: int | str
    progress: Progress | None


@overload
def count(
    deck: DeckSource = ...,
    draw: Numbers | None = ...,
    *,
    estimate: Literal[False] = False,
    seed: None = None,
    **options: Unpack[CountingKeywords],
) -> CountTable: ...
@overload
def count(
    deck: DeckSource = ...,
    draw: Numbers | None = ...,
    *,
    estimate: bool,
    seed: int | None = ...,
    **options: Unpack[CountingKeywords],
) -> "CountTable | CountEstimateTable": ...
def count(
    deck: DeckSource = "standard",
    draw: Numbers | None = None,
    *,
    rules: Rules | str | None = None,
    hold: Cards | None = None,
    method: str = "auto",
    verify: bool = False,
    force: bool = False,
    estimate: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> "CountTable | CountEstimateTable":
    """Counts, exactly, how many draws make each category.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes.
        draw: The cards drawn: `8`, `"5-13"` or `[5, 7]`. By default the deck's own, or 5.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        hold: Cards taken out of the deck and added to every draw.
        method: `auto`, `grouped` or `enumerate`. All give the same counts.
        verify: Run both methods, and raise `Error` if they differ.
        force: Allow an enumeration that would take over an hour.
        estimate: Where questions make the exact work too large, give a `CountEstimateTable`.
        seed: Picks the random deals of an estimate, and is 0 by default.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `add="Kh:wild"` or `four_fingers=True`.
            `categories={name: question}` replaces the thirteen categories.
    """
    job = Job.of(load_deck(deck, {"rules": rules, **options}, count), None, hold)
    run, how = Run.of(threads, max_memory, progress), Method.of(method, verify, force, estimate)
    if seed is not None and not estimate:
        raise InputError(
            "a seed only picks the random deals of an estimate",
            Fix("for an erratic deck give {}", "deck-seed"),
            Fix("add {}", "estimate"),
        )
    sizes, seed = job.sizes(draw), read_seed(0 if seed is None else seed)
    try:
        return count_job(job, sizes, how, run)
    except TooCostlyError:
        if not how.estimate:
            raise
    from everyhand._commands.count.asked import Categories

    return Categories(job, sizes).estimate(seed, run)


def count_job(job: Job, sizes: Sequence[int], how: Method, run: Run) -> CountTable:
    notes = list(job.deck.notes)
    if job.rules.has_questions:
        # Imported here, so that the usual count starts no slower for it.
        from everyhand._commands.count.asked import Categories

        categories = Categories(job, sizes)
        rows, used = categories.rows(how, run)
        notes += categories.notes
    else:
        rows, used = _usual_rows(job, sizes, how, run)
    if how.verify:
        notes.append("Both methods agree.")
    if any(row.total >= INT64_LIMIT for row in rows):
        notes.append(NULLS_NOTE)
    return CountTable(rows, method=used, notes=notes)


def _usual_rows(
    job: Job, sizes: Sequence[int], how: Method, run: Run
) -> tuple[list[CountRow], str]:
    by_rarity, rows = job.rules.by_rarity, list[CountRow]()
    tallies, used = count_by_method(
        UsualWork(job, sizes), how, run.part(0, 0.5 if by_rarity else 1)
    )
    for size, (best, contains) in zip(sizes, tallies, strict=True):
        order = job.rules.order
        if by_rarity:
            order = tuple(sorted(order, key=contains.__getitem__))
            ranked, _ = count_by_method(
                UsualWork(in_order(job, order), [size]), how, run.part(0.5, 1)
            )
            [(best, _)] = ranked
        rows += count_rows(job, size, [(str(c), best[c], contains[c]) for c in order])
    return rows, used
