"""Counts the categories of every draw."""

from collections.abc import Sequence
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.values import Numbers, choose, memory_text, switch
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run, estimated, hours_on, simd_path
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job, JobSpec
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.count.table import Counts, CountTable, count_rows
from everyhand._sources.keywords import DeckKeywords, load_deck
from everyhand._tables.columns import INT64_LIMIT

METHODS = {name: name for name in ("auto", "grouped", "enumerate")}

NULLS_NOTE = (
    "Where the total reaches 2^63, count, contains and total are null in Parquet; "
    "use count_exact, contains_exact and total_exact."
)

# Below this many draws, judging each is over before grouping has built its automata.
_FEW_DRAWS = 1_000_000
# About a second, which grouping can pass with more than four suits.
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
    """
    job = Job.of(load_deck(deck, {"rules": rules, **options}, count), None, hold)
    run = Run.of(threads, max_memory, progress)
    return count_job(job, job.sizes(draw), run, method=method, verify=verify, force=force)


def count_job(
    job: Job,
    sizes: Sequence[int],
    run: Run,
    *,
    method: str = "auto",
    verify: bool = False,
    force: bool = False,
) -> CountTable:
    method = choose("method", method, METHODS)
    verify, force = switch("verify", verify), switch("force", force)
    if (verify or method == "enumerate") and not force:
        check_enumeration(job, sizes, run.threads)
    if method == "auto":
        method = _quicker_method(job, sizes)
    if verify:
        counts = _verified(job, sizes, run)
    else:
        counts = _grouped(job, sizes, run) if method == "grouped" else _enumerated(job, sizes, run)
    rows = (row for pair in zip(sizes, counts, strict=True) for row in count_rows(job, *pair))
    notes = [*job.deck.notes, *["Both methods agree."] * verify]
    if max(map(job.total, sizes)) >= INT64_LIMIT:
        notes.append(NULLS_NOTE)
    return CountTable(rows, method="verified" if verify else method, notes=notes)


def _quicker_method(job: Job, sizes: Sequence[int]) -> str:
    draws = sum(map(job.total, sizes))
    is_quick = draws < _FEW_DRAWS or (draws < _BRIEF_ENUMERATION and _is_hard_to_group(job))
    return "enumerate" if is_quick else "grouped"


def _is_hard_to_group(job: Job) -> bool:
    """Wilds and held cards give many suits a start on a flush, so all must be watched at once."""
    suits, held = ({card.suit for card in cards} - {None} for cards in (job.deck.cards, job.held))
    has_wilds = any(card.wild for card in job.deck.cards)
    return len(suits) > 4 and (has_wilds or (job.rules.four_fingers and len(held) > 3))


def check_enumeration(job: Job, sizes: Sequence[int], threads: int) -> None:
    seconds = _core.enumeration_seconds(JobSpec.of(job), sizes, simd_path())
    if (hours := hours_on(threads, seconds)) > 1:
        raise InputError(
            f"enumerating {sum(map(job.total, sizes)):,} draws would take {estimated(hours)}; "
            "the grouped method gives the same counts, or add --force"
        )


def _grouped(job: Job, sizes: Sequence[int], run: Run) -> list[Counts]:
    try:
        return _core.count_grouped(JobSpec.of(job), sizes, run)
    except MemoryError:
        raise Error(
            f"the count needs more than {memory_text(run.max_memory)} of memory; raise "
            "--max-memory, or use fewer threads, a smaller draw or --method enumerate"
        ) from None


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
