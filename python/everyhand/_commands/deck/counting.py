"""Counts edited decks: together where the engine can, and otherwise one by one."""

from collections.abc import Hashable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from threading import Event
from typing import Protocol

from everyhand._base.work import Run
from everyhand._cards.card import Card
from everyhand._commands.deck.edits import Edit

_REPORT_SECONDS = 0.05
# So few edits are quicker alone.
_FEW = 8
# Unless the deck has so many different cards that preparing each count takes longer than doing it.
_MANY_CARDS = 200
# The limits of a shared count: a few seconds to list its edges, and about a minute of products.
_MOST_EDGES = 30_000_000
_EDGES_AN_EDIT = 500_000
_MOST_PRODUCTS = 50_000_000_000

# An edited deck's draws that hit the target, and all its draws.
Count = tuple[int, int]


class Odds(Protocol):
    notes: list[str]

    def look(self, card: Card) -> Hashable:
        """Equal for cards that the target cannot tell apart."""

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        """Edits with one key have the same counts."""

    def count(self, edit: Edit, run: Run) -> Count: ...

    def count_together(
        self, edits: Sequence[Edit], limits: tuple[int, int], run: Run
    ) -> list[Count] | None:
        """None if that would pass the limits."""


def merit(count: Count) -> int:
    """Orders the odds exactly, and far faster than fractions do: a total is below 2^127."""
    hits, total = count
    return (hits << 256) // total if total else -1


class Counting:
    """A method with `until` fills the progress bar from wherever it stands to that share."""

    def __init__(self, odds: Odds, run: Run, different_cards: int) -> None:
        self.odds, self._run, self.done = odds, run, 0.0
        self._few = _FEW if different_cards < _MANY_CARDS else 1

    def every(self, edits: Sequence[Edit]) -> list[Count]:
        """However long it takes."""
        keys = self.odds.keys(edits)
        examples = dict(zip(reversed(keys), reversed(edits), strict=True))
        counts: dict[Hashable, Count] = {}
        # A wild card makes for many more states, which the other edits need not pay for.
        for is_wild in (False, True):
            if part := {
                k: edit for k, edit in examples.items() if (edit.kind == "wild") == is_wild
            }:
                distinct, until = list(part.values()), (len(counts) + len(part)) / len(examples)
                found = self.together(distinct, until) or self.one_by_one(distinct, until)
                counts.update(zip(part, found, strict=True))
        return [counts[key] for key in keys]

    def together(self, edits: Sequence[Edit], until: float) -> list[Count] | None:
        if len(edits) <= self._few:
            return None
        limits = min(_MOST_EDGES, _EDGES_AN_EDIT * len(edits)), _MOST_PRODUCTS
        try:
            counts = self.odds.count_together(edits, limits, self._stage(until))
        except MemoryError:
            return None
        self.done = until if counts else self.done
        return counts

    def one_by_one(self, edits: Sequence[Edit], until: float) -> list[Count]:
        run = self._stage(until)
        threads = max(min(run.threads, len(edits)), 1)
        try:
            if threads == 1:
                return self._in_turn(edits, run)
            return self._on_threads(edits, run, threads)
        except MemoryError:
            raise run.memory_error("counting", "use fewer threads or a smaller draw") from None

    def _in_turn(self, edits: Sequence[Edit], run: Run) -> list[Count]:
        """On the calling thread, since a browser has no other."""
        counts = []
        for index, edit in enumerate(edits):
            share = run._replace(threads=1).equal_part(index, len(edits))
            counts.append(self.odds.count(edit, share))
            if share.progress:
                share.progress(1)
        return counts

    def _on_threads(self, edits: Sequence[Edit], run: Run, threads: int) -> list[Count]:
        counts: dict[int, Count] = {}
        stopped = Event()

        def check(_: float = 0) -> None:
            if stopped.is_set():
                raise CancelledError

        def work(first: int) -> None:
            alone = Run(1, max(run.max_memory // threads, 1), check)
            for index in range(first, len(edits), threads):
                check()
                counts[index] = self.odds.count(edits[index], alone)

        with ThreadPoolExecutor(threads) as pool:
            try:
                running = {pool.submit(work, first) for first in range(threads)}
                while running:
                    ended, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for worker in ended:
                        worker.result()
                    if run.progress:
                        run.progress(len(counts) / len(edits))
            finally:
                stopped.set()
        return [counts[index] for index in range(len(edits))]

    def _stage(self, until: float) -> Run:
        start, report = self.done, self._run.progress

        def progress(share: float) -> None:
            self.done = min(start + share * (until - start), until)
            if report:
                report(self.done)

        return self._run._replace(progress=progress)
