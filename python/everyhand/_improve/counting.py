"""Counts one category in many edited decks, on several threads."""

from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from threading import Event

from everyhand import _core
from everyhand._cards import CODES
from everyhand._category import Category
from everyhand._engine import JobSpec, Run
from everyhand._errors import Error
from everyhand._improve.edits import Edit
from everyhand._job import Job
from everyhand._values import memory_text

_REPORT_SECONDS = 0.05


def count_containing(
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
            edited = spec._replace(deck=_edited(spec.deck, edits[index]))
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


def _edited(codes: bytes, edit: Edit) -> bytes:
    cards = list(codes)
    if edit.taken:
        cards.remove(CODES[edit.taken])
    if edit.given:
        cards.append(CODES[edit.given])
    return bytes(sorted(cards))
