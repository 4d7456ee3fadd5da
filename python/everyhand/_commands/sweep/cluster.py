"""Counts tasks on the workers of a Dask scheduler. They send results back, and write none."""

import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from dask import config
from distributed import Client, KilledWorker

from everyhand import _core
from everyhand._base.errors import Error
from everyhand._base.work import Run
from everyhand._commands.sweep.remote import entry_point
from everyhand._commands.sweep.tasks import Task, TaskOutcome

# How long to wait for the scheduler to answer, or for a worker to join.
PATIENCE_SECONDS = 15.0
# Dask spends some milliseconds on each of its tasks, as long as a small job takes.
_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 256
_BATCHES_PER_THREAD = 2


class ClusterWorkers:
    partly_done = 0.0

    def __init__(self, address: str, run: Run, note: Callable[[str], object]) -> None:
        self._address, self._run, self._note = address, run, note
        self._enter = entry_point()
        self._waiting: deque[Task] = deque()
        self._sent: dict[Any, list[Task]] = {}
        self._ended: SimpleQueue[Any] = SimpleQueue()
        # Tasks whose worker died. Dask also blames those that only waited on it, so each of these
        # runs again with nothing beside it.
        self._suspects: deque[Task] = deque()
        self._alone: Task | None = None
        self._is_paused = False
        self._batch_size = 1
        self._has_all_tasks = False
        self._threads = 0
        self._looked = self._last_staffed = time.monotonic()
        self.unfinished = 0
        try:
            self._client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, RuntimeError, TypeError, ValueError):
            if address.startswith("tls://") and not config.get("distributed.comm.tls.ca-file"):
                raise Error(
                    f"{address} needs certificates; set distributed.comm.tls.ca-file, "
                    "client.cert and client.key in Dask's configuration, or use tcp://"
                ) from None
            raise Error(
                f"no Dask scheduler answers at {address}; start one, or check the address"
            ) from None

    def check(self) -> None:
        """Waits for a worker, and refuses any with another version, before a job is sent."""
        with self._connected():
            self._last_staffed = time.monotonic()
            if not self._count_threads():
                self._note(f"Waiting for a worker to join {self._address}")
            while not self._count_threads():
                time.sleep(0.1)
            replies = self._replies()
        for worker, (_, version, _) in replies.items():
            _check_version(worker, version)

    def _replies(self) -> dict[str, Any]:
        """Python comes first, since code from another minor version crashes a worker."""
        patience = {"callback_timeout": PATIENCE_SECONDS}
        try:
            ask = partial(
                self._client.scheduler.broadcast, msg={"op": "versions"}, on_error="ignore"
            )
            for worker, found in self._client.sync(ask, **patience).items():
                _check_python(worker, found["host"]["python"])
            return dict(self._client.run(self._enter, _core.VERSION, on_error="ignore", **patience))
        except TimeoutError:
            raise Error(
                f"a worker of {self._address} has not answered for {PATIENCE_SECONDS:g} s; "
                "restart or remove it"
            ) from None

    @property
    def has_room(self) -> bool:
        return len(self._waiting) < self._batch_size * max(1, self._threads)

    def submit(self, task: Task) -> None:
        self.unfinished += 1
        self._waiting.append(task)

    def expect_no_more(self) -> None:
        self._has_all_tasks = True

    def collect(self, seconds: float) -> Iterator[TaskOutcome]:
        with self._connected(), suppress(Empty):
            if time.monotonic() - self._looked > 1:
                self._count_threads()
            self._send()
            outcomes = self._received(self._ended.get(timeout=seconds))
            self.unfinished -= len(outcomes)
            yield from outcomes

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=1)

    def _send(self) -> None:
        if self._suspects and not self._sent:
            self._alone = self._suspects.popleft()
            self._send_batch([self._alone])
        if self._suspects or self._alone:
            return
        while self._waiting and len(self._sent) < _BATCHES_PER_THREAD * self._threads:
            if len(self._waiting) < self._batch_size and not self._has_all_tasks:
                return
            size = min(self._batch_size, len(self._waiting))
            self._send_batch([self._waiting.popleft() for _ in range(size)])

    def _send_batch(self, tasks: list[Task]) -> None:
        key, batch = f"everyhand-{os.urandom(16).hex()}", pickle.dumps((tasks, self._run))
        # The key goes in as a part of the function, or Dask would take it for a dependency.
        future = self._client.submit(partial(self._enter, key=key), _core.VERSION, batch, key=key)
        self._sent[future] = tasks
        future.add_done_callback(self._ended.put)

    def _received(self, future: Any) -> list[TaskOutcome]:
        tasks, was_alone, self._alone = self._sent.pop(future), self._alone, None
        try:
            worker, version, answer = future.result(timeout=PATIENCE_SECONDS)
        except TimeoutError:
            # Its worker died with the answer, and Dask has yet to count it again.
            self._waiting.extendleft(reversed(tasks))
            return []
        except KilledWorker:
            if was_alone:
                failure = "each worker that took it died; give them more memory"
                return [TaskOutcome(tasks[0].number, tasks[0].varied, failure=failure)]
            self._suspects += tasks
            return []
        _check_version(worker, version)
        outcomes, seconds = pickle.loads(answer)
        self._waiting.extendleft(reversed(tasks[len(outcomes) :]))
        fitting = int(_BATCH_SECONDS * len(outcomes) / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, _LARGEST_BATCH))
        return list(outcomes)

    def _count_threads(self) -> int:
        self._threads = sum(self._client.nthreads(callback_timeout=PATIENCE_SECONDS).values())
        self._looked = time.monotonic()
        self._note_pause()
        if self._threads:
            self._last_staffed = self._looked
        elif self._looked - self._last_staffed > PATIENCE_SECONDS:
            raise Error(
                f"the scheduler at {self._address} has had no worker for {PATIENCE_SECONDS:g} s; "
                f"start one with: dask worker {self._address}"
            )
        return self._threads

    def _note_pause(self) -> None:
        ask = self._client.scheduler.identity
        workers = self._client.sync(ask, callback_timeout=PATIENCE_SECONDS)["workers"].values()
        is_paused = bool(workers) and all(worker["status"] == "paused" for worker in workers)
        if is_paused and not self._is_paused:
            self._note("Every worker is paused, as it is short of memory; raise its --memory-limit")
        self._is_paused = is_paused

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Error:
            raise
        except Exception as error:
            # What Dask raises depends on how far it has got with closing the client.
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise Error(f"a worker of {self._address} failed: {error!r}") from error
            raise Error(
                f"lost the scheduler at {self._address}; start it and run the sweep again"
            ) from None


def _check_python(worker: str, version: str) -> None:
    theirs, ours = ".".join(version.split(".")[:2]), "{}.{}".format(*sys.version_info)
    if theirs != ours:
        raise Error(
            f"the worker {worker} has Python {theirs}, but this is Python {ours}; "
            "use the same minor version on every worker"
        )


def _check_version(worker: str, version: str | None) -> None:
    if version != _core.VERSION:
        has = f"everyhand {version}" if version else "no everyhand"
        raise Error(
            f"the worker {worker} has {has}, but this is version {_core.VERSION}; "
            "install the same version on every worker"
        )
