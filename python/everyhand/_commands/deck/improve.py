"""Ranks the edits by their exact odds, and lists equal ones together."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from dataclasses import replace
from fractions import Fraction
from threading import Event
from typing import Protocol

from everyhand._base.errors import Error, InputError
from everyhand._base.values import Numbers, memory_text
from everyhand._base.work import Run
from everyhand._cards.card import MAX_CARDS, STONE, Card
from everyhand._cards.job import DRAW_LIMIT, Job
from everyhand._cards.target import Target
from everyhand._commands.deck.category_odds import CategoryOdds
from everyhand._commands.deck.edit_table import EditRow, EditTable
from everyhand._commands.deck.edits import KINDS, Edit

_NO_EDIT = Edit("", None, None)
_REPORT_SECONDS = 0.05


class _Odds(Protocol):
    edits: list[Edit]
    notes: list[str]

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        """Edits with one key have the same counts."""

    def count(self, edit: Edit, run: Run) -> tuple[int, int]:
        """The edited deck's draws that hit the target, and all its draws."""


def best_edits(job: Job, target: Target, draw: Numbers | None, top: int, run: Run) -> EditTable:
    """The edits in the `top` best places, and the best of each kind wherever it stands."""
    size = _checked_size(job, draw)
    odds: _Odds
    if is_asked := bool(target.question or job.rules.given or job.rules.deal):
        # Imported here, so that a usual category starts no slower for it.
        from everyhand._commands.deck.question_odds import QuestionOdds

        odds = QuestionOdds(job, target, size)
    else:
        odds = CategoryOdds(job, target.categories, size)
    edits = [_NO_EDIT, *_within_limits(job, odds.edits, size)]
    unedited, *counts = _counts(odds, edits, run)
    if not unedited[1]:
        raise InputError(
            f"no draw of {size} meets the given condition; loosen it, or change the draw"
        )
    before = Fraction(*unedited)
    alike: dict[tuple[str, int, int], list[Edit]] = defaultdict(list)
    for edit, (hits, total) in zip(edits[1:], counts, strict=True):
        if total:
            alike[edit.kind, hits, total].append(edit)
    ties: dict[Fraction, dict[str, list[tuple[int, list[Edit]]]]] = defaultdict(dict)
    for (kind, hits, total), same in alike.items():
        ties[Fraction(hits, total)].setdefault(kind, []).append((total, same))
    listed = _namer(edits if is_asked else [])
    rows: list[EditRow] = []
    unseen = set(KINDS)
    for place, after in enumerate(sorted(ties, reverse=True), start=1):
        for kind, by_total in ties[after].items():
            if place > top and kind not in unseen:
                continue
            unseen.discard(kind)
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
                    category=f"{target.name}={target.text}" if target.name else target.text,
                    contains=int(after * total),
                    total=total,
                    before=float(before),
                    after=float(after),
                    ratio=float(after / before) if before else None,
                )
                for total, same in by_total
                for cards, into in _together(same, listed)
            )
    return EditTable(rows, method="grouped", notes=[*job.deck.notes, *odds.notes])


def _checked_size(job: Job, draw: Numbers | None) -> int:
    size, *others = job.sizes(draw)
    if others:
        raise InputError(
            f"edits are ranked for one draw size, not {len(others) + 1}; "
            f"name one, as in --draw {others[-1]}"
        )
    return size


def _within_limits(job: Job, edits: Sequence[Edit], size: int) -> list[Edit]:
    piles = {-1: job.pile[1:], 0: job.pile, 1: (*job.pile, STONE)}
    allowed = {
        growth
        for growth, pile in piles.items()
        if size <= len(pile) <= MAX_CARDS and replace(job, pile=pile).total(size) < DRAW_LIMIT
    }
    return [edit for edit in edits if edit.growth in allowed]


def _counts(odds: _Odds, edits: Sequence[Edit], run: Run) -> list[tuple[int, int]]:
    keys = odds.keys(edits)
    examples = dict(zip(keys, edits, strict=True))
    counts = dict(zip(examples, _count_each(odds, list(examples.values()), run), strict=True))
    return [counts[key] for key in keys]


def _namer(edits: Sequence[Edit]) -> Callable[[Card | None], str]:
    """Writes a card's details only if these edits hold another card that prints as it does."""
    variants: dict[str, set[str]] = defaultdict(set)
    for edit in edits:
        for card in filter(None, (edit.taken, edit.given)):
            variants[card._short].add(card._full)

    def listed(card: Card | None) -> str:
        if card is None:
            return ""
        return card._full if len(variants[card._short]) > 1 else card._short

    return listed


def _together(
    edits: Sequence[Edit], listed: Callable[[Card | None], str]
) -> Iterator[tuple[str, str | None]]:
    """Edits of one kind as lists of cards. Changes share a list if they share their outcomes."""
    if edits[0].kind != "change":
        yield " ".join(listed(edit.taken or edit.given) for edit in edits), None
        return
    outcomes: dict[str, list[str]] = defaultdict(list)
    for edit in edits:
        outcomes[listed(edit.taken)].append(listed(edit.given))
    sources: dict[str, list[str]] = defaultdict(list)
    for card, into in outcomes.items():
        sources[" ".join(into)].append(card)
    yield from ((" ".join(cards), into) for into, cards in sources.items())


def _count_each(odds: _Odds, edits: Sequence[Edit], run: Run) -> list[tuple[int, int]]:
    threads = min(run.threads, len(edits))
    counts: dict[int, tuple[int, int]] = {}
    stopped = Event()

    def check(_: float = 0) -> None:
        if stopped.is_set():
            raise CancelledError

    def work(first: int) -> None:
        alone = Run(1, max(run.max_memory // threads, 1), check)
        for index in range(first, len(edits), threads):
            check()
            counts[index] = odds.count(edits[index], alone)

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
