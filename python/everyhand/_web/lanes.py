"""A few threads, and the tasks that wait for one."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_IDLE_SECONDS = 5


class Lane:
    """Unlike `ThreadPoolExecutor`, it takes the newest task first, so that a backlog never delays
    what the user has just asked, and its threads do not hold up Ctrl-C."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._threads = self._busy = 0
        self._waiting: OrderedDict[Future[Any], Callable[[], Any]] = OrderedDict()
        lock = threading.Lock()
        self._has_work, self._is_idle = threading.Condition(lock), threading.Condition(lock)

    @property
    def has_room(self) -> bool:
        return self._busy + len(self._waiting) < self._places

    @property
    def has_queue(self) -> bool:
        return self._busy + len(self._waiting) > self._places

    def submit(self, task: Callable[[], T], *, goes_last: bool = False) -> Future[T]:
        future: Future[T] = Future()
        future.add_done_callback(self._withdraw)
        with self._has_work:
            if self._threads < min(self._busy + len(self._waiting) + 1, self._places):
                threading.Thread(target=self._work, name="everyhand job", daemon=True).start()
                self._threads += 1
            self._waiting[future] = task
            self._waiting.move_to_end(future, last=not goes_last)
            self._has_work.notify()
        return future

    def wait(self, seconds: float) -> bool:
        """Waits for all tasks to end, and returns whether they did in time."""
        with self._is_idle:
            return self._is_idle.wait_for(lambda: not (self._busy or self._waiting), seconds)

    def _withdraw(self, future: Future[Any]) -> None:
        with self._is_idle:
            self._waiting.pop(future, None)
            self._is_idle.notify_all()

    def _work(self) -> None:
        while taken := self._take():
            self._run(*taken)
            # Its data, such as a dropped file, must not be held while the thread is idle.
            del taken

    def _take(self) -> tuple[Future[Any], Callable[[], Any]] | None:
        with self._has_work:
            if not self._has_work.wait_for(lambda: self._waiting, _IDLE_SECONDS):
                self._threads -= 1
                return None
            self._busy += 1
            return self._waiting.popitem()

    def _run(self, future: Future[T], task: Callable[[], T]) -> None:
        answer = None
        try:
            if future.set_running_or_notify_cancel():
                answer = partial(future.set_result, task())
        except BaseException as error:
            answer = partial(future.set_exception, error)
        # The place comes free first, for whatever is asked next.
        with self._is_idle:
            self._busy -= 1
            self._is_idle.notify_all()
        if answer:
            answer()
