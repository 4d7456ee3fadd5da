"""Counts tasks on this machine's cores."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from everyhand._base.work import Run
from everyhand._commands.sweep.tasks import Task, TaskOutcome, perform

_QUEUED_PER_THREAD = 16
# Up to this share of a job, starting again on twice the threads ends it sooner.
_WORTH_RESTARTING = 0.4


class _RestartError(Exception):
    """Enough threads have come free to start the job again on more of them."""


class LocalWorkers:
    """A job to each thread while there are many, and the idle threads to the last few.

    A job's share of the memory is its share of the threads.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._pool = ThreadPoolExecutor(run.threads)
        self._ended: SimpleQueue[Future[TaskOutcome]] = SimpleQueue()
        self._free_threads = threading.Semaphore(run.threads)
        self._turn = threading.Lock()
        self._shares: dict[int, float] = {}
        self._is_closed = False
        self._has_all_tasks = False
        self.unfinished = 0

    @property
    def has_room(self) -> bool:
        return self.unfinished < _QUEUED_PER_THREAD * self._run.threads

    @property
    def partly_done(self) -> float:
        return sum(self._shares.copy().values())

    def submit(self, task: Task) -> None:
        self.unfinished += 1
        self._pool.submit(self._work, task).add_done_callback(self._ended.put)

    def expect_no_more(self) -> None:
        self._has_all_tasks = True

    def collect(self, seconds: float) -> Iterator[TaskOutcome]:
        with suppress(Empty):
            while True:
                outcome = self._ended.get(timeout=seconds).result()
                self.unfinished -= 1
                self._shares.pop(outcome.number, None)
                yield outcome
                seconds = 0

    def close(self) -> None:
        self._is_closed = True
        self._pool.shutdown(cancel_futures=True)

    def _fair_threads(self) -> int:
        return max(1, self._run.threads // self.unfinished) if self._has_all_tasks else 1

    def _work(self, task: Task) -> TaskOutcome:
        while True:
            threads = self._fair_threads()
            with suppress(_RestartError):
                outcome = self._attempt(task, threads)
                if outcome.failure and threads < self._run.threads:
                    # It may only have lacked memory, of which it now gets all.
                    return self._attempt(task, self._run.threads)
                return outcome

    def _attempt(self, task: Task, threads: int) -> TaskOutcome:
        def watch(share: float) -> None:
            if self._is_closed:
                raise CancelledError
            if share < _WORTH_RESTARTING and self._fair_threads() >= 2 * threads:
                raise _RestartError
            self._shares[task.number] = share

        memory = max(1, self._run.max_memory * threads // self._run.threads)
        with self._taking(threads):
            watch(0)
            return perform(task, Run(threads, memory, watch))

    @contextmanager
    def _taking(self, threads: int) -> Iterator[None]:
        with self._turn:
            for _ in range(threads):
                self._free_threads.acquire()
        try:
            yield
        finally:
            self._free_threads.release(threads)
