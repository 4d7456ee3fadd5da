"""Runs jobs in threads, within limits, and cancels a job when its client disconnects."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from everyhand._base.errors import Error, InputError
from everyhand._base.wording import harmless
from everyhand._base.work import Progress, capped
from everyhand._web.protocol import Fields, StatusError, read_bytes, read_fields, reply

T = TypeVar("T")

# The most that one call into the engine gets, whatever it asks for.
MAX_MEMORY = "500MB"
MAX_UPLOAD_BYTES = 8_000_000
_BUSY = "the server is busy with other work; try again in a moment"


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    # Running or waiting.
    at_once: int = 64
    # Those that have every core and `MAX_MEMORY`.
    full_at_once: int = 2
    trials_at_once: int = 6
    trial_memory: str = "32MB"
    trial_seconds: float = 1
    # A trial is cut to this if others wait for one, or a full place has come free.
    short_trial_seconds: float = 0.15
    uploads_at_once: int = 2


@dataclass(eq=False)
class _Job:
    is_cancelled: bool = False
    is_held_up: bool = False


class _TooSlowError(Exception):
    """Ends a trial."""


class _Lane:
    """A few places, and the jobs that wait for one. The newest goes first, so that a backlog never
    delays what the user has just asked."""

    def __init__(self, places: int, changed: threading.Condition) -> None:
        self.waiting: list[_Job] = []
        self._free = places
        self._changed = changed

    @property
    def has_room(self) -> bool:
        return self._free > len(self.waiting)

    @contextmanager
    def place(self, job: _Job, *, wait: bool = True) -> Iterator[bool]:
        """Gives whether the job has a place, as it always does after waiting."""
        with self._changed:
            if wait:
                self._wait_for_turn(job)
            has_place = wait or self.has_room
            self._free -= has_place
        try:
            yield has_place
        finally:
            with self._changed:
                self._free += has_place
                self._changed.notify_all()

    def _wait_for_turn(self, job: _Job) -> None:
        self.waiting.append(job)
        job.is_held_up |= not self._free
        self._changed.wait_for(lambda: job.is_cancelled or job in self.waiting[::-1][: self._free])
        self.waiting.remove(job)
        if job.is_cancelled:
            self._changed.notify_all()
            raise ClientDisconnect


class Jobs:
    """Each job has a thread of its own, but few run in full at once.

    While those places are taken, a new job gets a trial: a moment on one core, with little memory.
    That is enough for a quick one. Any other waits for a full place, and then starts again, so a
    job must not change the server's state before its last call of `progress`.
    """

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._changed = threading.Condition()
        self._admitted: set[_Job] = set()
        self._full = _Lane(self.limits.full_at_once, self._changed)
        self._trials = _Lane(self.limits.trials_at_once, self._changed)
        self._uploading = asyncio.Semaphore(self.limits.uploads_at_once)

    def route(
        self, path: str, answer: Callable[[Fields, Progress], object], keys: Collection[str]
    ) -> Route:
        """A POST route for these JSON keys. The job, `answer`, returns JSON data or a response."""

        async def endpoint(request: Request) -> Response:
            fields = await read_fields(request, keys)
            result = await self.run(request, lambda progress: answer(fields, progress))
            return result if isinstance(result, Response) else reply(result)

        return Route(path, endpoint, methods=["POST"])

    def upload_route(self, path: str, answer: Callable[[bytes, str], object]) -> Route:
        """A POST route for a file, whose bytes and name go to `answer`."""

        async def endpoint(request: Request) -> Response:
            name = harmless(request.query_params.get("name", ""))
            # Other files wait in their sockets, and not in memory.
            async with self._uploading:
                data = await read_bytes(request, MAX_UPLOAD_BYTES)
                return reply(await self._readers.run(request, lambda _: answer(data, name)))

        return Route(path, endpoint, methods=["POST"])

    @cached_property
    def _readers(self) -> "Jobs":
        """Reading a file cannot be cancelled, so it must not use up the places of other jobs."""
        most = self.limits.uploads_at_once
        return Jobs(replace(self.limits, at_once=most, full_at_once=most))

    async def run(self, request: Request, work: Callable[[Progress], T]) -> T:
        """Runs `work`, and cancels it by raising from its callback. Read the body before this."""
        job = _Job()
        result = asyncio.wrap_future(self._start(job, work))
        gone = asyncio.ensure_future(_disconnected(request))
        try:
            done, _ = await asyncio.wait(
                (result, gone), timeout=self.limits.seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            with self._changed:
                job.is_cancelled = True
                self._changed.notify_all()
            gone.cancel()
            result.cancel()
        if result in done:
            return result.result()
        if gone in done:
            raise ClientDisconnect
        if job.is_held_up:
            raise StatusError(429, _BUSY)
        raise StatusError(
            422,
            f"this takes over {self.limits.seconds:g} seconds, the page's limit; "
            "ask for less, or use the command line",
        )

    def wait(self, seconds: float) -> bool:
        """Waits for all jobs to end, and returns whether they did in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._admitted, seconds)

    def _start(self, job: _Job, work: Callable[[Progress], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def in_thread() -> None:
            try:
                try:
                    result = self._in_turn(job, work)
                finally:
                    self._release(job)
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        with self._changed:
            if len(self._admitted) >= self.limits.at_once:
                raise StatusError(429, _BUSY)
            self._admitted.add(job)
        try:
            threading.Thread(target=in_thread, name="everyhand job", daemon=True).start()
        except RuntimeError:
            self._release(job)
            raise StatusError(429, _BUSY) from None
        return future

    def _in_turn(self, job: _Job, work: Callable[[Progress], T]) -> T:
        def progress(_share: float) -> None:
            if job.is_cancelled:
                raise ClientDisconnect

        with self._full.place(job, wait=False) as has_place, capped(MAX_MEMORY):
            if has_place:
                return work(progress)
        try:
            return self._trial(job, work)
        except (InputError, StatusError):
            raise
        except (_TooSlowError, MemoryError, Error):
            # Each command has an `Error` of its own for the memory cap.
            pass
        with self._full.place(job), capped(MAX_MEMORY):
            return work(progress)

    def _trial(self, job: _Job, work: Callable[[Progress], T]) -> T:
        limits = self.limits

        def progress(_share: float) -> None:
            if job.is_cancelled:
                raise ClientDisconnect
            is_short = self._trials.waiting or self._full.has_room
            allowed = limits.short_trial_seconds if is_short else limits.trial_seconds
            if time.monotonic() >= start + allowed:
                raise _TooSlowError

        with self._trials.place(job), capped(limits.trial_memory, threads=1):
            start = time.monotonic()
            return work(progress)

    def _release(self, job: _Job) -> None:
        with self._changed:
            self._admitted.discard(job)
            self._changed.notify_all()


async def _disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
