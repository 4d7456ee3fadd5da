"""Ranks the edits by their exact odds, and lists equal ones together."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from fractions import Fraction
from math import comb
from threading import Event

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.values import Numbers, memory_text
from everyhand._base.work import Run
from everyhand._cards.card import MAX_CARDS, Card
from everyhand._cards.category import Category
from everyhand._cards.job import DRAW_LIMIT, Job, JobSpec
from everyhand._commands.deck.edit_table import EditRow, EditTable
from everyhand._commands.deck.edits import KINDS, Edit, Likeness, edits_of

_NO_EDIT = Edit("", None, None)
_REPORT_SECONDS = 0.05


def best_edits(job: Job, category: Category, draw: Numbers | None, top: int, run: Run) -> EditTable:
    """The edits in the `top` best places, and the best of each kind wherever it stands."""
    size = _checked_size(job, category, draw)
    odds = _odds(job, category, size, run)
    before = odds.pop(_NO_EDIT)
    ties: dict[Fraction, dict[str, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    for edit, after in odds.items():
        ties[after][edit.kind].append(edit)
    rows: list[EditRow] = []
    unseen = set(KINDS)
    for place, after in enumerate(sorted(ties, reverse=True), start=1):
        for kind, edits in ties[after].items():
            if place > top and kind not in unseen:
                continue
            unseen.discard(kind)
            total = comb(len(job.pile) + edits[0].growth, size)
            rows += (
                EditRow(
                    place=place,
                    edit=kind,
                    cards=cards,
                    becomes=into,
                    deck=job.deck.name,
                    deck_seed=job.deck.seed,
                    rules=job.rules.text,
                    draw=size,
                    category=str(category),
                    contains=int(after * total),
                    total=total,
                    before=float(before),
                    after=float(after),
                    ratio=float(after / before) if before else None,
                )
                for cards, into in _together(edits)
            )
    return EditTable(rows, method="grouped", notes=job.deck.notes)


def _checked_size(job: Job, category: Category, draw: Numbers | None) -> int:
    if category not in job.rules.order:
        raise InputError(
            f"the {job.rules.rule_set.name} rules have no {category}; "
            "improve another category, or use the balatro rules"
        )
    size, *others = job.sizes(draw)
    if others:
        raise InputError(
            f"edits are ranked for one draw size, not {len(others) + 1}; "
            f"name one, as in --draw {others[-1]}"
        )
    return size


def _odds(job: Job, category: Category, size: int, run: Run) -> dict[Edit, Fraction]:
    """The odds after each edit that leaves a deck within the limits."""
    lengths = {growth: len(job.pile) + growth for growth in (-1, 0, 1)}
    totals = {growth: comb(n, size) for growth, n in lengths.items() if n <= MAX_CARDS}
    edits = [e for e in (_NO_EDIT, *edits_of(job)) if 0 < totals.get(e.growth, 0) < DRAW_LIMIT]
    likeness = Likeness(job, category)
    examples: dict[Hashable, Edit] = {}
    twins = {edit: examples.setdefault(likeness.key(edit), edit) for edit in edits}
    distinct = list(examples.values())
    counts = zip(distinct, _count_containing(job, category, size, distinct, run), strict=True)
    odds = {edit: Fraction(count, totals[edit.growth]) for edit, count in counts}
    return {edit: odds[twin] for edit, twin in twins.items()}


def _listed(card: Card | None) -> str:
    return card._short if card else ""


def _together(edits: Sequence[Edit]) -> Iterator[tuple[str, str | None]]:
    """Edits of one kind as lists of cards. Changes share a list if they share their outcomes."""
    if edits[0].kind != "change":
        yield " ".join(_listed(edit.taken or edit.given) for edit in edits), None
        return
    outcomes: dict[str, list[str]] = defaultdict(list)
    for edit in edits:
        outcomes[_listed(edit.taken)].append(_listed(edit.given))
    sources: dict[str, list[str]] = defaultdict(list)
    for card, into in outcomes.items():
        sources[" ".join(into)].append(card)
    yield from ((" ".join(cards), into) for into, cards in sources.items())


def _count_containing(
    job: Job, category: Category, size: int, edits: Sequence[Edit], run: Run
) -> list[int]:
    """For each edit, the draws of the edited deck that contain the category."""
    # The engine skips the categories that the order leaves out.
    spec = JobSpec.of(job)._replace(order=bytes(dict.fromkeys([category, Category.HIGH_CARD])))
    threads = min(run.threads, len(edits))
    counts: dict[int, int] = {}
    stopped = Event()

    def check(_: float = 0) -> None:
        if stopped.is_set():
            raise CancelledError

    def work(first: int) -> None:
        alone = Run(1, max(run.max_memory // threads, 1), check)
        for index in range(first, len(edits), threads):
            check()
            edited = _edited(job, spec, edits[index])
            [(_, contains)] = _core.count_grouped(edited, [size], alone)
            counts[index] = contains[category]

    with ThreadPoolExecutor(threads) as pool:
        try:
            running = {pool.submit(work, first) for first in range(threads)}
            while running:
                ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                for worker in ended:
                    worker.result()
                if run.progress:
                    run.progress(len(counts) / len(edits))
        except MemoryError:
            raise Error(
                f"the counts need more than {memory_text(run.max_memory)} of memory; "
                "raise --max-memory, or use fewer threads or a smaller draw"
            ) from None
        finally:
            stopped.set()
    return [counts[index] for index in range(len(edits))]


def _edited(job: Job, spec: JobSpec, edit: Edit) -> JobSpec:
    kinds, deck = list(spec.kinds), list(spec.deck)
    if edit.taken:
        del deck[job.pile.index(edit.taken)]
    if edit.given:
        deck.append(len(kinds))
        kinds.append(job.kind_of(edit.given))
    return spec._replace(kinds=kinds, deck=deck)
