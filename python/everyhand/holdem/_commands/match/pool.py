"""Shares the tables among processes, and returns their results in order.

The workers are plain subprocesses, since no pool library fits. Forking is unsafe in a process with
threads, and `multiprocessing` otherwise runs the user's script again in each worker. loky starts
more slowly, prints tracebacks on an early Ctrl-C, and leaves its workers running after SIGTERM.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

from everyhand._base.errors import Error
from everyhand._base.files import reason
from everyhand.holdem._commands.match.plan import MatchPlan
from everyhand.holdem._commands.match.play import TableResult, play_table

T = TypeVar("T")
Tick = Callable[[], object]

TICK_SECONDS = 0.05

# A match this short ends before workers could start.
_FEW_HANDS = 500
# How far play may run ahead of the oldest table, which bounds the memory.
_TABLES_PER_WORKER = 3
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from everyhand.holdem._commands.match.worker import serve; serve()"
)


def results(plan: MatchPlan, threads: int, tick: Tick) -> Generator[TableResult, None, None]:
    """`tick` is called often, and may raise. Closing the generator ends the workers."""
    size = min(threads, plan.table_count or threads)
    if size > 1 and plan.hands > _FEW_HANDS and (packed := _packed(plan)):
        with ExitStack() as stack:
            pool = _Pool(size, stack, tick)
            if pool.load(packed):
                yield from pool.play(plan.tables())
                return
    for table in plan.tables():
        yield play_table(plan, table, tick)


def _packed(plan: MatchPlan) -> bytes | None:
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    try:
        return pickle.dumps(plan)
    except Exception:  # A lambda or a local class, or anything that a user's object may raise.
        return None


class _Worker:
    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Ctrl-C is for the parent alone, also while this one starts up.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise Error(f"cannot start a worker: {reason(error)}; use fewer threads") from None

    def ask(self, request: object) -> Any:
        requests, replies = (
            cast(IO[bytes], self._process.stdin),
            cast(IO[bytes], self._process.stdout),
        )
        try:
            pickle.dump(request, requests)
            requests.flush()
            reply = pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise Error(
                f"a worker process died ({self._exit_reason()}); "
                "a bot may have crashed it, or the machine ran out of memory"
            ) from None
        if isinstance(reply, Error):
            raise reply
        return reply

    def _exit_reason(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(timeout=1)
            return f"signal {-status}" if status < 0 else f"exit status {status}"
        return "it stopped answering"

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass
        self._process.wait()


class _Pool:
    """A thread waits on each worker, which leaves the caller free for progress and Ctrl-C."""

    def __init__(self, size: int, stack: ExitStack, tick: Tick) -> None:
        self._tick = tick
        self._workers: list[_Worker] = []
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._threads = ThreadPoolExecutor(size)
        stack.callback(self._close)
        for _ in range(size):
            self._workers.append(_Worker())
            self._idle.put(self._workers[-1])

    def load(self, plan: bytes) -> bool:
        """Whether the workers could find the bots."""
        replies = [self._threads.submit(worker.ask, plan) for worker in self._workers]
        return all(map(self._await, replies))

    def play(self, tables: Iterable[int]) -> Iterator[TableResult]:
        pending: deque[Future[TableResult]] = deque()
        for table in tables:
            pending.append(self._threads.submit(self._play_one, table))
            if len(pending) >= _TABLES_PER_WORKER * len(self._workers):
                yield self._await(pending.popleft())
        yield from map(self._await, pending)

    def _play_one(self, table: int) -> TableResult:
        worker = self._idle.get()
        try:
            result: TableResult = worker.ask(table)
            return result
        finally:
            self._idle.put(worker)

    def _await(self, future: Future[T]) -> T:
        while not wait([future], TICK_SECONDS).done:
            self._tick()
        return future.result()

    def _close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()
