"""Runs jobs in threads, within limits, and cancels a job when its client disconnects."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from everyhand._base.work import Progress
from everyhand._web.protocol import Fields, StatusError, read_fields, reply

T = TypeVar("T")

# For the `max_memory` of every call into the engine.
MAX_MEMORY = "500MB"
_BUSY = "the server is busy with other work; try again in a moment"


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    at_once: int = 32
    # Slow jobs get only a few of those slots, so that quick ones can still start.
    slow_at_once: int = 4
    slow_after_seconds: float = 1


class Jobs:
    """Each job has a thread of its own. None waits in a queue: past a limit, it is refused."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._changed = threading.Condition()
        self._running: set[threading.Thread] = set()
        self._slow: set[threading.Thread] = set()

    def route(
        self, path: str, answer: Callable[[Fields, Progress], object], keys: Collection[str]
    ) -> Route:
        """A POST route for these JSON keys. The job, `answer`, returns JSON data or a response."""

        async def endpoint(request: Request) -> Response:
            fields = await read_fields(request, keys)
            result = await self.run(request, lambda progress: answer(fields, progress))
            return result if isinstance(result, Response) else reply(result)

        return Route(path, endpoint, methods=["POST"])

    async def run(self, request: Request, work: Callable[[Progress], T]) -> T:
        """Runs `work`, and cancels it by raising from its callback. Read the body before this."""
        cancelled = threading.Event()
        result = asyncio.wrap_future(self._start(work, cancelled))
        gone = asyncio.ensure_future(_disconnected(request))
        try:
            done, _ = await asyncio.wait(
                (result, gone), timeout=self.limits.seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            cancelled.set()
            gone.cancel()
            result.cancel()
        if result in done:
            return result.result()
        if gone in done:
            raise ClientDisconnect
        raise StatusError(
            422,
            f"this takes over {self.limits.seconds:g} seconds, the page's limit; "
            "ask for less, or use the command line",
        )

    def wait(self, seconds: float) -> bool:
        """Waits for all jobs to end, and returns whether they did in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._running, seconds)

    def _start(self, work: Callable[[Progress], T], cancelled: threading.Event) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()

        def job() -> None:
            try:
                try:
                    result = work(self._progress_callback(thread, cancelled))
                finally:
                    self._release(thread)
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        thread = threading.Thread(target=job, name="everyhand job", daemon=True)
        self._admit(thread, self._running, self.limits.at_once)
        try:
            thread.start()
        except RuntimeError:
            self._release(thread)
            raise StatusError(429, _BUSY) from None
        return future

    def _progress_callback(self, thread: threading.Thread, cancelled: threading.Event) -> Progress:
        slow_from = time.monotonic() + self.limits.slow_after_seconds

        def progress(_share: float) -> None:
            if cancelled.is_set():
                raise ClientDisconnect
            if time.monotonic() >= slow_from:
                self._admit(thread, self._slow, self.limits.slow_at_once)

        return progress

    def _admit(self, thread: threading.Thread, slots: set[threading.Thread], most: int) -> None:
        with self._changed:
            if thread not in slots and len(slots) >= most:
                raise StatusError(429, _BUSY)
            slots.add(thread)

    def _release(self, thread: threading.Thread) -> None:
        with self._changed:
            self._running.discard(thread)
            self._slow.discard(thread)
            self._changed.notify_all()


async def _disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
