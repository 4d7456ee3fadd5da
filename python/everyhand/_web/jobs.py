"""Runs jobs in threads, within limits, and cancels a job when its client disconnects."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import sub
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from everyhand._base.errors import Error, InputError
from everyhand._base.wording import harmless
from everyhand._base.work import Progress, capped
from everyhand._web.lanes import Lane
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
    short_trial_seconds: float = 0.1
    uploads_at_once: int = 2


@dataclass
class _Job:
    is_cancelled: bool = False
    is_held_up: bool = False

    def progress(self, _share: float) -> None:
        if self.is_cancelled:
            raise ClientDisconnect


class _TooSlowError(Exception):
    """Ends a trial."""


class _CrowdedError(Exception):
    """Puts off a trial until the other jobs of a burst have had their first."""


class Jobs:
    """Few jobs run in full at once.

    While those places are taken, a new job gets a trial: a moment on one core, with little memory.
    That is enough for a quick one. Any other waits for a full place, and then starts again, so a
    job must not change the server's state before its last call of `progress`.
    """

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._admitted = 0
        self._full = Lane(self.limits.full_at_once)
        self._trials = Lane(self.limits.trials_at_once)
        # Reading a file cannot be cancelled, so it must not use up the places of other jobs.
        self._readers = Lane(self.limits.uploads_at_once)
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
                reading = _in_lane(self._readers, lambda: answer(data, name))
                return reply(await self._awaited(request, _Job(), reading))

        return Route(path, endpoint, methods=["POST"])

    async def run(self, request: Request, work: Callable[[Progress], T]) -> T:
        """Runs `work`, and cancels it by raising from its callback. Read the body before this."""
        if self._admitted >= self.limits.at_once:
            raise StatusError(429, _BUSY)
        job = _Job()
        self._admitted += 1
        try:
            return await self._awaited(request, job, self._in_turn(job, work))
        finally:
            self._admitted -= 1

    def wait(self, seconds: float) -> bool:
        """Waits for all jobs to end, and returns whether they did in time."""
        return all(lane.wait(seconds) for lane in (self._trials, self._full, self._readers))

    async def _awaited(self, request: Request, job: _Job, answer: Awaitable[T]) -> T:
        result, gone = asyncio.ensure_future(answer), asyncio.ensure_future(_disconnected(request))
        try:
            done, _ = await asyncio.wait(
                (result, gone), timeout=self.limits.seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            job.is_cancelled = True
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

    async def _in_turn(self, job: _Job, work: Callable[[Progress], T]) -> T:
        def in_full() -> T:
            with capped(MAX_MEMORY):
                return work(job.progress)

        if not self._full.has_room:
            job.is_held_up = True
            try:
                with suppress(_CrowdedError):
                    return await _in_lane(
                        self._trials, partial(self._trial, job, work, is_first=True)
                    )
                again = partial(self._trial, job, work, is_first=False)
                return await _in_lane(self._trials, again, goes_last=True)
            except (InputError, StatusError):
                raise
            except (_TooSlowError, MemoryError, Error):
                # Each command has an `Error` of its own for the memory cap.
                job.is_held_up = not self._full.has_room
        return await _in_lane(self._full, in_full)

    def _trial(self, job: _Job, work: Callable[[Progress], T], *, is_first: bool) -> T:
        """It is timed from the first call of `progress`, which a quick job never makes, and time
        that other programs take does not count. Putting off a quick job would cost it seconds."""
        limits, start = self.limits, list[float]()

        def progress(share: float) -> None:
            job.progress(share)
            if is_first and not start and self._trials.has_queue:
                raise _CrowdedError
            now = time.monotonic(), time.process_time()
            start[:] = start or now
            is_short = self._trials.has_queue or self._full.has_room
            allowed = limits.short_trial_seconds if is_short else limits.trial_seconds
            if min(map(sub, now, start)) >= allowed:
                raise _TooSlowError

        with capped(limits.trial_memory, threads=1):
            return work(progress)


async def _in_lane(lane: Lane, task: Callable[[], T], *, goes_last: bool = False) -> T:
    try:
        future = lane.submit(task, goes_last=goes_last)
    except RuntimeError:
        # The system has refused a thread.
        raise StatusError(429, _BUSY) from None
    return await asyncio.wrap_future(future)


async def _disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
